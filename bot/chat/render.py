"""A card as a Discord message. All escaping, and all of Discord's limits, are here."""

import re
from collections.abc import Iterator, Sequence
from datetime import timedelta
from io import BytesIO
from typing import Any

import discord

from bot.cards.card import Block, Button, Card, Listing, Moment, Strong, Table
from bot.cards.layout import shorten, table_lines

_COLOUR = discord.Colour.from_rgb(245, 180, 70)
_CHART = "chart.png"
_ROWS, _A_ROW, _A_MENU = 5, 5, 25
_DESCRIPTION = 4096
_MARKUP = re.compile(r"[\\*_~|`<\[\]]|^[-+#>]|:(?=//|\w+:)", re.MULTILINE)
_RIGHT_TO_LEFT = re.compile(r"[\u0590-\u08ff]+(?:\W+[\u0590-\u08ff]+)*")
_LIST_NUMBER = re.compile(r"^(\d+)\.(?= )", re.MULTILINE)


def escape(text: str) -> str:
    """So that it shows as typed: no formatting, link or emoji. Embeds never ping."""
    escaped = _LIST_NUMBER.sub(r"\1\\.", _MARKUP.sub(r"\\\g<0>", text))
    # Left-to-right marks keep a figure beside an Arabic or Hebrew name on its own side.
    return _RIGHT_TO_LEFT.sub("\u200e\\g<0>\u200e", escaped)


def pressables(card: Card) -> list[Button]:
    """In the order in which `message` wants their ids."""
    return [b for row in (*card.buttons, *(menu.choices for menu in card.menus)) for b in row]


def message(card: Card, ids: Sequence[str], chart: bytes | None) -> dict[str, Any]:
    """Keyword arguments for sending. Files can be read only once, so each attempt needs its own."""
    if card.poll:
        poll = discord.Poll(shorten(card.poll.question, 300), timedelta(hours=24))
        for answer in card.poll.answers[:10]:
            poll.add_answer(text=shorten(answer, 55))
        return {"poll": poll}
    files = [discord.File(BytesIO(file.data), file.name) for file in card.files]
    embed = discord.Embed(
        title=shorten(escape(card.title), 256) or None,
        description=_description(card.blocks) or None,
        url=card.link,
        colour=_COLOUR,
    )
    if card.footer:
        embed.set_footer(text=shorten(card.footer, 1024))  # footers show no formatting
    if chart and card.chart:
        description = shorten(card.chart.description, 1024)
        files.append(discord.File(BytesIO(chart), _CHART, description=description))
        embed.set_image(url=f"attachment://{_CHART}")
    return {"embed": embed, "files": files, "view": _view(card, iter(ids))}


def as_edit(sending: dict[str, Any]) -> dict[str, Any]:
    return {("attachments" if key == "files" else key): value for key, value in sending.items()}


def form(id: str, title: str, label: str, hint: str) -> discord.ui.Modal:
    modal = discord.ui.Modal(title=shorten(title, 45), custom_id=id)
    box: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id="answer", placeholder=shorten(hint, 100), max_length=24
    )
    modal.add_item(discord.ui.Label(text=label, component=box))
    modal.stop()
    return modal


def _description(blocks: Sequence[Block]) -> str:
    text = ""
    for before, block in zip([None, *blocks], blocks, strict=False):
        # A heading sits on its text, and a code block brings its own margins.
        tight = isinstance(before, Strong | Table) or isinstance(block, Table)
        longer = text + ("" if before is None else "\n" if tight else "\n\n") + _markdown(block)
        if shorten(longer, _DESCRIPTION - 2) != longer:
            return f"{text}\n…" if isinstance(block, Table) else shorten(longer, _DESCRIPTION)
        text = longer
    return text


def _markdown(block: Block) -> str:
    match block:
        case Strong(text):
            return f"**{escape(text)}**"
        case Moment(text, at):
            return f"{escape(text)} <t:{at:.0f}:R>."
        case Table():
            lines = "\n".join(table_lines(block)).replace("``", "`\u200b`\u200b")
            return f"```\n{lines}\n```"
        case Listing(rows):
            return "\n".join(f"**{escape(head)}**\n{escape(note)}" for head, note in rows)
    return escape(block)


def _view(card: Card, ids: Iterator[str]) -> discord.ui.View:
    rows: list[list[discord.ui.Item[Any]]] = []
    for buttons in card.buttons:
        rows += discord.utils.as_chunks((_button(button, next(ids)) for button in buttons), _A_ROW)
    for place, menu in enumerate(card.menus):
        options = [
            discord.SelectOption(label=shorten(c.label, 100), value=next(ids)) for c in menu.choices
        ]
        rows.append(
            [
                discord.ui.Select(
                    custom_id=f"menu {place}", placeholder=menu.prompt, options=options[:_A_MENU]
                )
            ]
        )
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(rows[:_ROWS]):
        for item in row:
            item.row = number
            view.add_item(item)
    view.stop()  # discord.py would keep a live view for ever. Presses reach us by their ids.
    return view


def _button(button: Button, id: str) -> discord.ui.Item[Any]:
    style = discord.ButtonStyle.danger if button.danger else discord.ButtonStyle.secondary
    return discord.ui.Button(label=shorten(button.label, 80), custom_id=id, style=style)
