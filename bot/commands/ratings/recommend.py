"""/recommend."""

import asyncio

from bot.cards.card import Button, Card, Entries, Page
from bot.cards.reasons import Reasons
from bot.cards.wording import NO_RATINGS, Figures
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
from bot.framework.command import Caller, call, command
from bot.framework.options import Genre, Someone
from core.club import Club, answers, recommending
from core.club.recommending import Suggestion
from core.domain.errors import Refusal
from core.domain.records import Member

_LENGTH = 5


@command("recommend", "Start here")
async def recommend(
    club: Club,
    caller: Caller,
    member: Someone = None,
    genre: Genre = None,
    minutes: Minutes = None,
    decade: Decade = None,
    director: Director = None,
    gems: Gems = None,
    skip: Skip = 0,
    own: bool = False,
) -> Card:
    """The best films that you or a friend have not seen."""
    member, own = member or caller.member, own or member in (None, caller.member)
    filters, words, options = await narrow(club, genre, minutes, decade, director, gems)
    found = await recommending.for_member(club, member, skip + _LENGTH + 1, filters)
    snapshot = await club.snapshot()
    if not (found or words or snapshot.films):
        raise Refusal(NO_RATINGS)

    skip = Page.nearest(skip // _LENGTH, _LENGTH, len(found)).start
    shown = found[skip : skip + _LENGTH]
    reasons = Reasons(snapshot, member, as_you=own)
    notes = await asyncio.to_thread(lambda: [reasons.word(each.reason) for each in shown])
    entries = [
        entry_for(club, suggestion, _headline(club, suggestion), note)
        for suggestion, note in zip(shown, notes, strict=True)
    ]
    films = [suggestion.film for suggestion in shown]
    unlisted = [suggestion.film for suggestion in shown if not suggestion.listed]
    again = call("recommend", member=member, **options, skip=skip or None, own=own or None)
    extras = await _extras(club, member) if own else []
    return Card(
        f"Films for {member}",
        [Entries(entries) if entries else "I know no such film that is still to be seen."],
        footer=f"★ is my guess, out of {club.scale:g}." if entries else "",
        subtitle=words,
        buttons=[[*turning_buttons(again, skip, _LENGTH, len(found)), *extras]],
        menus=[
            film_menu("Seen it", "seen it", films),
            film_menu("Not for me", "not for me", films),
            film_menu("Watchlist", "watchlist add", unlisted),
        ],
        again=again,
    )


def _headline(club: Club, suggestion: Suggestion) -> str:
    """Short enough for one line beside a poster, on a phone."""
    guess, entry = f"{Figures(club.scale).rough(suggestion.expected)} ★", suggestion.entry
    if suggestion.listed:
        return f"{guess} · watchlist"
    if entry and entry.director:
        return f"{guess} · {entry.director}"
    return f"{guess} · {entry.minutes} min" if entry and entry.minutes else guess


async def _extras(club: Club, member: Member) -> list[Button]:
    buttons = await offer_deck(club, member)
    if await answers.turned_down(club, member):
        buttons.append(Button("Turned down", call("turned down")))
    return buttons


async def offer_deck(club: Club, member: Member) -> list[Button]:
    """A button for someone whom the bot hardly knows, and none for anyone else."""
    if await recommending.could_use_the_deck(club, member):
        return [Button("Teach me your taste", call("deck"))]
    return []
