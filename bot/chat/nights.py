"""What a night needs outside any interaction: its card kept current, and its deadline."""

import asyncio
import logging
from weakref import WeakValueDictionary

import discord

from bot.cards.layout import turn_to
from bot.chat import render
from bot.chat.reply import prepare
from bot.commands.nights.night import night_card, reveal_card
from bot.framework.dispatch import explain
from core.club import upkeep
from core.club.club import Clubs
from core.domain.records import Night

log = logging.getLogger(__name__)


class NightMessages:
    def __init__(self, client: discord.Client, clubs: Clubs) -> None:
        self._client, self._clubs = client, clubs
        self._redrawing = WeakValueDictionary[int, asyncio.Lock]()

    async def place(self, server: int, night: int, channel: int, message: int) -> None:
        async with (await self._clubs.club(server)).write(affects_figures=False) as tables:
            await tables.nights.place(night, channel, message)

    async def redraw(self, server: int, night: Night) -> None:
        """One at a time, so that the last edit to land shows the last click."""
        if not (night.channel and night.message):
            return
        async with self._redrawing.setdefault(night.id, asyncio.Lock()):
            card = turn_to(await night_card(await self._clubs.club(server), night), 0)
            editing = render.as_edit(render.message(*await prepare(self._clubs, server, 0, card)))
            channel = self._client.get_partial_messageable(night.channel)
            try:
                await channel.get_partial_message(night.message).edit(**editing)
            except discord.HTTPException as error:
                log.warning("Could not update a night's card on server %s: %s", server, error)

    async def reveal_due(self) -> None:
        for server, night in await upkeep.due_nights(self._clubs):
            try:
                await self._reveal(server, night)
            except Exception as error:
                explain(error, f"Revealing a night on server {server}")

    async def _reveal(self, server: int, night_id: int) -> None:
        card = turn_to(await reveal_card(await self._clubs.club(server), night_id), 0)
        (night,), prepared = card.outdates_nights, await prepare(self._clubs, server, 0, card)
        await self.redraw(server, night)
        try:
            await self._client.get_partial_messageable(night.channel or 0).send(
                **render.message(*prepared)
            )
        except discord.HTTPException as error:
            log.warning("Could not post a reveal on server %s: %s", server, error)
            if night.host:
                card.footer = (
                    "I could not post this in the night's channel. /film shows the scores."
                )
                host = await self._client.create_dm(discord.Object(night.host))
                await host.send(**render.message(*prepared.without_buttons()))
