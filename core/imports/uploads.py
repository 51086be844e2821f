"""Reading uploads away from the event loop."""

import asyncio
import gc
import hashlib
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager

from core import files
from core.catalog import Catalog
from core.domain.records import Film
from core.files.contents import Contents
from core.imports.matching import identify

_AT_ONCE = 2  # each reader is a process
_KEPT_RATINGS = 30_000
_PUT_OFF = 1000  # lesser collections


class Uploads:
    """Keeps the last reading, because every button of a preview needs it again."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._turns = asyncio.Semaphore(_AT_ONCE)
        self._last: dict[object, tuple[Contents, list[Film]]] = {}

    async def read(
        self, name: str, data: bytes, choices: Mapping[str, str]
    ) -> tuple[Contents, list[Film]]:
        key = name, hashlib.sha256(data).digest(), frozenset(choices.items()), self._catalog.stamp
        if key in self._last:
            return self._last[key]
        async with self._turns:
            contents = await files.read_apart(data, name, choices)
            reading = contents, await asyncio.to_thread(identify, contents.films, self._catalog)
        self._last = {key: reading} if len(contents.ratings) <= _KEPT_RATINGS else {}
        return reading


@asynccontextmanager
async def without_full_collections() -> AsyncIterator[None]:
    """One would stall every thread to look through a large file's rows, which are soon gone."""

    def put_off(by: int) -> None:
        young, middle, full = gc.get_threshold()
        gc.set_threshold(young, middle, full + by)

    put_off(_PUT_OFF)
    try:
        yield
    finally:
        put_off(-_PUT_OFF)
