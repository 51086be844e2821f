"""Getting a card to the member, whatever Discord makes of the first attempt."""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple
from weakref import WeakValueDictionary

import aiohttp
import discord

from bot.cards.card import AfterPress, Card, Line, Strong
from bot.charts import encode
from bot.chat import fitting, ids, render
from core.club.club import Clubs
from core.domain.errors import Fault

log = logging.getLogger(__name__)

# discord.py passes most faults of the network on as they are.
UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)

_UNKNOWN_MESSAGE = 10008
_EXPIRED = {10015, 10062, 50027}  # unknown webhook, unknown interaction, invalid token
_QUICK_UPLOAD = 200_000  # bytes that a home connection sends in about a second
_edits = WeakValueDictionary[int, asyncio.Lock]()


def editing(message: int) -> asyncio.Lock:
    """Hold it to draw a shared card and edit it, so that the last edit shows the last press."""
    return _edits.setdefault(message, asyncio.Lock())


class Prepared(NamedTuple):
    """The arguments of `render.message`."""

    card: Card
    ids: Sequence[str] = ()
    pictures: Sequence[bytes] = ()

    @property
    def is_heavy(self) -> bool:
        return bool(self.card.files) or sum(map(len, self.pictures)) > _QUICK_UPLOAD

    def without_buttons(self) -> "Prepared":
        return Prepared(fitting.without_buttons(self.card), (), self.pictures)


async def prepare(clubs: Clubs, server: int, account: int, card: Card) -> Prepared:
    """Draw the pictures and name the buttons. What was done is told even if one of them fails."""
    card = fitting.fit(card)
    try:
        pictures = [await asyncio.to_thread(encode, chart) for chart in render.charts(card)]
    except Exception as error:
        card, pictures = _incomplete(fitting.without_pictures(card), server, error), []
    try:
        return Prepared(card, await ids.encode(clubs, server, account, card.pressables()), pictures)
    except Exception as error:
        card = _incomplete(fitting.without_buttons(card), server, error)
        return Prepared(card, (), pictures)


def _incomplete(card: Card, server: int, error: Exception) -> Card:
    foreseen = isinstance(error, Fault)
    log.error("A reply on server %s is incomplete: %s", server, error, exc_info=not foreseen)
    footer = f"Part of this reply is missing. {error if foreseen else ''}"
    return fitting.fit(replace(card, footer=footer))


def pressed_publicly(interaction: discord.Interaction) -> bool:
    return interaction.message is not None and not interaction.message.flags.ephemeral


class Reply:
    """The answer to one interaction."""

    def __init__(self, interaction: discord.Interaction, then: AfterPress) -> None:
        self._interaction, self._then = interaction, then
        self._thinking_privately: bool | None = None

    async def defer(self, private: bool) -> None:
        if self._interaction.response.is_done():
            return
        try:
            if self._then is AfterPress.STAYS:
                await self._interaction.response.defer(ephemeral=private, thinking=True)
                self._thinking_privately = private
            else:
                await self._interaction.response.defer()
        except UNDELIVERED as error:
            log.warning("Could not defer an answer: %s", error)

    async def send(self, prepared: Prepared) -> int | None:
        """Gives the id of the message that shows the card, if it has one in the channel."""
        if prepared.is_heavy:  # uploading counts towards Discord's 3 seconds
            await self.defer(prepared.card.private)
        try:
            return await self._deliver(prepared)
        except UNDELIVERED as error:
            server = self._interaction.guild_id
            log.warning("An answer on server %s was not delivered: %s", server, error)
            try:
                return await self._recover(prepared, error)
            except UNDELIVERED as second:
                log.error("The member got no answer: %s", second)
                return None

    async def refresh(self, prepared: Prepared) -> None:
        """Redraw the pressed message. The press's token can, even where the bot cannot look."""
        if self._may_replace(prepared.card):
            try:
                await self._edit(prepared)
            except UNDELIVERED as error:
                log.warning("Could not redraw a card: %s", error)

    def _may_replace(self, card: Card) -> bool:
        return not card.mistake and not (card.private and pressed_publicly(self._interaction))

    async def _deliver(self, prepared: Prepared) -> int | None:
        card, interaction = prepared.card, self._interaction
        if self._then is AfterPress.REPLACED and self._may_replace(card):
            return await self._edit(prepared)
        if self._then is AfterPress.CLOSED and self._may_replace(card):
            if card.private:
                return await self._edit(prepared)
            await self._edit(Prepared(Card(blocks=["Answered in the channel."])))
        elif self._thinking_privately is not None:
            if self._thinking_privately == card.private:
                return await self._edit(prepared)
            # Who can see a deferred answer is fixed, and the first follow-up would take its place.
            await interaction.edit_original_response(content="…")
            sent = await self._post(prepared)
            await interaction.delete_original_response()
            return sent
        return await self._post(prepared)

    async def _recover(self, prepared: Prepared, error: Exception) -> int | None:
        card, interaction = prepared.card, self._interaction
        if not isinstance(error, discord.HTTPException):
            return await self._deliver(prepared)
        if error.code == _UNKNOWN_MESSAGE:
            return await self._post(prepared)
        if error.code in _EXPIRED:
            if card.private or not isinstance(interaction.channel, discord.abc.Messageable):
                await interaction.user.send(**render.message(*prepared.without_buttons()))
                return None
            return (await interaction.channel.send(**render.message(*prepared))).id
        gist = [block for block in card.blocks if isinstance(block, str | Strong | Line)][:2]
        why = f"Discord would not let me post all of my answer here ({error.text or error.status})."
        await self._post(Prepared(fitting.fit(Card(card.title, [*gist, why], private=True))))
        return None

    async def _post(self, prepared: Prepared) -> int | None:
        sending = render.message(*prepared)
        sending["ephemeral"] = prepared.card.private
        if self._interaction.response.is_done():
            return int((await self._interaction.followup.send(**sending, wait=True)).id)
        return (await self._interaction.response.send_message(**sending)).message_id

    async def _edit(self, prepared: Prepared) -> int | None:
        edit = render.as_edit(render.message(*prepared))
        if self._interaction.response.is_done():
            return (await self._interaction.edit_original_response(**edit)).id
        await self._interaction.response.edit_message(**edit)
        return self._interaction.message.id if self._interaction.message else None
