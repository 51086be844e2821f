"""Where IMDb's packed files are: a folder, or a web server."""

import gzip
import os
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import BinaryIO, NamedTuple

from core.domain.errors import Fault

# Told a file's name, how many of its bytes are read, and how many it has.
Progress = Callable[[str, int, int], None]
# Opens the file at a URL. Raises FileNotFoundError if there is none, and Fault for other failures.
Fetch = Callable[[str], AbstractContextManager[BinaryIO]]

BLOCK_BYTES = 2**20


class File(NamedTuple):
    name: str
    columns: str


class Missing(Fault):
    """The source does not have the file."""


class Source:
    def __init__(self, location: str, progress: Progress | None, fetch: Fetch | None) -> None:
        self.is_remote = location.lower().startswith(("http://", "https://"))
        # A folder is kept in a form that holds in any working directory.
        self.location = location if self.is_remote else str(Path(location).expanduser().absolute())
        self._fetch = fetch
        self._progress = progress

    def blocks(self, file: File) -> Iterator[bytes]:
        """The rows of a file, many at a time, each with a newline before it."""
        which = f"{file.name} from {self.location}"
        try:
            with self._open(file) as packed, gzip.GzipFile(fileobj=packed, mode="rb") as text:
                size = os.fstat(packed.fileno()).st_size
                if text.readline(BLOCK_BYTES).split() != file.columns.encode().split():
                    raise Fault("It does not have the columns of IMDb's file.")
                while block := text.read(BLOCK_BYTES):
                    yield b"\n" + block + text.readline(BLOCK_BYTES)
                    if self._progress:
                        self._progress(file.name, packed.tell(), size)
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            raise Fault(f"{which} is cut off or damaged.") from error
        except FileNotFoundError as error:
            raise Missing(f"Could not read {which}: it was not found.") from error
        except OSError as error:
            raise Fault(f"Could not read {which}: {error.strerror or error}.") from error
        except Fault as error:
            raise Fault(f"Could not read {which}. {error}") from error

    def _open(self, file: File) -> AbstractContextManager[BinaryIO]:
        if not self.is_remote:
            return Path(self.location, file.name).open("rb")
        assert self._fetch, "a URL needs `fetch`"
        return self._fetch(f"{self.location.rstrip('/')}/{file.name}")
