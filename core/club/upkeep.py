"""The chores that keep a data folder in order for years."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from core.catalog import Catalog
from core.club.club import DAY, UNDO_DAYS, Club, Clubs
from core.domain.titles import Named
from core.store import backups
from core.store.folder import DataFolder
from core.store.servers import Servers

GRACE_DAYS = 30  # after the bot is removed from a server


async def back_up(clubs: Clubs) -> None:
    await asyncio.to_thread(backups.make_daily, clubs.folder, clubs.clock())


async def expire(clubs: Clubs) -> None:
    """Delete old uploads, old undo records, and servers that the bot left long ago."""
    now, servers = clubs.clock(), Servers(clubs.database.read)
    async with clubs.database.writing() as execute:
        await Servers(execute).expire_stash(now)
    for server in await servers.left_before(now - GRACE_DAYS * DAY):
        async with clubs.database.writing() as execute:
            await Servers(execute).delete(server)
        await clubs.drop_derived(server)
    for server in await servers.changed_before(now - UNDO_DAYS * DAY):
        async with (await clubs.club(server)).write(affects_figures=False) as tables:
            await tables.erasure.expire(now - UNDO_DAYS * DAY)


async def restore(folder: DataFolder, backup: Path, now: float) -> Path | None:
    """Go back to a backup, less the members who have asked to be forgotten since.

    It is readied aside, so a crash leaves the old database or the finished one. Gives the path at
    which the old one is kept.
    """
    tokens = backups.forgotten(folder)
    with TemporaryDirectory(dir=folder.root, prefix="restoring-") as scratch:
        aside = DataFolder(Path(scratch))
        backups.stage(backup, aside.database, now)
        async with Clubs(aside, Catalog(None)) as clubs:
            for server in await Servers(clubs.database.read).holding(tokens):
                async with (await clubs.club(server)).write() as tables:
                    await tables.erasure.forget(tokens)
        return backups.swap_in(folder, aside.database, now)


async def link_films(clubs: Clubs) -> None:
    """Once for each edition of the catalogue, link the films whose match is sure."""
    if (edition := clubs.catalog.stamp) is None:
        return
    for server in await Servers(clubs.database.read).not_linked_with(edition):
        await _link(await clubs.club(server), edition)


async def _link(club: Club, edition: float) -> None:
    films = await club.read.films.unlinked()
    names = [Named(film.title, film.year) for film in films]
    entries = await asyncio.to_thread(club.catalog.link, names)
    # Of two films that match one entry, the one with a year has the better claim.
    pairs = sorted(zip(films, entries, strict=True), key=lambda pair: pair[0].year is None)
    claims: dict[int, tuple[int, int, int | None]] = {}
    for film, entry in pairs:
        if entry:
            claims.setdefault(entry.imdb_id, (film.id, entry.imdb_id, entry.year))
    async with club.write(affects_figures=bool(claims)) as tables:
        await tables.films.link(list(claims.values()))
        await tables.set_linked_edition(edition)


async def due_nights(clubs: Clubs) -> list[tuple[int, int]]:
    """The server and id of each night that is past its deadline."""
    return await Servers(clubs.database.read).due_nights(clubs.clock())


async def note_presence(clubs: Clubs, servers: list[int]) -> None:
    """The bot is in exactly these servers, whether or not they can be reached just now."""
    async with clubs.database.writing() as execute:
        await Servers(execute).set_present(servers, clubs.clock())


async def note_move(clubs: Clubs, server: int, *, present: bool) -> None:
    async with clubs.database.writing() as execute:
        await Servers(execute).set_left(server, None if present else clubs.clock())
