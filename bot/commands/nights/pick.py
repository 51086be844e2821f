"""/pick: a shortlist for the room."""

import asyncio
from typing import Annotated

from bot.cards.card import Button, Card, Listing, Menu
from bot.cards.wording import Figures, some
from bot.commands.parts import genre_filter, require_catalog
from bot.framework.command import Caller, Option, call, command
from bot.framework.options import Genre, member_of_account
from core.analysis import recommending
from core.analysis.snapshot import Snapshot
from core.club import Club, guessing, watchlists
from core.domain.errors import Refusal
from core.domain.records import Member

_SHORTLIST = 4
_LARGEST_ROOM = 100


@command("pick", "Movie night")
async def pick(
    club: Club,
    caller: Caller,
    members: Annotated[
        list[Member] | None,
        Option("Who is watching, between commas. Your voice channel, if left out"),
    ] = None,
    genre: Genre = None,
    minutes: Annotated[int | None, Option("The longest that it may run", between=(1, 1000))] = None,
) -> Card:
    """The films that everyone in the room would like best."""
    if minutes:
        require_catalog(club, "Choosing by length")
    bits = genre_filter(club, genre)
    snapshot, model, withheld = await guessing.guesser(club)
    wanted, wishes = recommending.Wanted(bits, minutes, withheld), await watchlists.entries(club)
    room, who = (members, "For") if members else await _room(caller, snapshot)
    if len(room) > _LARGEST_ROOM:
        raise Refusal(f"I can pick for {_LARGEST_ROOM} people, and no more.")
    ids = [member.id for member in room]
    choices = await asyncio.to_thread(
        recommending.for_room, model, snapshot, club.catalog, ids, wishes, wanted, _SHORTLIST
    )
    if not choices:
        raise Refusal("I know no such film that most of you have yet to see. Try /watchlist add.")
    films, figures = [choice.film for choice in choices], Figures(club.scale)
    first, *rest = (Button(str(film), call("night", film=film)) for film in films)
    return Card(
        "Tonight's shortlist",
        [
            f"{who} {some([member.name for member in room])}",
            Listing([_line(figures, room, choice) for choice in choices]),
        ],
        "The average that I expect, then each of you, least happy first. ✓ has seen it.",
        buttons=[[first._replace(label=f"Start the night: {first.label}")]],
        menus=[Menu("Start the night with another", rest)],
    )


async def _room(caller: Caller, snapshot: Snapshot) -> tuple[list[Member], str]:
    accounts = caller.room[: _LARGEST_ROOM + 1]
    present = [await member_of_account(caller, snapshot.members, account) for account in accounts]
    if room := [member for member in present if member]:
        return room, "For your voice channel:"
    return snapshot.active(recommending.ROOM) or [caller.member], "For the active members:"


def _line(figures: Figures, room: list[Member], choice: recommending.Choice) -> tuple[str, str]:
    people = sorted(zip(choice.scores, choice.seen, room, strict=True), key=lambda each: each[0])
    guesses = [
        f"{member} {figures.given(score)} ✓" if seen else f"{member} {figures.rough(score)}"
        for score, seen, member in people
    ]
    average = figures.rough(sum(choice.scores) / len(room))
    return f"{average} · {choice.film}{' · watchlist' * bool(choice.wishes)}", some(guesses)
