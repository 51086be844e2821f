"""The door to the catalogue. Whatever is wrong with the file, it answers as an empty one."""

import logging
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from core.catalog.completion import complete
from core.catalog.index import FORMAT, Edition, Index
from core.catalog.matching import Match, link, match
from core.domain.facts import Entry
from core.domain.titles import Named, tidy

if TYPE_CHECKING:
    import pandas as pd
    from numpy.typing import ArrayLike

    from core.catalog.table import Table

log = logging.getLogger(__name__)
T = TypeVar("T")

# SQLite does not notice every flipped bit: some come back as values of the wrong kind.
_DAMAGE = (sqlite3.Error, ValueError, TypeError, AttributeError)


@dataclass
class _File:
    """What is known of the file, for as long as it stays the same."""

    signature: tuple[int, ...] | None = None
    edition: Edition | None = None
    problem: str | None = None
    damaged: bool = False
    table: "Table | None" = None


class Catalog:
    """Safe to share between threads.

    Each call has a connection of its own, so none waits for another, no pages stay in memory, and
    no open handle stands in the way of an update. `entry`, `facts` and `well_known` use
    a packed table, which is loaded once.
    """

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._file = _File()

    @property
    def stamp(self) -> float | None:
        """When this edition was built, in seconds since the epoch."""
        edition = self._current().edition
        return edition.stamp if edition else None

    @property
    def source(self) -> str | None:
        """The folder or URL that it was built from."""
        edition = self._current().edition
        return edition.source if edition else None

    @property
    def is_warm(self) -> bool:
        """Whether `well_known` is at hand. For a new edition it takes a tenth of a second."""
        file = self._current()
        return not file.edition or bool(file.table and "well_known" in vars(file.table))

    def __len__(self) -> int:
        edition = self._current().edition
        return edition.films if edition else 0

    def problem(self) -> str | None:
        """What is wrong with the file, if there is one. This reads all of it."""
        self._ask(Index.check)
        file = self._current()
        return None if file.edition else file.problem

    def match(self, text: str) -> Match:
        """The films that a title, with or without a year, or an IMDb id or link may mean."""
        return self._ask(lambda index: match(index, text)) or Match([], False, False)

    def complete(self, text: str, limit: int = 25) -> list[Entry]:
        """Films for a half-typed title, by fit and fame."""
        return self._ask(lambda index: complete(index, text, max(limit, 0))) or []

    def link(self, films: Sequence[Named]) -> list[Entry | None]:
        """For each film, its entry if the match is sure."""
        return self._ask(lambda index: list(link(index, films))) or [None] * len(films)

    def entry(self, imdb_id: int) -> Entry | None:
        return self._table().entry(imdb_id)

    def facts(self, imdb_ids: "ArrayLike", labels: "ArrayLike") -> "pd.DataFrame":
        """A row for each of these films that it holds, under the label in the same position."""
        return self._table().facts(imdb_ids, labels)

    def well_known(self) -> "pd.DataFrame":
        """The facts of the most-voted features, of all and of each genre, by IMDb id."""
        return self._table().well_known.copy(deep=False)

    def close(self) -> None:
        """Drop what is cached."""
        self._file = _File()

    def _table(self) -> "Table":
        from core.catalog.table import Table

        file = self._current()
        if file.edition and not file.table:
            file.table = self._read(file, lambda index: Table(*index.packed()))
        return file.table or Table()

    def _current(self) -> _File:
        signature = None
        with suppress(OSError):
            if self._path:
                stat = self._path.stat()
                signature = (stat.st_ino, stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size)
        file = self._file
        if file.signature != signature:
            file = _File(signature)
        if signature and not (file.edition or file.damaged):
            file.edition = self._read(file, _edition)
        self._file = file
        return file

    def _ask(self, question: Callable[[Index], T]) -> T | None:
        file = self._current()
        return self._read(file, question) if file.edition else None

    def _read(self, file: _File, question: Callable[[Index], T]) -> T | None:
        assert self._path
        try:
            with closing(Index(self._path)) as index:
                return question(index)
        except _DAMAGE as error:
            # A file that will not open may do so later, when the process has handles to spare.
            file.damaged = getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_CANTOPEN
            file.edition = file.table = None
            if not file.problem:
                file.problem = (
                    f"The catalogue at {self._path} cannot be used ({tidy(str(error))[:100]});"
                    " `matinee catalog update` builds a new one."
                )
                log.warning(file.problem)
            return None


def _edition(index: Index) -> Edition:
    edition = index.edition()
    if edition.format != FORMAT:
        raise ValueError("another version of Matinee built it")
    return edition
