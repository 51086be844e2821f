"""/admin: the scale, and a server's films."""

from typing import Annotated

from bot.cards.card import Card, Table
from bot.cards.wording import Figures, count
from bot.commands.parts import confirmation, done, require_catalog
from bot.framework.command import Caller, Option, Suggestion, call, command
from bot.framework.options import OwnFilm, ask
from core.club.club import Club
from core.club.finding import read_title
from core.domain import limits
from core.domain.errors import Refusal
from core.domain.records import Film
from core.domain.titles import imdb_tag, name_key, title_key
from core.store.store import Tables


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
    async with club.change(
        caller.account, f"Setting the scale to {top}", managerial=True
    ) as tables:
        await tables.set_scale(top)
    example = f"{before * 0.8:g}/{before:g} now shows as {top * 0.8:g}/{top}"
    return done(tables.change, f"Scores run from 0 to {top}. No rating was rewritten: {example}.")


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
    async with club.change(caller.account, f"Renaming {film}", managerial=True) as tables:
        ids = [spelling.film for spelling in await tables.films.spellings(title_key(name.title))]
        for other in await tables.films.with_ids(ids):
            if other.id != film.id and (name_key(other.title), other.year) == (
                name_key(name.title),
                name.year,
            ):
                raise Refusal(f"This server has {other} already. /admin merge-films joins the two.")
        await tables.films.rename(film, name)
    return done(tables.change, f"{film} is now {name}.")


@command("admin merge-films", "Managers", manager=True, private=True)
async def merge(
    club: Club,
    caller: Caller,
    film: OwnFilm,
    into: Annotated[Film, Option("The film that stays", own=True)],
    confirmed: bool = False,
) -> Card:
    """Join two entries that are one film."""
    if film.id == into.id:
        raise Refusal("Those are one film already.")
    await _refuse_during_night(club.read, film, into)
    clashes = await club.read.ratings.clashes("film", film.id, into.id)
    if clashes and not confirmed:
        roster, figures = await club.read.members.roster(), Figures(club.scale)
        rows = [
            (figures.given(c.staying.share), figures.given(c.moving.share), roster[c.shared].name)
            for c in clashes
        ]
        return Card(
            f"Merge {film} into {into}?",
            [
                f"That discards {count(len(clashes), 'rating')}, from members who rated both."
                f" Their score for {into} stays. It can be undone.",
                Table(rows, ("stays", "goes", "")),
            ],
            buttons=[
                confirmation(
                    "Merge", call("admin merge-films", film=film, into=into, confirmed=True)
                )
            ],
            again=call("admin merge-films", film=film, into=into),
        )
    async with club.change(
        caller.account, f"Merging {film} into {into}", managerial=True
    ) as tables:
        await tables.films.merge(film, into)
        await tables.settle()
    return done(tables.change, f"{film} is merged into {into}.")


@command("admin delete-film", "Managers", manager=True, private=True)
async def delete(club: Club, caller: Caller, film: OwnFilm, confirmed: bool = False) -> Card:
    """Delete a film with its ratings."""
    await _refuse_during_night(club.read, film)
    ratings = count(len(await club.read.ratings.of_film(film.id)), "rating")
    if not confirmed:
        return Card(
            f"Delete {film}?",
            [f"That discards {ratings}. It can be undone."],
            buttons=[confirmation("Delete", call("admin delete-film", film=film, confirmed=True))],
        )
    async with club.change(caller.account, f"Deleting {film}", managerial=True) as tables:
        await _refuse_during_night(tables, film)
        await tables.clear("film", film.id)
    return done(tables.change, f"{film} is deleted, with {ratings}.")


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
        match = await club.compute(lambda: club.catalog.match(to))
        if not match.sure:
            answers = [(str(entry), imdb_tag(entry.imdb_id)) for entry in match.candidates[:5]]
            doubt = Refusal(f"The catalogue has no sure match for “{to}”. An IMDb link is exact.")
            return ask(doubt, call("admin relink-film", film=film), "to", answers)
        entry = match.candidates[0]
    async with club.change(caller.account, f"Relinking {film}", managerial=True) as tables:
        holder = await tables.films.with_imdb_id(entry.imdb_id) if entry else None
        if holder and holder.id != film.id:
            raise Refusal(f"{holder} is linked to that already. /admin merge-films joins the two.")
        await tables.films.relink(
            film, entry.imdb_id if entry else None, entry.year if entry else film.year
        )
    return done(tables.change, f"{film.title} is linked to {entry or 'nothing'}.")


async def _refuse_during_night(tables: Tables, *films: Film) -> None:
    nights = await tables.nights.all()
    for film in films:
        if film.id in nights:
            raise Refusal(f"The night of {film} is under way. Reveal or cancel it first.")
