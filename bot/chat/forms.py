"""A form for the options that a call still asks for, and the answers that come back."""

from collections.abc import Mapping
from typing import Any

import discord
from discord import ui

from bot.cards.card import Call
from bot.cards.layout import shorten
from bot.framework.command import Command, Parameter, as_text


def form(id: str, command: Command, call: Call) -> ui.Modal:
    title = command.summary.rstrip(".") or command.name.capitalize()
    modal = ui.Modal(title=shorten(title, 45), custom_id=id)
    for name in call.fields:
        parameter = command.parameters[name]
        field = _field(parameter, call.options.get(name, ""))
        modal.add_item(ui.Label(text=shorten(parameter.label, 45), component=field))
    modal.stop()  # its submission reaches us by its id
    return modal


def answers(call: Call, submitted: Mapping[str, Any]) -> dict[str, str]:
    fields = (label["component"] for label in submitted["components"])
    return {name: _answer(field) for name, field in zip(call.fields, fields, strict=True)}


def _field(parameter: Parameter, filled: str) -> ui.Item[Any]:
    option = parameter.option
    hint = shorten(option.hint or option.description, 100) or None
    if parameter.kind is bool:
        return ui.Checkbox(custom_id=parameter.name, default=filled == "1")
    if option.choices:
        return ui.Select(
            custom_id=parameter.name,
            placeholder=hint,
            options=[discord.SelectOption(label=c, default=c == filled) for c in option.choices],
            min_values=1 if parameter.required else 0,
            required=parameter.required,
        )
    return ui.TextInput(
        custom_id=parameter.name,
        style=discord.TextStyle.paragraph if option.long else discord.TextStyle.short,
        placeholder=hint,
        default=filled[: option.longest] or None,
        required=parameter.required,
        max_length=option.longest,
    )


def _answer(field: Mapping[str, Any]) -> str:
    if "values" in field:
        return ",".join(field["values"] or ())
    return "" if field.get("value") is None else as_text(field["value"])
