"""A server's data, laid out for the files that `/export` gives."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from typing import NamedTuple

from core.club.club import Club
from core.domain.records import Film, Member, Night, Spelling, Viewing, WatchlistEntry
from core.files.contents import (
    SERVER_EXPORT,
    Contents,
    FilmRow,
    MemberRow,
    NightRow,
    ViewingRow,
    WatchlistRow,
)
from core.store.store import Store


class _Records(NamedTuple):
    members: dict[int, Member]
    aliases: list[tuple[int, str]]
    films: dict[int, Film]
    fixed_links: set[int]
    spellings: list[Spelling]
    nights: list[Night]
    viewings: list[Viewing]
    watchlist: list[WatchlistEntry]


async def of_server(club: Club) -> Contents:
    async with club.reading() as store:
        records = await _records(store, await store.members.all())
    return await asyncio.to_thread(_laid_out, club, records)


async def of_member(club: Club, member: Member) -> Contents:
    """Only their viewings. A film that is not linked has the IMDb id that a file once gave it."""
    async with club.reading() as store:
        records = await _records(store, [(await store.members.current(member)).id])
    contents = await asyncio.to_thread(_laid_out, club, records)
    for at, spelling in contents.spellings:
        if not (contents.films[at].imdb_id or contents.films[at].link_fixed):
            contents.films[at] = contents.films[at]._replace(imdb_id=spelling.imdb_id)
    return contents


async def _records(store: Store, viewers: Iterable[int]) -> _Records:
    return _Records(
        await store.members.all(),  # "Ada (sheet)" is only how the roster shows a second Ada
        await store.members.aliases(),
        await store.films.all(),
        set(await store.films.with_fixed_links()),
        await store.films.aliases(),
        await store.nights.in_state("revealed"),
        # A member at a time, so that a large server leaves the event loop its turns.
        [viewing for id in viewers for viewing in await store.viewings.of_member(id)],
        await store.watchlists.all(),
    )


def _laid_out(club: Club, records: _Records) -> Contents:
    used: set[int | None] = {viewing.film for viewing in records.viewings}
    used.update(night.film for night in records.nights)
    used.update(entry.film for entry in records.watchlist)
    films = [film for film in records.films.values() if film.id in used]
    member_at, film_at = _places(records.members), _places(film.id for film in films)
    night_at = _places(night.id for night in records.nights)
    return Contents(
        SERVER_EXPORT,
        personal=False,
        scale=club.scale,
        time_zone=club.settings.time_zone,
        members=_member_rows(records.members.values()),
        aliases=[(member_at[id], name) for id, name in records.aliases if id in member_at],
        films=_film_rows(films, records.fixed_links),
        spellings=[
            (film_at[known.film], FilmRow(known.title, known.year, known.imdb_id, known.twin))
            for known in records.spellings
            if known.film in film_at
        ],
        nights=[
            NightRow(film_at[night.film], night.watched_on, member_at.get(night.picker))
            for night in records.nights
        ],
        viewings=[
            ViewingRow(
                member_at[viewing.member],
                film_at[viewing.film],
                viewing.score,
                viewing.scale,
                viewing.watched_on,
                viewing.source,
                viewing.review,
                bool(viewing.spoiler),
                night_at.get(viewing.night),
            )
            for viewing in records.viewings
        ],
        watchlist=[
            WatchlistRow(film_at[entry.film], member_at.get(entry.member), entry.shared)
            for entry in records.watchlist
        ],
    )


def _member_rows(members: Iterable[Member]) -> list[MemberRow]:
    """A file can tell two people of one name apart only by their accounts, or by a number."""
    rows, taken = [], set[tuple[str, int | None]]()
    for member in members:
        name, numbers = member.name, count(2)
        while (name, member.account) in taken:
            name = f"{member.name} ({next(numbers)})"
        taken.add((name, member.account))
        rows.append(MemberRow(name, member.account, member.retired, member.guest))
    return rows


def _film_rows(films: Iterable[Film], fixed_links: set[int]) -> list[FilmRow]:
    """Namesakes that the server tells apart by their links each get a `twin` of their own."""
    rows, taken = [], defaultdict[tuple[str, int | None], set[int]](set)
    for film in films:
        twins = taken[film.title, film.year]
        twin = next(number for number in count(film.twin) if number not in twins)
        twins.add(twin)
        rows.append(FilmRow(film.title, film.year, film.imdb_id, twin, film.id in fixed_links))
    return rows


def _places(ids: Iterable[int]) -> dict[int | None, int]:
    return {id: place for place, id in enumerate(ids)}
