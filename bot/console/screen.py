"""A card as lines in a terminal. Buttons become numbered choices, and pictures files."""

import tempfile
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, tzinfo
from functools import cached_property
from pathlib import Path
from textwrap import indent
from typing import TextIO

from typer import style

from bot.cards.card import (
    Block,
    Button,
    Card,
    Channel,
    Checklist,
    Divider,
    Entries,
    Entry,
    File,
    Line,
    Link,
    Listing,
    Mention,
    Menu,
    Picture,
    Quote,
    Small,
    Strong,
    Table,
    Text,
    When,
)
from bot.cards.layout import table_lines
from bot.charts import encode, extension
from bot.framework.command import Parameter

_WIDTH = 72
_TIMES = {
    "full": "%a %d %b %Y at %H:%M",
    "date": "%d %b %Y",
    "time": "%H:%M",
    "relative": "on %d %b at %H:%M",
}


class Screen:
    def __init__(self, out: TextIO) -> None:
        self._out = out
        self.choices: list[Button | Checklist] = []  # of the last card that had any
        self.zone: tzinfo = UTC  # the club's, in which times are shown
        self._saved = 0

    def say(self, text: str) -> None:
        print(text, end="\n\n", file=self._out, flush=True)

    def show(self, card: Card) -> None:
        if card.pressables():
            self.choices = []
        lines = list(filter(None, [card.title and self._bold(card.title), card.subtitle]))
        for block in card.blocks:
            lines += self._lines(block)
        addresses = dict.fromkeys([card.link, *(link.url for link in card.links)])
        lines += filter(None, [card.footer, *addresses])
        if card.chart:
            if not card.blocks:  # the picture is all that it has to say
                lines.append(card.chart.description)
            lines += self._lines(Picture(card.chart))
        lines += [f"File: {self._save(file)}" for file in card.files]
        lines += [self._row(row) for row in card.buttons if row]
        lines += map(self._menu, card.menus)
        self.say("\n".join(lines))

    def show_ticks(self, checklist: Checklist) -> None:
        lines = [
            f"  {number} {'☑' if tick.ticked else '☐'} {tick.label}  {tick.note}".rstrip()
            for number, tick in enumerate(checklist.ticks, 1)
        ]
        self.say("\n".join([*lines, "Type the numbers to tick, such as 1 3, or - for none:"]))

    def ask(self, field: Parameter, filled: str) -> None:
        if field.kind is bool:
            self.say(f"{field.label} (yes or no):")
            return
        question = field.option.label or f"Type the {field.name}"
        if field.option.choices:
            question += f" ({', '.join(field.option.choices)})"
        if filled:
            question += f" (Enter keeps “{filled}”, and - clears it)"
        elif field.option.long and not field.required:
            question += " (or - for none)"
        self.say(f"{question}:")

    def _menu(self, menu: Menu | Checklist) -> str:
        if isinstance(menu, Checklist):
            return self._control(menu)
        says_it_already = all(choice.label.startswith(menu.prompt) for choice in menu.choices)
        return (
            self._row(menu.choices)
            if says_it_already
            else f"{menu.prompt}  {self._row(menu.choices)}"
        )

    def _row(self, controls: Iterable[Button | Link | Checklist]) -> str:
        return "  ".join(map(self._control, controls))

    def _control(self, control: Button | Link | Checklist) -> str:
        if isinstance(control, Link):
            return self._text(control)
        button = control.submit if isinstance(control, Checklist) else control
        label = f"✓ {button.label}" if button.selected else button.label
        if button.disabled:
            return f"[-] {label}"
        self.choices.append(control)
        return f"[{len(self.choices)}] {label}" + (f" ({button.note})" if button.note else "")

    def _lines(self, block: Block) -> Iterator[str]:
        match block:
            case Table():
                yield from ["", *(f"  {line}".rstrip() for line in table_lines(block, _WIDTH)), ""]
            case Listing(rows):
                yield from (f"{self._bold(head)}\n    {note}" for head, note in rows)
            case Entries(entries):
                yield from map(self._entry, entries)
            case Picture(chart):
                file = File(f"chart.{extension(chart)}", encode(chart))
                yield f"Chart: {self._save(file)}"
            case Divider():
                yield "─" * 24
            case _:
                yield self._text(block)

    def _entry(self, entry: Entry) -> str:
        under = [*map(self._text, entry.lines), entry.link]
        if entry.button:
            under.append(self._control(entry.button))
        return "\n".join([self._bold(entry.title), *(indent(t, "    ") for t in under if t)])

    def _text(self, part: Text) -> str:
        match part:
            case Strong(text):
                return self._bold(text)
            case Small(inner):
                return self._text(inner)
            case Line(parts):
                return "".join(map(self._text, parts))
            case Link(label, url):
                return f"{label} <{url}>"
            case When(at, form):
                return datetime.fromtimestamp(at, self.zone).strftime(_TIMES[form])
            case Mention(account, name):
                return f"@{name}" if account else name
            case Channel():
                return "#console"
            case Quote(text, by, spoiler):
                lines = ["(spoiler)", *text.splitlines()] if spoiler else text.splitlines()
                return "\n".join(f"  │ {line}" for line in ([*lines, f"— {by}"] if by else lines))
        return part

    def _bold(self, text: str) -> str:
        return style(text, bold=True) if self._out.isatty() else text

    @cached_property
    def _folder(self) -> Path:
        """Left in place at the end, so that the files can still be opened."""
        return Path(tempfile.mkdtemp(prefix="matinee-"))

    def _save(self, file: File) -> Path:
        self._saved += 1
        path = self._folder / f"{self._saved}-{file.name}"
        path.write_bytes(file.data)
        return path
