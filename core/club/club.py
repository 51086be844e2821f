"""One server's ratings and fitted model: the door that commands use."""

import time
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from contextlib import asynccontextmanager
from datetime import UTC, date, datetime
from typing import Self, TypeVar

import pandas as pd

from core.analysis.fitted import Fitted
from core.analysis.snapshot import Snapshot, Version, ratings_table
from core.catalog import Catalog
from core.club.cache import Cache
from core.club.workers import Workers
from core.domain.errors import Refusal
from core.domain.records import Census, Change, Film
from core.imports.uploads import Uploads
from core.store import backups
from core.store.database import Database
from core.store.folder import DataFolder
from core.store.schema import migrate
from core.store.store import ServerSettings, Tables

T = TypeVar("T")

UNDO_DAYS = 30
DAY = 86_400
_MB = 10**6


class Clubs:
    """What all servers share: the database, the catalogue, the caches and the clock."""

    def __init__(
        self, folder: DataFolder, catalog: Catalog, clock: Callable[[], float] = time.time
    ) -> None:
        self.folder, self.catalog, self.clock = folder, catalog, clock
        self.database = Database(folder.database)
        self.snapshots = Cache[Snapshot](small=6 * _MB, large=38 * _MB)
        self.models = Cache[Fitted](small=40 * _MB, large=15 * _MB)
        self.unforecast: set[tuple[int, int]] = set()  # (member, film); no two servers share an id
        self.workers = Workers()
        self.uploads = Uploads(catalog)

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
        await self.workers.close()
        await self.database.close()
        self.catalog.close()

    async def club(self, server: int) -> "Club":
        return Club(self, server, await Tables(self.database.read, server).standing())

    async def drop_derived(self, server: int) -> None:
        await self.snapshots.drop(server)
        await self.models.drop(server)


class Club:
    """Made for one request. It shows every change confirmed before then, and its own."""

    def __init__(self, clubs: Clubs, server: int, standing: ServerSettings) -> None:
        self.clubs, self.server, self._standing = clubs, server, standing
        self.catalog = clubs.catalog
        self.read = Tables(clubs.database.read, server)
        self._snapshot: Snapshot | None = None  # a busy cache may let go of it meanwhile

    @property
    def scale(self) -> float:
        return self._standing.scale

    def now(self) -> float:
        return self.clubs.clock()

    def today(self) -> date:
        return datetime.fromtimestamp(self.now(), UTC).date()

    def facts(self, film: Film) -> pd.DataFrame:
        return self.catalog.facts([film.imdb_id or 0], [film.id])

    async def read_together(self, ask: Callable[[Tables], Awaitable[T]]) -> T:
        """Reads that see one moment. `ask` must await nothing else, and may be run twice."""
        return await self.clubs.database.read_together(
            lambda execute: ask(Tables(execute, self.server))
        )

    # Writing

    @asynccontextmanager
    async def write(
        self, *, affects_figures: bool = True, brief: bool = False
    ) -> AsyncIterator[Tables]:
        """A transaction that cannot be undone. A `brief` one touches only a few rows."""
        async with self.clubs.database.writing(brief=brief) as execute:
            tables = Tables(execute, self.server)
            await tables.advance(int(affects_figures))
            yield tables
            standing = await tables.standing()
        self._standing = standing

    @asynccontextmanager
    async def change(
        self,
        account: int,
        label: str,
        *,
        managerial: bool = False,
        instead_of: int | None = None,
        brief: bool = False,
    ) -> AsyncIterator[Tables]:
        """A transaction that can be undone. The label must name no member and no score."""
        async with self.write(brief=brief and instead_of is None) as tables:
            if instead_of is not None:
                await self._undo(tables, instead_of, account, manager=False)
            tables.change = await tables.journal.begin(account, label, managerial, self.now())
            yield tables
            await tables.journal.end()

    async def undo(self, change: int, account: int, manager: bool) -> tuple[Change, int]:
        """Say what was undone, and how many of its ratings were left to later edits."""
        async with self.write() as tables:
            return await self._undo(tables, change, account, manager)

    async def _undo(
        self, tables: Tables, id: int, account: int, manager: bool
    ) -> tuple[Change, int]:
        change = await tables.journal.get(id)
        if change is None or self.now() - change.made_at > UNDO_DAYS * DAY:
            raise Refusal(f"That has been undone already, or is over {UNDO_DAYS} days old.")
        if not (manager if change.managerial else change.account == account):
            raise Refusal("That is not yours to undo.")
        restored, edited = await tables.journal.undo(id)
        if not restored:
            raise Refusal("That has been changed again since, so I left it as it is.")
        await tables.settle()
        return change, edited

    async def forget(self, account: int) -> None:
        """Final. It is noted outside the database first, so that no restore brings them back."""
        async with self.write() as tables:
            tokens = await tables.erasure.tokens(account)
            await self.compute(lambda: backups.note_forgotten(self.clubs.folder, tokens))
            await tables.erasure.forget(tokens, account)
        await self.clubs.drop_derived(self.server)
        self.clubs.workers.start(self.clubs.database.scrub())

    # Deriving

    async def compute(self, job: Callable[[], T], size: int = 0, *, brief: bool = False) -> T:
        """`size` is how much the job works through, as `Census.size` counts."""
        return await self.clubs.workers.run(job, size, brief)

    async def snapshot(self) -> Snapshot:
        snapshots = self.clubs.snapshots
        async with snapshots.turn(self.server):
            last = snapshots.get(self.server) or self._snapshot
            if not (last and self._is_current(last.version)):
                last = snapshots.keep(self.server, await self._load())
            self._snapshot = last
            return last

    async def fitted(self) -> Fitted:
        """The model of all current ratings."""
        async with self.clubs.models.turn(self.server):
            last = self.last_fitted()
            if last and last.whole and self._is_current(last.version):
                return last
            return await self._fit(())

    def last_fitted(self) -> Fitted | None:
        """The last model finished, however old. Never waits."""
        return self.clubs.models.get(self.server)

    async def fitted_without(self, member: int, film: int) -> Fitted:
        """A model that never saw this rating. Ratings that wait together share one fit."""
        waiting = self.clubs.unforecast
        waiting.add((member, film))
        try:
            async with self.clubs.models.turn(self.server):
                last = self.last_fitted()
                if last and not last.saw(member, film):
                    return last
                return await self._fit({(member, film), *waiting})
        finally:
            waiting.discard((member, film))

    def _is_current(self, version: Version) -> bool:
        revision, edition = version
        return revision >= self._standing.revision and edition == self.catalog.stamp

    async def _fit(self, hidden: Collection[tuple[int, int]]) -> Fitted:
        snapshot = await self.snapshot()
        fitted = await self.compute(lambda: Fitted.to(snapshot, hidden), snapshot.size, brief=True)
        return self.clubs.models.keep(self.server, fitted)

    async def _load(self) -> Snapshot:
        (scale, revision), members, films, columns = await self.read_together(Tables.contents)

        def build() -> Snapshot:
            version = revision, self.catalog.stamp
            facts = self.catalog.facts(films.imdb_ids, films.ids)
            return Snapshot(scale, members, films, ratings_table(columns), facts, version)

        census = Census(columns["film"].count(","), len(films), len(members))
        return await self.compute(build, census.size, brief=True)
