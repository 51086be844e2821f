"""The bot in a terminal, on a database that is thrown away."""

import sys
from dataclasses import replace
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.cards.wording import count
from bot.console.clock import MovableClock
from bot.console.terminal import SERVER, Console
from bot.framework.command import Caller
from core import files
from core.catalog import Catalog
from core.club import restoring
from core.club.club import Club, Clubs
from core.domain.errors import Refusal
from core.domain.records import NEW, Member
from core.files.contents import Contents, MemberRow
from core.imports.apply import apply
from core.imports.request import Options, Request, identify_films
from core.store.folder import DataFolder

_HORROR_CLUB = Path(__file__).with_name("horror-club.csv")
_HINT = (
    "Try /rate Sinners 5, /predict 28 Years Later, /biases or /help. Type a button's number to"
    " press it, /as NAME to be someone else, /wait 3 days to move the clock, and /quit to leave."
    " Nothing is kept."
)


def horror_club(scale: int | None, today: date) -> Contents:
    club = files.read(_HORROR_CLUB.read_bytes(), _HORROR_CLUB.name, {"scale": str(scale or 5)})
    return replace(club, viewings=[viewing._replace(watched_on=today) for viewing in club.viewings])


async def run(contents: Contents, name: str | None, catalog: Catalog) -> None:
    clock = MovableClock()
    with TemporaryDirectory() as folder:
        async with Clubs(DataFolder(Path(folder)), catalog, clock) as clubs:
            console = Console(clubs, clock, sys.stdout)
            members = [
                MemberRow(
                    row.name or name or "me",
                    console.account_of(row.name or name or "me")[0],
                    row.retired,
                )
                for row in contents.members
            ]
            await fill(await clubs.club(SERVER), replace(contents, members=members))
            size = _size(len(contents.ratings), len(members))
            await _converse(console, name or members[0].name, size)


async def run_on_copy(
    file: Path, server: int | None, name: str | None, catalog: Catalog, own: DataFolder
) -> None:
    """`file` is a database or a backup. It shows what restoring that in `own` would give."""
    clock = MovableClock()
    with TemporaryDirectory() as scratch:
        copy = DataFolder(Path(scratch))
        await restoring.make_ready(file, copy, own, clock())
        async with Clubs(copy, catalog, clock) as clubs:
            club = await restoring.single_out(clubs, server)
            snapshot = await club.snapshot()
            members = sorted(snapshot.members.values(), key=lambda member: member.account is None)
            console = _ConsoleOnCopy(club, clock, members)
            size = _size(len(snapshot.ratings("everything")), len(members))
            await _converse(console, name or members[0].name, size)


class _ConsoleOnCopy(Console):
    """A name from a sheet gets an account only once someone types as it, so exports stay true."""

    def __init__(self, club: Club, clock: MovableClock, members: list[Member]) -> None:
        super().__init__(club.clubs, clock, sys.stdout, club.server)
        accounts = {self.account_of(member.name, member.account)[0]: member for member in members}
        self._lacking = {lent: member for lent, member in accounts.items() if not member.account}

    async def enter(self, line: str) -> None:
        if member := self._lacking.pop(self.caller.account, None):
            club = await self.clubs.club(self.server)
            await restoring.lend_account(club, member, self.caller.account)
        await super().enter(line)


def _size(ratings: int, members: int) -> str:
    return f"{count(ratings, 'rating')} by {count(members, 'member')}"


async def _converse(console: Console, name: str, size: str) -> None:
    console.say(f"{size}. {console.become(name)}\n{_HINT}")
    if sys.stdin.isatty():
        from bot.console.prompt import converse

        await converse(console)
        return
    for line in map(str.strip, sys.stdin):
        if line in ("/quit", "/exit"):
            break
        if line:
            print(f"{console.caller.name}> {line}")
            await console.enter(line)


async def fill(club: Club, contents: Contents) -> None:
    """Import as a club's sheet, so that all of it counts, even if it is one person's."""
    if not contents.ratings:
        raise Refusal(f"That {contents.kind} holds no ratings.")
    viewings = (
        [rating._replace(source="sheet") for rating in contents.viewings]
        if contents.personal
        else contents.viewings
    )
    contents = replace(contents, personal=False, viewings=viewings)
    identified = identify_films(contents, club.catalog)
    await apply(
        club,
        Caller(0, ""),
        Request(contents, identified, Member(NEW, ""), Options(take_unwatched=True)),
    )
