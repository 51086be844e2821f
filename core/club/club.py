"""The door to one server: its transactions, and what is derived from its ratings."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, nullcontext
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, tzinfo
from typing import Self
from weakref import WeakValueDictionary
from zoneinfo import ZoneInfo

import pandas as pd
from cachetools import LRUCache

from core.analysis.model import Model, fit
from core.analysis.snapshot import COLUMNS, Snapshot, viewings_table
from core.catalog import Catalog
from core.domain.records import NEW, Actor, Change, Film, Scope, ServerSettings
from core.services.outside import NOTHING, Outside
from core.services.picture_cache import PictureCache
from core.services.wikimedia import Wikimedia
from core.services.wishes import Wishes
from core.store import backups
from core.store.database import Database
from core.store.folder import DataFolder
from core.store.schema import migrate
from core.store.sql import Sql
from core.store.store import Store

# Viewings and films, of all servers together. A server with more than that is kept alone.
_ROWS_KEPT = 60_000
_ROWS_A_SERVER = 500  # what its tables and models weigh, however small they are


@dataclass
class _Derived:
    """What has been worked out from one revision of a server, with one edition of the catalogue."""

    revision: int
    edition: float | None
    snapshot: Snapshot
    models: dict[Scope, Model] = field(default_factory=dict)

    def weight(self) -> int:
        rows = _ROWS_A_SERVER + len(self.snapshot.viewings) + len(self.snapshot.films)
        return min(rows, _ROWS_KEPT)


class Clubs:
    """What all servers share: the database, the catalogue, the cache and the clock."""

    def __init__(
        self,
        folder: DataFolder,
        catalog: Catalog,
        clock: Callable[[], float] = time.time,
        outside: Outside = NOTHING,
    ) -> None:
        self.folder, self.catalog, self.clock, self.outside = folder, catalog, clock, outside
        self.database = Database(folder.database)
        self.pictures, self.wishes = PictureCache(folder.pictures), Wishes(clock)
        self.wikimedia = Wikimedia(outside.contact) if outside.posters else None
        self.derived = LRUCache[int, _Derived](_ROWS_KEPT, _Derived.weight)
        self._deriving = WeakValueDictionary[int, asyncio.Lock]()

    async def __aenter__(self) -> Self:
        self.folder.create()
        migrate(self.folder.database, lambda: backups.make(self.folder, "upgrade", self.clock()))
        try:
            await self.database.open()
        except BaseException:
            await self.database.close()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.database.close()
        self.catalog.close()

    async def club(self, server: int) -> "Club":
        store = Store(self.reader(server))
        return Club(self, server, await store.settings(), await store.dropped_posters.all())

    def reader(self, server: int | None = None) -> Sql:
        return Sql(self.database.reader, self.database.relations, server)

    @asynccontextmanager
    async def writer(self, server: int | None = None) -> AsyncIterator[Sql]:
        async with self.database.writing() as connection:
            yield Sql(lambda: nullcontext(connection), self.database.relations, server)

    def deriving(self, server: int) -> asyncio.Lock:
        """Held while a snapshot or a model is made, so that those who ask together share it."""
        return self._deriving.setdefault(server, asyncio.Lock())

    async def drop_derived(self, server: int) -> None:
        async with self.deriving(server):
            self.derived.pop(server, None)


class Club:
    """Made for one request. It shows every change confirmed before then, and its own."""

    def __init__(
        self, clubs: Clubs, server: int, settings: ServerSettings, dropped_posters: frozenset[int]
    ) -> None:
        self.clubs, self.server, self.settings = clubs, server, settings
        self.dropped_posters = dropped_posters
        self.catalog = clubs.catalog
        self.read = Store(clubs.reader(server))
        self._derived: _Derived | None = None

    @property
    def scale(self) -> float:
        return self.settings.scale

    @property
    def zone(self) -> tzinfo:
        return ZoneInfo(self.settings.time_zone) if self.settings.time_zone else UTC

    def now(self) -> float:
        return self.clubs.clock()

    def today(self) -> date:
        return self.day_of(self.now())

    def day_of(self, moment: float) -> date:
        return datetime.fromtimestamp(moment, self.zone).date()

    def facts(self, film: Film) -> pd.DataFrame:
        return self.catalog.facts([film.imdb_id or 0], [film.id])

    # Transactions

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Store]:
        """Reads that see one moment. `self.read` waits until the block is left."""
        database = self.clubs.database
        async with database.reading() as connection:
            yield Store(Sql(lambda: nullcontext(connection), database.relations, self.server))

    @asynccontextmanager
    async def write(self, *, affects_figures: bool = True) -> AsyncIterator[Store]:
        """A transaction that cannot be undone."""
        async with self.clubs.writer(self.server) as sql:
            store = Store(sql)
            await store.advance(int(affects_figures))
            yield store
            settings = await store.settings()
        self.settings = settings

    @asynccontextmanager
    async def change(
        self, actor: Actor, label: str, *, managerial: bool = False, bulk: bool = False
    ) -> AsyncIterator[Store]:
        """A transaction that can be undone. The label must name no member and no score."""
        async with (
            self.write() as store,
            self.recording(store, actor, label, managerial=managerial, bulk=bulk),
        ):
            yield store

    @asynccontextmanager
    async def recording(
        self,
        store: Store,
        actor: Actor,
        label: str,
        *,
        managerial: bool = False,
        bulk: bool = False,
    ) -> AsyncIterator[None]:
        """The part of a transaction that can be undone, after any looking up."""
        change = Change(NEW, actor.account, managerial, bulk, label, self.now())
        store.change = await store.journal.begin(change)
        yield
        await store.journal.end()

    # Deriving

    async def snapshot(self) -> Snapshot:
        """The same one for the whole request, unless the request itself writes."""
        return (await self._current()).snapshot

    async def model(self, scope: Scope = "everything") -> Model:
        """Fitted to `snapshot()`."""
        derived = await self._current()
        snapshot = derived.snapshot
        scope = snapshot.widened(scope)
        async with self.clubs.deriving(self.server):
            if scope not in derived.models:
                derived.models[scope] = await asyncio.to_thread(
                    lambda: fit(snapshot.ratings(scope), snapshot.facts)
                )
        return derived.models[scope]

    async def _current(self) -> _Derived:
        if self._derived and self._is_current(self._derived):
            return self._derived
        async with self.clubs.deriving(self.server):
            derived = self.clubs.derived.get(self.server)
            if not (derived and self._is_current(derived)):
                derived = self.clubs.derived[self.server] = await self._load()
        self._derived = derived
        return derived

    def _is_current(self, derived: _Derived) -> bool:
        return derived.revision >= self.settings.revision and derived.edition == self.catalog.stamp

    async def _load(self) -> _Derived:
        async with self.reading() as store:
            settings, members = await store.settings(), await store.members.roster()
            films, viewings = await store.films.all(), await store.viewings.table(COLUMNS)
            nights = {night.id: night for night in await store.nights.in_state("revealed")}

        def build() -> _Derived:
            edition = self.catalog.stamp
            facts = self.catalog.facts([film.imdb_id or 0 for film in films.values()], list(films))
            table = viewings_table(viewings)
            snapshot = Snapshot(settings.scale, members, films, table, facts, nights)
            return _Derived(settings.revision, edition, snapshot)

        return await asyncio.to_thread(build)
