"""The chores that keep a data folder in order for years."""

import asyncio

from core.club.club import Club, Clubs
from core.domain.clock import DAY
from core.domain.limits import UNDO_DAYS
from core.domain.titles import Named
from core.store import backups, ledger
from core.store.films import Link
from core.store.servers import Servers


async def back_up(clubs: Clubs) -> None:
    await asyncio.to_thread(backups.make_daily, clubs.folder, clubs.clock())
    await asyncio.to_thread(ledger.update, clubs.folder)


async def expire(clubs: Clubs) -> None:
    """Delete old buttons' text and old undo records, with what only they were keeping."""
    oldest = clubs.clock() - UNDO_DAYS * DAY
    async with clubs.writer() as sql:
        await Servers(sql).expire_payloads(clubs.clock())
    for server in await Servers(clubs.reader()).changed_before(oldest):
        async with (await clubs.club(server)).write(affects_figures=False) as store:
            await store.journal.expire(oldest)
            await store.erasure.sweep()


async def link_films(clubs: Clubs) -> None:
    """Once for each edition of the catalogue, link the films whose match is sure."""
    if (edition := clubs.catalog.stamp) is None:
        return
    for server in await Servers(clubs.reader()).not_linked_with(edition):
        await _link(await clubs.club(server), edition)


async def _link(club: Club, edition: float) -> None:
    films = await club.read.films.unlinked()
    names = [Named(film.title, film.year) for film in films]
    entries = await asyncio.to_thread(club.catalog.link, names)
    # Of two films that match one entry, the one with a year has the better claim.
    pairs = sorted(zip(films, entries, strict=True), key=lambda pair: pair[0].year is None)
    claims: dict[int, Link] = {}
    for film, entry in pairs:
        if entry:
            claims.setdefault(entry.imdb_id, Link(film.id, entry.imdb_id, entry.year))
    async with club.write(affects_figures=bool(claims)) as store:
        await store.films.link(list(claims.values()))
        await store.set_settings(linked_edition=edition)
