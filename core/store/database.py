"""Connections and transactions.

Most statements take microseconds, and a trip to aiosqlite's thread takes ten times that, and two
turns of the event loop. So only what can be slow makes the trip: long statements, waiting for a
lock, and the flush to disk.
"""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import TypeVar

import aiosqlite

from core.store import journal
from core.store.faults import explained
from core.store.sql import Execute, Row

T = TypeVar("T")

_READERS = 3  # in threads
_BUSY_SECONDS = 1.5
_BRIEF_SECONDS, _STEPS_A_CHECK = 0.008, 20_000  # SQLite takes about a millisecond for so many


class Database:
    """One writer and a few readers, which see only what has been committed."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._connections = AsyncExitStack()
        self._free: asyncio.Queue[aiosqlite.Connection] = asyncio.Queue()
        self._writing = asyncio.Lock()

    async def open(self) -> None:
        with explained():
            self._bare_writer = self._connect(_BUSY_SECONDS)
            self._writer = await self._with_thread(self._bare_writer)
            # FULL: a commit is on disk when it returns. Deleted rows are overwritten.
            await self._writer.executescript(
                "PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;"
                f"PRAGMA journal_size_limit = {2**24}; PRAGMA temp_store = MEMORY"
            )
            await journal.install(partial(_in_thread, self._writer))
            self._bare_reader = self._connections.enter_context(closing(self._connect_reader(0)))
            for _ in range(_READERS):
                self._free.put_nowait(await self._with_thread(self._connect_reader(_BUSY_SECONDS)))

    async def close(self) -> None:
        async with self._writing:
            await self._connections.aclose()

    async def read(self, statement: str, values: Mapping[str, object]) -> list[Row]:
        return await self.read_together(lambda execute: execute(statement, values))

    async def read_together(self, ask: Callable[[Execute], Awaitable[T]]) -> T:
        """Reads that see one moment. `ask` must await nothing else.

        It runs on the spot. If it proves slow, or meets a lock, it starts again with a thread.
        """
        deadline = perf_counter() + _BRIEF_SECONDS
        self._bare_reader.set_progress_handler(lambda: perf_counter() > deadline, _STEPS_A_CHECK)
        with explained():
            with suppress(sqlite3.OperationalError), self._bare_reader:
                self._bare_reader.execute("BEGIN")
                return await ask(partial(_on_the_spot, self._bare_reader))
            reader = await self._free.get()
            try:
                async with _transaction(reader, "DEFERRED"):
                    return await ask(partial(_in_thread, reader))
            finally:
                self._free.put_nowait(reader)

    @asynccontextmanager
    async def writing(self, *, brief: bool = False) -> AsyncIterator[Execute]:
        """All or nothing, and on disk once the block is left.

        A `brief` transaction touches a few rows. The caller has to say so, since interrupting a
        write would roll back all that came before it.
        """
        async with self._writing:
            with explained("Nothing was saved."):
                async with _transaction(self._writer, "IMMEDIATE"):
                    yield (
                        partial(_on_the_spot, self._bare_writer)
                        if brief
                        else partial(_in_thread, self._writer)
                    )

    async def scrub(self) -> None:
        """Empty the write-ahead log, where deleted rows linger."""
        async with self._writing:
            with explained():
                await _in_thread(self._writer, "PRAGMA wal_checkpoint(TRUNCATE)", {})

    def _connect(self, patience: float) -> sqlite3.Connection:
        return sqlite3.connect(self._path, patience, isolation_level=None, check_same_thread=False)

    def _connect_reader(self, patience: float) -> sqlite3.Connection:
        reader = self._connect(patience)
        reader.execute("PRAGMA query_only = ON")
        return reader

    async def _with_thread(self, connection: sqlite3.Connection) -> aiosqlite.Connection:
        threaded = aiosqlite.Connection(lambda: connection, iter_chunk_size=64)
        return await self._connections.enter_async_context(threaded)


@asynccontextmanager
async def _transaction(connection: aiosqlite.Connection, kind: str) -> AsyncIterator[None]:
    try:
        await _in_thread(connection, f"BEGIN {kind}", {})
        yield
        await connection.commit()
    except BaseException:
        await connection.rollback()
        raise


async def _on_the_spot(
    connection: sqlite3.Connection, statement: str, values: Mapping[str, object]
) -> list[Row]:
    return connection.execute(statement, values).fetchall()


async def _in_thread(
    connection: aiosqlite.Connection, statement: str, values: Mapping[str, object]
) -> list[Row]:
    return list(await connection.execute_fetchall(statement, values))
