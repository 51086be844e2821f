"""/admin: the scale, and a server's films."""

import asyncio
from typing import Annotated

from bot.cards.card import Card, Table
from bot.cards.wording import Figures, count
from bot.commands.parts import confirmation, done, require_catalog
from bot.framework.command import Caller, Option, Suggestion, call, command
from bot.framework.options import OwnFilm, ask
from core.club import Club, films, history, settings
from core.club.finding import read_title
from core.domain import limits
from core.domain.errors import Refusal
from core.domain.records import Film
from core.domain.titles import imdb_tag


@command("admin scale", "Managers", manager=True, private=True)
async def scale(
    club: Club,
    caller: Caller,
    top: Annotated[
        int, Option("The highest score: 5, 10, or any up to 100", between=(1, limits.TOP_OF_SCALE))
    ],
) -> Card:
    """Set what scores are out of. Ratings convert in proportion."""
    before = club.scale
    change = await settings.set_scale(club, caller, top)
    example = f"{before * 0.8:g}/{before:g} now shows as {top * 0.8:g}/{top}"
    return done(change, f"Scores run from 0 to {top}. No rating was rewritten: {example}.")


@command("admin rename-film", "Managers", manager=True, private=True)
async def rename(
    club: Club,
    caller: Caller,
    film: OwnFilm,
    title: Annotated[str, Option("Its new title, with a year in brackets to change that too")],
) -> Card:
    """Correct a film's title or year. The old title still finds it."""
    name = read_title(title)
    name = name._replace(year=name.year or film.year)
    change = await films.rename(club, caller, film, name)
    return done(change, f"{film} is now {name}.")


@command("admin merge-films", "Managers", manager=True, private=True)
async def merge(
    club: Club,
    caller: Caller,
    film: OwnFilm,
    into: Annotated[Film, Option("The film that stays", own=True)],
    confirmed: bool = False,
) -> Card:
    """Join two entries that are one film."""
    clashes = await films.clashes(club, film, into)
    if clashes and not confirmed:
        figures = Figures(club.scale)
        rows = [
            (figures.given(c.staying.share), figures.given(c.moving.share), c.member.name)
            for c in clashes
        ]
        return Card(
            f"Merge {film} into {into}?",
            [
                f"{count(len(clashes), 'member')} rated both. Their score for {into} stays, and"
                " the other becomes an earlier score. It can be undone.",
                Table(rows, ("stays", "other", "")),
            ],
            buttons=[
                confirmation(
                    "Merge", call("admin merge-films", film=film, into=into, confirmed=True)
                )
            ],
            again=call("admin merge-films", film=film, into=into),
        )
    change = await films.merge(club, caller, film, into)
    return done(change, f"{film} is merged into {into}.")


@command("admin delete-film", "Managers", manager=True, private=True)
async def delete(club: Club, caller: Caller, film: OwnFilm, confirmed: bool = False) -> Card:
    """Delete a film with its ratings."""
    lost = count(await films.ratings_to_delete(club, film), "rating")
    if nights := await history.past_nights(club, film):
        lost += f" and {count(len(nights), 'night')} of /history"
    if not confirmed:
        return Card(
            f"Delete {film}?",
            [f"That discards {lost}. It can be undone."],
            buttons=[confirmation("Delete", call("admin delete-film", film=film, confirmed=True))],
        )
    change = await films.delete(club, caller, film)
    return done(change, f"{film} is deleted, with {lost}.")


async def _suggest_entries(club: Club, text: str) -> list[Suggestion]:
    return [
        Suggestion(str(entry), imdb_tag(entry.imdb_id)) for entry in club.catalog.complete(text)
    ]


@command("admin relink-film", "Managers", manager=True, private=True)
async def relink(
    club: Club,
    caller: Caller,
    film: OwnFilm,
    to: Annotated[
        str | None,
        Option("Its title or IMDb link. Leave it out to unlink", complete=_suggest_entries),
    ] = None,
) -> Card:
    """Correct which film in the catalogue one of yours is."""
    entry = None
    if to:
        require_catalog(club, "Linking a film")
        match = await asyncio.to_thread(club.catalog.match, to)
        if not match.sure:
            answers = [(str(entry), imdb_tag(entry.imdb_id)) for entry in match.candidates[:5]]
            doubt = Refusal(f"The catalogue has no sure match for “{to}”. An IMDb link is exact.")
            return ask(doubt, call("admin relink-film", film=film), "to", answers)
        entry = match.candidates[0]
    change = await films.relink(club, caller, film, entry)
    return done(change, f"{film.title} is linked to {entry or 'nothing'}.")
