"""Slash commands, derived from the commands' signatures."""

import hashlib
import inspect
import json
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

import discord
from discord import app_commands

from bot import commands
from bot.cards.card import Call, Channel, Upload
from bot.cards.layout import shorten
from bot.framework.command import GROUPS, Command, Parameter, Suggestion, as_text
from bot.framework.options import SUGGESTIONS, has_suggestions

Answer = Callable[[discord.Interaction, Call], Awaitable[None]]
Complete = Callable[[discord.Interaction, Command, str, str], Awaitable[list[Suggestion]]]

_CHOICE = 100
_MANAGERS = discord.Permissions(manage_guild=True)


def add_commands(tree: app_commands.CommandTree[Any], answer: Answer, complete: Complete) -> None:
    groups: dict[str, app_commands.Group] = {}
    for command in commands.typed():
        group, _, name = command.name.rpartition(" ")
        slash = _slash_command(name, command, answer, complete)
        if not group:
            slash.default_permissions = _MANAGERS if command.manager else None
            tree.add_command(slash)
            continue
        if group not in groups:
            declared = GROUPS[group]
            groups[group] = app_commands.Group(
                name=group,
                description=declared.description,
                default_permissions=_MANAGERS if declared.manager else None,
            )
            tree.add_command(groups[group])
        groups[group].add_command(slash)


async def sync_if_changed(tree: app_commands.CommandTree[Any], record: Path) -> None:
    """Discord allows only so many command creations a day."""
    described = [tree.client.application_id, [c.to_dict(tree) for c in tree.get_commands()]]
    digest = hashlib.sha256(json.dumps(described, sort_keys=True).encode()).hexdigest()
    if not (record.exists() and record.read_text() == digest):  # noqa: ASYNC240
        await tree.sync()
        record.write_text(digest)  # noqa: ASYNC240


def _slash_command(
    name: str, command: Command, answer: Answer, complete: Complete
) -> app_commands.Command[Any, ..., None]:
    async def callback(interaction: discord.Interaction, **given: object) -> None:
        files = [value for value in given.values() if isinstance(value, discord.Attachment)]
        upload = next((Upload(file.filename, file.size, file.read) for file in files), None)
        options = {key: _as_text(value) for key, value in given.items() if value is not None}
        await answer(interaction, Call(command.name, options, upload=upload))

    first = inspect.Parameter("interaction", inspect.Parameter.POSITIONAL_OR_KEYWORD)
    callback.__signature__ = inspect.Signature([first, *map(_declared, command.typed)])  # type: ignore[attr-defined]
    app_commands.describe(**{p.name: p.option.description for p in command.typed})(callback)
    for parameter in command.typed:
        if choices := [app_commands.Choice(name=c, value=c) for c in parameter.option.choices]:
            app_commands.choices(**{parameter.name: choices})(callback)
        elif has_suggestions(parameter) and not parameter.option.account:
            app_commands.autocomplete(**{parameter.name: _completer(command, parameter, complete)})(
                callback
            )
    return app_commands.Command(name=name, description=command.summary, callback=callback)


def _as_text(value: object) -> str:
    if isinstance(value, discord.User | discord.Member):
        return f"<@{value.id}>"
    if isinstance(value, app_commands.AppCommandChannel | app_commands.AppCommandThread):
        return as_text(Channel(value.id))
    return as_text(value)


class _PlaceToPost(app_commands.Transformer[Any]):
    """A channel as the payload has it: the bot may never have seen it."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        kinds = discord.ChannelType
        return [kinds.text, kinds.news, kinds.voice, kinds.public_thread, kinds.private_thread]

    async def transform(self, interaction: discord.Interaction, value: Any, /) -> Any:
        return value


def _declared(parameter: Parameter) -> inspect.Parameter:
    longest = parameter.option.longest
    kind: Any = str if parameter.option.choices else app_commands.Range[str, 1, longest]
    if parameter.kind is Upload:
        kind = discord.Attachment
    elif parameter.kind is bool:
        kind = bool
    elif parameter.kind is Channel:
        kind = _PlaceToPost()
    elif parameter.option.account:
        kind = discord.User
    elif parameter.option.between:
        low, high = map(parameter.kind, parameter.option.between)
        kind = app_commands.Range[parameter.kind, low, high]
    default = inspect.Parameter.empty if parameter.required else None
    return inspect.Parameter(
        parameter.name, inspect.Parameter.KEYWORD_ONLY, annotation=kind, default=default
    )


def _completer(command: Command, parameter: Parameter, complete: Complete) -> Any:
    async def completer(
        interaction: discord.Interaction, text: str
    ) -> list[app_commands.Choice[str]]:
        suggestions = await complete(interaction, command, parameter.name, text)
        return [
            app_commands.Choice(name=shorten(label, _CHOICE), value=value)
            for label, value in suggestions
            if shorten(value, _CHOICE) == value
        ][:SUGGESTIONS]

    return completer
