"""Interactions in, cards out."""

import asyncio
from collections import Counter
from collections.abc import Mapping
from typing import Any, cast

import discord

from bot.cards.card import AfterPress, Call, Card, mistake
from bot.chat import ids, render
from bot.chat.nights import NightMessages
from bot.chat.reply import Prepared, Reply, prepare
from bot.framework.command import COMMANDS, Caller, Command, Suggestion
from bot.framework.dispatch import complete, dispatch, explain
from core.club.club import Clubs
from core.domain import limits
from core.domain.titles import tidy

DEFER_AFTER = 1.5  # seconds, of the 3 that Discord allows


class Interactions:
    def __init__(self, clubs: Clubs, night_messages: NightMessages) -> None:
        self.clubs, self._night_messages = clubs, night_messages
        self.stopping = False
        self._minute, self._commands_by = 0, Counter[int]()
        self._under_way: set[asyncio.Task[None]] = set()

    async def pressed(self, interaction: discord.Interaction) -> None:
        """Buttons, menus and forms. Slash commands come through the tree."""
        kinds, data = discord.InteractionType, cast(Mapping[str, Any], interaction.data)
        if (
            interaction.type not in (kinds.component, kinds.modal_submit)
            or not interaction.guild_id
        ):
            return
        id = next(iter(data.get("values", ())), data["custom_id"])
        try:
            call, then = await ids.decode(self.clubs, interaction.guild_id, id)
        except Exception as error:
            await Reply(interaction, AfterPress.STAYS).send(
                Prepared(explain(error, "A button"), [], None)
            )
            return
        if interaction.type is kinds.modal_submit:
            answer = data["components"][0]["component"]["value"]
            call = call._replace(options={**call.options, call.asks: answer})
        elif call.asks:
            command = COMMANDS[call.name]
            hint = command.parameters[call.asks].option.description
            await interaction.response.send_modal(
                render.form(id, command.summary.rstrip("."), call.asks.capitalize(), hint)
            )
            return
        await self.answer(interaction, call, then)

    async def answer(
        self, interaction: discord.Interaction, call: Call, then: AfterPress = AfterPress.STAYS
    ) -> None:
        reply = Reply(interaction, then)
        if refusal := self._refusal(interaction):
            await reply.send(Prepared(refusal, [], None))
            return
        carrying_out = self.clubs.workers.start(self._carry_out(interaction, call, reply))
        self._under_way.add(carrying_out)
        carrying_out.add_done_callback(self._under_way.discard)
        await asyncio.wait([carrying_out])

    async def _carry_out(self, interaction: discord.Interaction, call: Call, reply: Reply) -> None:
        server, caller = interaction.guild_id or 0, _caller(interaction)

        async def work() -> Prepared:
            card = await dispatch(self.clubs, server, caller, call)
            return await prepare(self.clubs, server, caller.account, card)

        # Deferring fixes who sees the answer, so it is put off for as long as is safe.
        working = self.clubs.workers.start(work())
        if not (await asyncio.wait([working], timeout=DEFER_AFTER))[0]:
            command = COMMANDS.get(call.name)
            await reply.defer(private=not command or command.private or command.defer_privately)
        prepared = await working
        card, message = prepared.card, await reply.send(prepared)
        if card.hosts_night and message and caller.channel:
            await self._night_messages.place(server, card.hosts_night, caller.channel, message)
        for night in card.outdates_nights:
            await self._night_messages.redraw(server, night)

    def _refusal(self, interaction: discord.Interaction) -> Card | None:
        if self.stopping:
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


def _caller(interaction: discord.Interaction) -> Caller:
    user, guild = interaction.user, interaction.guild

    async def name_of(account: int) -> str | None:
        try:
            member = guild and (guild.get_member(account) or await guild.fetch_member(account))
        except discord.HTTPException:
            return None
        return _name(member) if member and not member.bot else None

    voice = user.voice.channel if isinstance(user, discord.Member) and user.voice else None
    return Caller(
        user.id,
        _name(user),
        manager=interaction.permissions.manage_guild or interaction.permissions.administrator,
        channel=interaction.channel_id,
        room=list(voice.voice_states) if voice else (),  # `members` is empty after a restart
        name_of=name_of,
    )


def _name(user: discord.abc.User) -> str:
    return tidy(user.display_name) or user.name
