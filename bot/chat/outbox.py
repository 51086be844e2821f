"""The one way in which the bot posts unasked."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime
from http import HTTPStatus
from typing import Any

import discord

from bot.cards.card import Card
from bot.cards.layout import shorten, turn_to
from bot.chat import render
from bot.chat.reply import UNDELIVERED, Prepared, editing, prepare
from bot.framework.job import Presence, Unreachable
from core.club import Club
from core.domain.errors import Fault
from core.domain.plans import Event
from core.domain.records import Job, Place

_UNKNOWN_MEMBER = 10007
_LONGEST_EVENT_TEXT = 100


class Outbox:
    """`bot.framework.job.Chat`, for Discord."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client

    async def post(self, club: Club, channel: int, card: Card, job: Job) -> int:
        sending = render.message(*await _prepared(club, card))
        # For some minutes, Discord takes a message with a nonce that it has seen for the same one.
        nonce = f"{job.id:x}.{job.version:x}"
        async with _explained():
            sent = await self._client.get_partial_messageable(channel).send(**sending, nonce=nonce)
        return sent.id

    async def edit(self, club: Club, place: Place, draw: Callable[[], Awaitable[Card]]) -> None:
        assert place.message
        channel = self._client.get_partial_messageable(place.channel)
        async with editing(place.message):
            edit = render.as_edit(render.message(*await _prepared(club, await draw())))
            async with _explained():
                await channel.get_partial_message(place.message).edit(**edit)

    async def tell(self, club: Club, account: int, card: Card) -> None:
        sending = render.message(*(await _prepared(club, card)).without_buttons())
        async with _explained():
            await (await self._client.create_dm(discord.Object(account))).send(**sending)

    async def list_event(self, club: Club, event: Event, listed_as: int | None) -> int:
        guild = self._guild(club)
        # It is an external event, as only those start and end by themselves.
        channel = guild.get_channel_or_thread(event.channel)
        details: dict[str, Any] = {
            "name": shorten(event.name, _LONGEST_EVENT_TEXT),
            "description": f"Say whether you are coming in <#{event.channel}>.",
            "start_time": datetime.fromtimestamp(event.starts_at, UTC),
            "end_time": datetime.fromtimestamp(event.ends_at, UTC),
            "entity_type": discord.EntityType.external,
            "privacy_level": discord.PrivacyLevel.guild_only,
            "location": shorten(f"#{channel}" if channel else "Here", _LONGEST_EVENT_TEXT),
        }
        async with _explained():
            if listed_as:
                with suppress(discord.NotFound):  # someone has deleted it
                    return (await (await guild.fetch_scheduled_event(listed_as)).edit(**details)).id
            return (await guild.create_scheduled_event(**details)).id

    async def remove_event(self, club: Club, listed_as: int) -> None:
        async with _explained():
            await (await self._guild(club).fetch_scheduled_event(listed_as)).delete()

    async def has_left(self, club: Club, account: int) -> bool:
        try:
            await self._guild(club).fetch_member(account)
        except (Unreachable, *UNDELIVERED) as error:
            return getattr(error, "code", None) == _UNKNOWN_MEMBER
        return False

    def presence(self) -> Presence | None:
        client = self._client
        if not (client.is_ready() and client.application_id):
            return None
        # A server in an outage stays among `guilds`, marked unavailable.
        return Presence(client.application_id, {guild.id for guild in client.guilds})

    def _guild(self, club: Club) -> discord.Guild:
        if guild := self._client.get_guild(club.server):
            return guild
        if self._client.is_ready():
            raise Unreachable("The bot is not in that server.")
        raise Fault("Discord could not be reached, so I will try again.")


async def _prepared(club: Club, card: Card) -> Prepared:
    return await prepare(club.clubs, club.server, 0, turn_to(card, 0))


@asynccontextmanager
async def _explained() -> AsyncIterator[None]:
    """What Discord refuses is final. A fault of the network or of its servers will pass."""
    try:
        yield
    except UNDELIVERED as error:
        status = getattr(error, "status", HTTPStatus.SERVICE_UNAVAILABLE)
        if status in (HTTPStatus.BAD_REQUEST, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND):
            raise Unreachable(str(error)) from error
        raise Fault("Discord could not be reached, so I will try again.") from error
