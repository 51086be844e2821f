"""/pick: a shortlist for the room."""

from typing import Annotated

from bot.cards.card import AfterPress, Card, Entries, Page, Small
from bot.cards.layout import shorten
from bot.cards.reasons import Reasons
from bot.cards.wording import Figures, some
from bot.commands.suggesting import (
    Decade,
    Director,
    Gems,
    Minutes,
    Skip,
    entry_for,
    film_menu,
    narrow,
    turning_buttons,
)
from bot.framework.command import Caller, Option, call, command
from bot.framework.options import Genre, member_of_account
from core.analysis.reasons import Friends, Listed
from core.analysis.snapshot import Snapshot
from core.club import Club, recommending
from core.club.recommending import LARGEST_ROOM, ROOM, Suggestion
from core.domain.records import Member

_LENGTH = 4
_NAMED = 2  # of those who have seen a film
_LONG_NAME = 16
_KEY = "★ is what I expect of the room. Beside it is whoever would like the film least."


@command("pick", "Movie night")
async def pick(
    club: Club,
    caller: Caller,
    members: Annotated[
        list[Member] | None,
        Option("Who is watching, between commas. Your voice channel, if left out"),
    ] = None,
    genre: Genre = None,
    minutes: Minutes = None,
    decade: Decade = None,
    director: Director = None,
    gems: Gems = None,
    skip: Skip = 0,
    active: bool = False,
) -> Card:
    """The films that everyone in the room would like best."""
    filters, words, options = await narrow(club, genre, minutes, decade, director, gems)
    snapshot = await club.snapshot()
    # `active` keeps the room the same when someone in a voice channel presses a button.
    named = members or ([] if active else await _in_voice(caller, snapshot))
    room = named or snapshot.active(ROOM) or [caller.member]
    found = await recommending.shortlist(club, room, skip + _LENGTH + 1, filters)

    skip = Page.nearest(skip // _LENGTH, _LENGTH, len(found)).start
    shown, reasons = found[skip : skip + _LENGTH], Reasons(snapshot, None)
    entries = [
        entry_for(club, each, _headline(club, room, each), _note(room, each, reasons))
        for each in shown
    ]
    films = [suggestion.film for suggestion in shown]
    who = "For" if members else "For your voice channel:" if named else "For the active members:"
    again = call("pick", members=named or None, **options, skip=skip or None, active=not named)
    nothing = "I know no such film that most of you have yet to see. Try /watchlist add."
    return Card(
        "Tonight's shortlist",
        [
            Small(f"{who} {some([member.name for member in room])}"),
            Entries(entries) if entries else nothing,
        ],
        footer=_KEY if entries else "",
        subtitle=words,
        buttons=[turning_buttons(again, skip, _LENGTH, len(found))],
        menus=[
            film_menu("Start the night", "night", films, AfterPress.STAYS),
            film_menu("Seen it", "seen it", films),
            film_menu("Not for me", "not for me", films),
        ],
        again=again,
    )


async def _in_voice(caller: Caller, snapshot: Snapshot) -> list[Member]:
    accounts = caller.room[: LARGEST_ROOM + 1]
    present = [await member_of_account(caller, snapshot.members, account) for account in accounts]
    return [member for member in present if member]


def _headline(club: Club, room: list[Member], suggestion: Suggestion) -> str:
    """The room's score, and who would mind most."""
    figures = Figures(club.scale)
    lowest, member = min(zip(suggestion.scores, room, strict=True), key=lambda pair: pair[0])
    expected = f"{figures.rough(suggestion.expected)} ★"
    if len(room) == 1:
        return expected
    return f"{expected} · {shorten(member.name, _LONG_NAME)} {figures.rough(lowest)}"


def _note(room: list[Member], suggestion: Suggestion, reasons: Reasons) -> str:
    # The length goes first, or it would run into a score at the end of the reason.
    minutes = suggestion.entry.minutes if suggestion.entry else None
    parts = [f"{minutes} min"] if minutes else []
    reason = Listed() if suggestion.listed else suggestion.reason
    parts.append(reasons.word(reason))
    viewers = [member for member, seen in zip(room, suggestion.seen, strict=True) if seen]
    fans = {rating.member for rating in reason.ratings} if isinstance(reason, Friends) else set()
    if fans == {viewer.id for viewer in viewers}:
        return " · ".join(parts)  # The reason has named them.
    if len(viewers) > _NAMED:
        parts.append(f"{len(viewers)} of you have seen it")
    elif viewers:
        parts.append(f"seen by {' and '.join(shorten(m.name, _LONG_NAME) for m in viewers)}")
    return " · ".join(parts)
