"""Connections and transactions."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import date
from pathlib import Path

import aiosqlite

from core.domain.errors import Fault
from core.store import jobs, recording
from core.store.faults import explained
from core.store.relations import Relations

_BUSY_SECONDS = 1.5

# A commit is on disk when it returns, on macOS too, and deleted rows are overwritten.
_WRITER_SETTINGS = f"""
    PRAGMA foreign_keys = ON;
    PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON;
    PRAGMA secure_delete = ON;
    PRAGMA journal_size_limit = {2**24};
    PRAGMA temp_store = MEMORY;
"""

sqlite3.register_adapter(date, date.isoformat)


class Database:
    """One connection that writes, and one that reads what has been committed."""

    relations: Relations

    def __init__(self, path: Path) -> None:
        self._path = path
        self._connections = AsyncExitStack()
        self._write_lock, self._read_lock = asyncio.Lock(), asyncio.Lock()
        self.after_commit: Callable[[], None] = lambda: None  # it may have called for a job

    async def open(self) -> None:
        with explained():
            self._writer, self._reader = await self._connect(), await self._connect()
            await self._reader.execute("PRAGMA query_only = ON")
            await self._writer.executescript(_WRITER_SETTINGS)
            self.relations = await Relations.read(self._writer)
            await self._writer.executescript(
                recording.triggers(self.relations) + jobs.night_triggers(self.relations)
            )

    async def close(self) -> None:
        async with self._write_lock:
            await self._connections.aclose()

    @asynccontextmanager
    async def reader(self) -> AsyncIterator[aiosqlite.Connection]:
        """For a single statement."""
        async with self._read_lock:
            with explained():
                yield self._reader

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[aiosqlite.Connection]:
        """For statements that must see one moment. All other reads wait meanwhile."""
        async with self.reader() as reader, _transaction(reader, "DEFERRED"):
            yield reader

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[aiosqlite.Connection]:
        """All or nothing, and on disk once the block is left."""
        async with self._write_lock:
            with explained("Nothing was saved."):
                async with _transaction(self._writer, "IMMEDIATE"):
                    yield self._writer
        self.after_commit()

    async def scrub(self) -> None:
        """Rewrite the file and empty its log, because both keep stale copies of deleted rows."""
        async with self._write_lock:
            with explained():
                await self._empty_log()  # or each failed try would add the whole file to it
                await self._writer.execute_fetchall("VACUUM")
                await self._empty_log()

    async def _empty_log(self) -> None:
        [(blocked, *_)] = await self._writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
        if blocked:
            raise Fault(
                "Another program is reading the database, so its log cannot be cleared yet."
            )

    async def _connect(self) -> aiosqlite.Connection:
        connecting = aiosqlite.connect(self._path, timeout=_BUSY_SECONDS, isolation_level=None)
        return await self._connections.enter_async_context(connecting)


@asynccontextmanager
async def _transaction(connection: aiosqlite.Connection, kind: str) -> AsyncIterator[None]:
    try:
        await connection.execute_fetchall(f"BEGIN {kind}")
        yield
        await connection.commit()
    except BaseException:
        await connection.rollback()
        raise
