"""Stream one of IMDb's packed files, from a folder or a web server."""

import gzip
import zlib
from collections.abc import Callable, Iterator
from http.client import HTTPException
from pathlib import Path
from typing import BinaryIO
from urllib.request import urlopen

from core.domain.errors import Fault

Progress = Callable[[str, int, int | None], None]

BLOCK_BYTES = 2**20
PATIENCE_SECONDS = 60


def locate(source: str) -> str:
    """The same source, in a form that holds in any working directory."""
    return source if _is_url(source) else str(Path(source).expanduser().absolute())


def blocks(source: str, name: str, header: bytes, progress: Progress | None) -> Iterator[bytes]:
    """The rows of a file, many at a time, each with a newline before it."""
    try:
        stream, total = _open(source, name)
        counted = _Counted(stream)
        with stream, gzip.GzipFile(fileobj=counted, mode="rb") as text:
            if text.readline(BLOCK_BYTES).split() != header.split():
                raise Fault(f"{name} from {source} does not have the columns of IMDb's file.")
            while block := text.read(BLOCK_BYTES):
                yield b"\n" + block + text.readline(BLOCK_BYTES)
                if progress:
                    progress(name, counted.done, total)
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise Fault(f"{name} from {source} is cut off or damaged.") from error
    except (OSError, HTTPException, ValueError) as error:
        reason = getattr(error, "strerror", None) or getattr(error, "reason", error)
        raise Fault(f"Could not read {name} from {source}: {reason}.") from error


class _Counted:
    """A download cannot tell its position, so count what passes."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream
        self.seek = stream.seek
        self.done = 0

    def read(self, size: int) -> bytes:
        data = self._stream.read(size)
        self.done += len(data)
        return data


def _open(source: str, name: str) -> tuple[BinaryIO, int | None]:
    if _is_url(source):
        response = urlopen(f"{source.rstrip('/')}/{name}", timeout=PATIENCE_SECONDS)
        return response, response.length
    path = Path(source, name)
    return path.open("rb"), path.stat().st_size


def _is_url(source: str) -> bool:
    return source.lower().startswith(("http://", "https://"))
