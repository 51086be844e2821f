"""The same commands in a terminal. Buttons become numbered choices."""

import re
from datetime import datetime
from typing import TextIO

from bot import commands
from bot.cards.card import Button, Call, Card, Checklist, mistake
from bot.console.clock import MovableClock, read_span
from bot.console.outbox import Outbox
from bot.console.parsing import as_option, read_call, ticked_values
from bot.console.screen import Screen
from bot.framework.command import Caller, Parameter
from bot.framework.dispatch import dispatch, prefilled
from bot.jobs.scheduler import Scheduler
from core.club import Clubs, jobs
from core.domain import limits
from core.domain.errors import Refusal
from core.domain.titles import name_key, tidy

SERVER = CHANNEL = 1


class Console:
    """One terminal, in which everyone is a manager and `/as` changes who is typing."""

    def __init__(
        self, clubs: Clubs, clock: MovableClock, out: TextIO, server: int = SERVER
    ) -> None:
        self.clubs, self.server, self._clock, self._screen = clubs, server, clock, Screen(out)
        self._scheduler = Scheduler(clubs, Outbox(self._screen))
        self.caller = Caller(0, "")
        self._accounts: dict[str, tuple[int, str]] = {}
        self._open: Button | Checklist | None = None  # the form or list that is being filled in

    def account_of(self, name: str, real: int | None = None) -> tuple[int, str]:
        """An account for each name, made up unless one is known, and the name as first spelt."""
        return self._accounts.setdefault(name_key(name), (real or len(self._accounts) + 1, name))

    @property
    def names(self) -> list[str]:
        return [name for _, name in self._accounts.values()]

    def become(self, name: str) -> str:
        if not 0 < len(name := tidy(name)) <= limits.NAME_LENGTH:
            raise Refusal("Say who you are: /as Liz")
        newcomer = name_key(name) not in self._accounts
        self.caller = Caller(*self.account_of(name), manager=True, channel=CHANNEL)
        return f"You are {self.caller.name}{', who is new here' if newcomer else ''}."

    async def enter(self, line: str) -> None:
        """Answer one typed line."""
        line = line.strip()
        if not (line or self._open):
            return
        await self._scheduler.run_due()
        try:
            if who := re.fullmatch(r"/as(?:\s+(?:name:)?(.*))?", line):
                self._open = None
                self.say(self.become(who[1] or ""))
            elif span := re.fullmatch(r"/wait\b(.*)", line):
                self._open = None
                await self._wait(read_span(span[1]))
            else:
                await self._press(self._read(line))
                await self._scheduler.run_due()
        except Refusal as refusal:
            self.show(mistake(str(refusal)))

    def say(self, text: str) -> None:
        self._screen.say(text)

    def show(self, card: Card) -> None:
        self._screen.show(card)

    async def _wait(self, seconds: float) -> None:
        """Move the clock, stopping at each job so that it runs on time."""
        end = self._clock() + seconds
        while (due_at := await jobs.next_due_at(self.clubs)) is not None and due_at <= end:
            self._clock.move_to(due_at)
            await self._scheduler.run_due()
        self._clock.move_to(end)
        zone = (await self.clubs.club(self.server)).zone
        self.say(f"It is now {datetime.fromtimestamp(end, zone):%A %d %B %Y, %H:%M %Z}.")

    def _read(self, line: str) -> Button | Checklist:
        """What the line presses, or fills in."""
        if self._open and not line.startswith("/"):
            filled, self._open = _filled(self._open, line), None
            return filled
        self._open = None
        if not line.isdecimal():
            return Button("", read_call(line))
        if not 1 <= int(line[:9]) <= len(self._screen.choices):
            raise Refusal(f"There is no choice {line}. Commands start with a slash: see /help.")
        return self._screen.choices[int(line) - 1]

    async def _press(self, pressed: Button | Checklist) -> None:
        if isinstance(pressed, Checklist):
            self._open = pressed
            self._screen.show_ticks(pressed)
        elif pressed.call.asks:
            call = await prefilled(self.clubs, self.server, self.caller, pressed.call)
            self._open, field = pressed._replace(call=call), _next_field(call)
            self._screen.ask(field, call.options.get(field.name, ""))
        else:
            for call in filter(None, [pressed.call, pressed.refresh]):
                card = await dispatch(self.clubs, self.server, self.caller, call)
                self._screen.zone = (await self.clubs.club(self.server)).zone
                if not card.is_empty:
                    self.show(card)


def _next_field(call: Call) -> Parameter:
    return commands.named(call.name).parameters[call.fields[0]]


def _filled(form: Button | Checklist, line: str) -> Button:
    """With its next field answered. An empty line keeps what the field has, and - clears it."""
    if isinstance(form, Checklist):
        call = form.submit.call
        return form.submit._replace(call=call.answered({call.asks: ticked_values(form, line)}))
    field, (_, *later) = _next_field(form.call), form.call.fields
    answer = {field.name: "" if line == "-" else as_option(field, line)} if line else {}
    return form._replace(call=form.call.answered(answer).asking(*later))
