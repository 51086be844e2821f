"""The same commands in a terminal. Buttons become numbered choices."""

import asyncio
import re
import tempfile
from collections.abc import Iterator
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import TextIO

from typer import style

from bot import commands
from bot.cards.card import (
    Block,
    Button,
    Call,
    Card,
    File,
    Listing,
    Moment,
    Strong,
    Table,
    Upload,
    mistake,
)
from bot.cards.layout import table_lines, turn_to
from bot.charts import png
from bot.commands.nights.night import reveal_card
from bot.framework.command import Caller, Command
from bot.framework.dispatch import dispatch
from core.club import upkeep
from core.club.club import Clubs
from core.domain import limits
from core.domain.errors import Refusal
from core.domain.titles import name_key, tidy

SERVER = 1
_WIDTH = 72


def parse(line: str) -> tuple[Command, dict[str, str]]:
    """As in Discord: `name:value` sets an option, and any text before that is the first option."""
    line = line.strip().removeprefix("/")
    for command in commands.typed():
        if head := re.match(r"\s+".join(command.name.split()) + r"(\s+|$)", line, re.IGNORECASE):
            names = [parameter.name for parameter in command.typed]
            rest = line[head.end() :]
            if not names:
                return command, {}
            first, *named = re.split(rf"(?:^|\s)({'|'.join(names)}):", rest)
            options = dict(zip(named[::2], named[1::2], strict=True))
            unnamed = next((name for name in names if name not in options), None)
            if unnamed and (first or not options):
                options = {unnamed: first, **options}
            return command, options
    word = line.partition(" ")[0]
    if group := [
        command.usage for command in commands.typed() if command.name.startswith(f"{word} ")
    ]:
        raise Refusal("Try one of these:\n" + "\n".join(group))
    raise Refusal(f"There is no /{word}. See /help.")


class Console:
    """One terminal, in which everyone is a manager and `/as` changes who is typing."""

    def __init__(self, clubs: Clubs, out: TextIO) -> None:
        self.clubs, self._out = clubs, out
        self.caller = Caller(0, "")
        self._accounts: dict[str, tuple[int, str]] = {}
        self._choices: list[Button] = []
        self._form: Call | None = None
        self._saved = 0

    def account_of(self, name: str) -> tuple[int, str]:
        """A made-up account for each name, and the name as first spelt."""
        return self._accounts.setdefault(name_key(name), (len(self._accounts) + 1, name))

    @property
    def names(self) -> list[str]:
        return [name for _, name in self._accounts.values()]

    def become(self, name: str) -> str:
        if not 0 < len(name := tidy(name)) <= limits.NAME_LENGTH:
            raise Refusal("Say who you are: /as Liz")
        newcomer = name_key(name) not in self._accounts
        self.caller = Caller(*self.account_of(name), manager=True)
        return f"You are {self.caller.name}{', who is new here' * newcomer}."

    async def enter(self, line: str) -> None:
        """Answer one typed line."""
        if not (line := line.strip()):
            return
        for _, night in await upkeep.due_nights(self.clubs):
            self.show(turn_to(await reveal_card(await self.clubs.club(SERVER), night), 0))
        try:
            if who := re.fullmatch(r"/as(?:\s+(?:name:)?(.*))?", line):
                self.say(self.become(who[1] or ""))
            elif call := await self._call(line):
                self.show(await dispatch(self.clubs, SERVER, self.caller, call))
        except Refusal as refusal:
            self.show(mistake(str(refusal)))

    async def _call(self, line: str) -> Call | None:
        form, self._form = self._form, None
        if form and not line.startswith("/"):
            return form._replace(options={**form.options, form.asks: line})
        if not line.isdecimal():
            command, options = parse(line)
            files = [options.get(p.name, "") for p in command.typed if p.kind is Upload]
            return Call(command.name, options, upload=next(map(_upload, filter(None, files)), None))
        if not 1 <= int(line[:9]) <= len(self._choices):
            raise Refusal(f"There is no choice {line}. Commands start with a slash: see /help.")
        call = self._choices[int(line) - 1].call
        if call.asks:
            self._form = call
            self.say(f"Type the {call.asks}:")
            return None
        return call

    def say(self, text: str) -> None:
        print(text, end="\n\n", file=self._out, flush=True)

    def show(self, card: Card) -> None:
        lines = [self._bold(card.title)] if card.title else []
        for block in card.blocks:
            lines += self._lines(block)
        if card.poll:
            lines += [
                card.poll.question,
                *(f"  ○ {answer}" for answer in card.poll.answers),
                "(A poll, in Discord.)",
            ]
        lines += filter(None, [card.footer, card.link])
        if card.chart:
            lines.append(f"Chart: {self._save(File('chart.png', png(card.chart)))}")
        lines += [f"File: {self._save(file)}" for file in card.files]
        rows = [*card.buttons, *(menu.choices for menu in card.menus)]
        if any(rows):
            self._choices = []
        for row in filter(None, rows):
            numbered = enumerate(row, len(self._choices) + 1)
            lines.append("  ".join(f"[{number}] {button.label}" for number, button in numbered))
            self._choices += row
        self.say("\n".join(lines))

    def _lines(self, block: Block) -> Iterator[str]:
        match block:
            case Strong(text):
                yield self._bold(text)
            case Moment(text, at):
                yield f"{text} on {datetime.fromtimestamp(at).astimezone():%d %b at %H:%M}."
            case Table():
                yield from ["", *(f"  {line}".rstrip() for line in table_lines(block, _WIDTH)), ""]
            case Listing(rows):
                yield from (f"{self._bold(head)}\n    {note}" for head, note in rows)
            case _:
                yield block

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


def _upload(text: str) -> Upload:
    """Terminals quote the path of a file that is dragged onto them."""
    path = Path(text.strip().strip("'\"")).expanduser()
    if not path.is_file():
        raise Refusal(f"There is no file {path}.")
    return Upload(path.name, path.stat().st_size, lambda: asyncio.to_thread(path.read_bytes))
