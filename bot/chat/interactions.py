"""Interactions in, cards out."""

import asyncio
import time
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, cast

import discord

from bot.cards.card import AfterPress, Button, Call, Card, mistake
from bot.chat import forms, ids, render
from bot.chat.callers import Callers
from bot.chat.reply import Prepared, Reply, editing, prepare
from bot.framework.command import COMMANDS, Command, Suggestion
from bot.framework.dispatch import complete, dispatch, explain, prefilled
from core.club import Clubs, fetching, nights
from core.domain import limits
from core.domain.errors import Fault
from core.domain.records import Place

DEFER_AFTER = 1.5  # seconds, of the 3 that Discord allows
_SELECT = discord.ComponentType.string_select.value


class Interactions:
    def __init__(self, clubs: Clubs) -> None:
        self.clubs = clubs
        self._stopping = False
        self._callers = Callers()
        self._minute, self._commands_by = 0, Counter[int]()
        self._under_way: dict[asyncio.Task[None], int] = {}  # and for which account

    async def pressed(self, interaction: discord.Interaction) -> None:
        """Buttons, menus and forms. Slash commands come through the tree."""
        kinds, data = discord.InteractionType, cast(Mapping[str, Any], interaction.data)
        submitted = interaction.type is kinds.modal_submit
        if not (submitted or interaction.type is kinds.component) or not interaction.guild_id:
            return
        arrived, id = time.monotonic(), data["custom_id"]
        if id.startswith(render.MENU):
            id = data["values"][0]
        try:
            button = await ids.decode(self.clubs, interaction.guild_id, id)
            call = button.call
            if submitted:
                call = call.answered(forms.answers(call, data))
            elif call.asks and data["component_type"] == _SELECT and id == data["custom_id"]:
                call = call.answered({call.asks: ",".join(data.get("values", ()))})
            elif call.asks:
                caller = self._callers.of(interaction)
                call = await prefilled(self.clubs, interaction.guild_id, caller, call)
                await interaction.response.send_modal(forms.form(id, COMMANDS[call.name], call))
                return
        except Exception as error:
            await Reply(interaction, AfterPress.STAYS).send(Prepared(explain(error, "A button")))
            return
        await self._start(interaction, button._replace(call=call), arrived)

    async def answer(self, interaction: discord.Interaction, call: Call) -> None:
        """A slash command."""
        await self._start(interaction, Button("", call), time.monotonic())

    async def finish(self) -> None:
        """Take no more, and wait for the answers that are under way."""
        self._stopping = True
        await asyncio.gather(*self._under_way, return_exceptions=True)

    async def _start(self, interaction: discord.Interaction, asked: Button, arrived: float) -> None:
        if refusal := self._refusal(interaction):
            await Reply(interaction, asked.then).send(Prepared(refusal))
            return
        account = interaction.user.id
        earlier = [task for task, whose in self._under_way.items() if whose == account]
        carrying_out = asyncio.create_task(self._carry_out(interaction, asked, arrived, earlier))
        self._under_way[carrying_out] = account
        carrying_out.add_done_callback(self._under_way.pop)
        await asyncio.wait([carrying_out])

    async def _carry_out(
        self,
        interaction: discord.Interaction,
        asked: Button,
        arrived: float,
        earlier: list[asyncio.Task[None]],
    ) -> None:
        server, caller = interaction.guild_id or 0, self._callers.of(interaction)
        reply, command = Reply(interaction, asked.then), COMMANDS.get(asked.call.name)

        async def run(call: Call) -> Prepared:
            if command and command.erases_caller:
                await asyncio.gather(*earlier, return_exceptions=True)
                self._callers.forget(server, caller.account)
            card = await dispatch(self.clubs, server, caller, call)
            return await prepare(self.clubs, server, caller.account, card)

        # Deferring fixes who sees the answer, so it is put off for as long as is safe. A press
        # that refreshes defers at once: that keeps its token on the pressed message.
        working = asyncio.create_task(run(asked.call))
        patience = 0 if asked.refresh else max(0, arrived + DEFER_AFTER - time.monotonic())
        await asyncio.wait([working], timeout=patience)
        if asked.refresh or not working.done():
            await reply.defer(private=not command or command.private or command.defer_privately)
        prepared = await working
        silent = asked.refresh and prepared.card.is_empty
        message = None if silent else await reply.send(prepared)
        if asked.refresh and interaction.message:
            async with editing(interaction.message.id):
                await reply.refresh(await run(asked.refresh))
        if prepared.card.hosts_night and message and caller.channel:
            club, place = await self.clubs.club(server), Place(caller.channel, message)
            await nights.place_card(club, prepared.card.hosts_night, place)
        with suppress(Fault):  # the chores come round by themselves, only later
            await fetching.follow_up(self.clubs, server, caller.account, caller.avatar)

    def _refusal(self, interaction: discord.Interaction) -> Card | None:
        if self._stopping:
            return mistake("I am shutting down, so nothing was done. Try again in a minute.")
        if not interaction.guild_id:
            return mistake("I only work in a server.")
        if len(self._under_way) >= limits.COMMANDS_UNDER_WAY:
            return mistake("I am too busy just now, so nothing was done. Try again in a minute.")
        if (minute := int(self.clubs.clock() // 60)) != self._minute:
            self._minute, self._commands_by = minute, Counter()
        self._commands_by[interaction.user.id] += 1
        if self._commands_by[interaction.user.id] > limits.COMMANDS_A_MINUTE:
            return mistake(
                f"That is over {limits.COMMANDS_A_MINUTE} commands in a minute. Wait a little."
            )
        return None

    async def complete(
        self, interaction: discord.Interaction, command: Command, option: str, text: str
    ) -> list[Suggestion]:
        return await complete(self.clubs, interaction.guild_id or 0, command, option, text)
