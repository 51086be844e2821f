"""Getting a card to the member, whatever Discord makes of the first attempt."""

import logging
from dataclasses import replace
from typing import NamedTuple

import discord

from bot.cards.card import AfterPress, Card, Strong
from bot.charts import png
from bot.chat import ids, render
from core.club.club import Clubs
from core.domain.errors import Fault

log = logging.getLogger(__name__)

_UNKNOWN_MESSAGE = 10008
_EXPIRED = {10015, 10062, 50027}  # unknown webhook, unknown interaction, invalid token


class Prepared(NamedTuple):
    card: Card
    ids: list[str]
    chart: bytes | None

    def without_buttons(self) -> "Prepared":
        return Prepared(replace(self.card, buttons=[], menus=[]), [], self.chart)


async def prepare(clubs: Clubs, server: int, account: int, card: Card) -> Prepared:
    """Draw the chart and name the buttons. What was done is told even if one of them fails."""
    chart, prepared = card.chart, Prepared(card, [], None)
    try:
        if chart:
            prepared = prepared._replace(chart=await clubs.workers.run(lambda: png(chart), 0))
        return prepared._replace(
            ids=await ids.encode(clubs, server, account, render.pressables(card))
        )
    except Exception as error:
        log.error(
            "A reply on server %s is incomplete: %s",
            server,
            error,
            exc_info=not isinstance(error, Fault),
        )
        card.footer = f"Part of this reply is missing. {error if isinstance(error, Fault) else ''}"
        return prepared.without_buttons()


class Reply:
    """The answer to one interaction."""

    def __init__(self, interaction: discord.Interaction, then: AfterPress) -> None:
        self._interaction, self._then = interaction, then
        self._thinking_privately: bool | None = None

    async def defer(self, private: bool) -> None:
        try:
            if self._then is AfterPress.STAYS:
                await self._interaction.response.defer(ephemeral=private, thinking=True)
                self._thinking_privately = private
            else:
                await self._interaction.response.defer()
        except discord.HTTPException as error:
            log.warning("Could not defer an answer: %s", error)

    async def send(self, prepared: Prepared) -> int | None:
        """Gives the id of the message that shows the card, if it has one in the channel."""
        try:
            return await self._deliver(prepared)
        except discord.HTTPException as error:
            log.warning(
                "Discord refused an answer on server %s: %s", self._interaction.guild_id, error
            )
            try:
                return await self._recover(prepared, error)
            except discord.HTTPException as second:
                log.error("The member got no answer: %s", second)
                return None

    async def _deliver(self, prepared: Prepared) -> int | None:
        card, interaction = prepared.card, self._interaction
        if self._then is AfterPress.REPLACED and not card.mistake:
            return await self._edit(prepared)
        if self._then is AfterPress.CLOSED and not card.mistake:
            if card.private:
                return await self._edit(prepared)
            await self._edit(Prepared(Card(blocks=["Answered in the channel."]), [], None))
        elif self._thinking_privately is not None:
            if self._thinking_privately == card.private and not card.poll:
                return await self._edit(prepared)
            # Who can see a deferred answer is fixed, and the first follow-up would take its place.
            await interaction.edit_original_response(content="…")
            sent = await self._post(prepared)
            await interaction.delete_original_response()
            return sent
        return await self._post(prepared)

    async def _recover(self, prepared: Prepared, error: discord.HTTPException) -> int | None:
        card, interaction = prepared.card, self._interaction
        if error.code == _UNKNOWN_MESSAGE:
            return await self._post(prepared)
        if error.code in _EXPIRED:
            if card.private or not isinstance(interaction.channel, discord.abc.Messageable):
                await interaction.user.send(**render.message(*prepared.without_buttons()))
                return None
            return (await interaction.channel.send(**render.message(*prepared))).id
        gist = [block for block in card.blocks if isinstance(block, str | Strong)][:2]
        why = f"Discord would not let me post all of my answer here ({error.text or error.status})."
        await self._post(Prepared(Card(card.title, [*gist, why], private=True), [], None))
        return None

    async def _post(self, prepared: Prepared) -> int | None:
        sending = render.message(*prepared)
        sending["ephemeral"] = prepared.card.private
        if self._interaction.response.is_done():
            return int((await self._interaction.followup.send(**sending, wait=True)).id)
        return (await self._interaction.response.send_message(**sending)).message_id

    async def _edit(self, prepared: Prepared) -> int | None:
        editing = render.as_edit(render.message(*prepared))
        if self._interaction.response.is_done():
            return (await self._interaction.edit_original_response(**editing)).id
        await self._interaction.response.edit_message(**editing)
        return self._interaction.message.id if self._interaction.message else None
