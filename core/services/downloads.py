"""Fetch a big file to disk, for a process that has nothing else to do meanwhile."""

import asyncio
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http import HTTPStatus
from pathlib import Path
from typing import BinaryIO

from yarl import URL

from core.services.http import FetchError, Http

# Told a file's name, how many of its bytes have come, and how many it has if the server says.
Progress = Callable[[str, int, int | None], None]

_MAX_BYTES = 2 * 10**9
_SECONDS = 3 * 3600
# Amazon's storage, which many mirrors use, answers 403 for a file that it lacks.
_ABSENT = (HTTPStatus.NOT_FOUND, HTTPStatus.FORBIDDEN)


@contextmanager
def downloaded(url: str, folder: Path, progress: Progress | None = None) -> Iterator[BinaryIO]:
    """The file, open for reading. It has no name in `folder`, so not even a kill leaves it there.

    Raises FileNotFoundError if the server has no such file.
    """
    with tempfile.TemporaryFile(dir=folder) as file:
        try:
            asyncio.run(_save(URL(url), file, progress))
        except ValueError as error:
            raise FetchError("That is not a web address.") from error
        except FetchError as error:
            if error.status in _ABSENT:
                raise FileNotFoundError(url) from error
            raise
        file.seek(0)
        yield file


async def _save(url: URL, file: BinaryIO, progress: Progress | None) -> None:
    async with (
        Http([str(url), str(url.with_scheme("https"))]) as http,
        http.stream(str(url), max_bytes=_MAX_BYTES, seconds=_SECONDS) as download,
    ):
        async for chunk in download.chunks:
            file.write(chunk)
            if progress:
                progress(url.name, file.tell(), download.size)
