"""The one way in which the bot posts unasked."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from http import HTTPStatus

import discord

from bot.cards.card import Card
from bot.cards.layout import turn_to
from bot.chat import render
from bot.chat.reply import UNDELIVERED, Prepared, editing, prepare
from bot.framework.job import Presence, Unreachable
from core.club import Club
from core.domain.errors import Fault
from core.domain.records import Job, Place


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

    def presence(self) -> Presence | None:
        client = self._client
        if not (client.is_ready() and client.application_id):
            return None
        # A server in an outage stays among `guilds`, marked unavailable.
        return Presence(client.application_id, {guild.id for guild in client.guilds})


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
