"""What /recommend and /pick share: their filters, and the ways to answer a list."""

import asyncio
import re
from collections.abc import Sequence
from typing import Annotated, NamedTuple

from bot.cards.card import AfterPress, Button, Call, Entry, Menu, Small
from bot.commands.parts import genre_filter, poster_of, require_catalog
from bot.framework import command
from bot.framework.command import Option, call
from bot.framework.options import SUGGESTIONS
from core.analysis.recommending import Filters
from core.club import Club, recommending
from core.club.recommending import Suggestion
from core.domain.errors import Refusal
from core.domain.facts import imdb_link
from core.domain.records import Film

_FIRST_DECADE = 1910
_DECADE = re.compile(r"(?:the )?['’]?(\d\d)?(\d)\d['’]?s?", re.IGNORECASE)
_DEEPEST = 100  # films down a list


async def _decades(club: Club, text: str) -> list[command.Suggestion]:
    decades = [f"{year}s" for year in range(_FIRST_DECADE, club.today().year + 1, 10)]
    return [command.Suggestion(decade, decade) for decade in reversed(decades) if text in decade]


async def _directors(club: Club, text: str) -> list[command.Suggestion]:
    directors = await asyncio.to_thread(club.catalog.complete_director, text, SUGGESTIONS)
    return [command.Suggestion(director.name, director.name) for director in directors]


Minutes = Annotated[int | None, Option("The longest that it may run", between=(1, 1000))]
Decade = Annotated[str | None, Option("Only films of this decade: 1970s", complete=_decades)]
Director = Annotated[str | None, Option("Only films by this director", complete=_directors)]
Gems = Annotated[bool | None, Option("Only hidden gems: well rated, and little seen")]
Skip = Annotated[int, Option(between=(0, _DEEPEST))]


class Narrowed(NamedTuple):
    filters: Filters
    words: str  # "Horror · 1970s"
    options: dict[str, object]  # to ask for the same again


async def narrow(
    club: Club,
    genre: str | None,
    minutes: int | None,
    decade: str | None,
    director: str | None,
    gems: bool | None,
) -> Narrowed:
    needs = {"length": minutes, "decade": decade, "director": director, "hidden gems": gems}
    for name, value in needs.items():
        if value:
            require_catalog(club, f"Choosing by {name}")
    start, directed = _read_decade(decade, club.today().year) if decade else None, None
    if director:
        director, directed = await recommending.directed_by(club, director)
    words = [
        gems and "Hidden gems",
        genre,
        start and f"{start}s",
        director,
        minutes and f"up to {minutes} min",
    ]
    return Narrowed(
        Filters(genre_filter(club, genre), minutes, start, directed, bool(gems)),
        " · ".join(word for word in words if word),
        {"genre": genre, "minutes": minutes, "decade": start, "director": director, "gems": gems},
    )


def _read_decade(text: str, this_year: int) -> int:
    """1970s, 70s and 1974 are all 1970. The 20s are the latest that have begun."""
    found = _DECADE.fullmatch(text)
    if not found:
        raise Refusal("For decade, give one such as 1970s.")
    century, tens = found[1], int(found[2]) * 10
    if century:
        return int(century) * 100 + tens
    return this_year - (this_year - tens) % 100


def entry_for(club: Club, suggestion: Suggestion, headline: str, note: str) -> Entry:
    film = suggestion.film
    link = imdb_link(film.imdb_id) if film.imdb_id else None
    return Entry(str(film), [headline, Small(note)], poster_of(club, film), link=link)


def film_menu(
    verb: str, name: str, films: Sequence[Film], then: AfterPress = AfterPress.REFRESHED
) -> Menu:
    """Whoever chooses a film acts for themselves, and the list is then drawn anew."""
    choices = [Button(f"{verb}: {film}", call(name, film=film), then) for film in films]
    return Menu(f"{verb}…", choices)


def turning_buttons(again: Call, skip: int, length: int, found: int) -> list[Button]:
    """`found` is how many films a list of `skip + length + 1` came to."""

    def turn(label: str, to: int) -> Button:
        return Button(label, again.adding({"skip": str(to)}), AfterPress.REPLACED)

    buttons = []
    if skip:
        buttons.append(turn("Back", max(skip - length, 0)))
    if skip + length < min(found, _DEEPEST):
        buttons.append(turn("More", skip + length))
    return buttons
