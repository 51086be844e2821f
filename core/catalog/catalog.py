"""The door to the catalogue. Whatever is wrong with the file, it answers as an empty one."""

import logging
import sqlite3
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from core.catalog.completion import complete, complete_director, find_director
from core.catalog.index import Edition, FactRow, Index
from core.catalog.matching import Match, link, match
from core.catalog.schema import FORMAT
from core.domain.clock import DAY
from core.domain.facts import COLUMNS, Director, Entry
from core.domain.titles import Named, tidy

log = logging.getLogger(__name__)
T = TypeVar("T")

REFRESH_AFTER = 7 * DAY


@dataclass
class _File:
    """What is known of the file, for as long as it stays the same."""

    signature: tuple[int, ...] | None = None
    edition: Edition | None = None
    problem: str | None = None
    # Reading these takes a third of the time that `/recommend` may take.
    well_known: pd.DataFrame | None = None

    @property
    def usable(self) -> Edition | None:
        return None if self.problem else self.edition


class Catalog:
    """Safe to share between threads.

    Each call has a connection of its own, so none waits for another, no pages stay in memory, and
    no open handle stands in the way of an update.
    """

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._file = _File()
        self._last_logged = ""

    @property
    def stamp(self) -> float | None:
        """When this edition was built, in seconds since the epoch. None if there is none to use."""
        edition = self._current().usable
        return edition.stamp if edition else None

    @property
    def source(self) -> str | None:
        """The folder or URL that it was built from, even if another version built it."""
        edition = self._current().edition
        return edition.source if edition else None

    def __len__(self) -> int:
        edition = self._current().usable
        return edition.films if edition else 0

    def needs_refresh(self, now: float) -> bool:
        """Whether to build it again from `source`: it is a week old, or cannot be used."""
        file = self._current()
        if not file.edition:
            return False
        # An edition from a clock that was years fast is not fresh for years.
        is_from_the_future = file.edition.stamp > time.time() + REFRESH_AFTER
        return bool(file.problem) or is_from_the_future or now - file.edition.stamp >= REFRESH_AFTER

    def problem(self) -> str | None:
        """What is wrong with the file, if there is one. This reads all of it."""
        self._ask(Index.check)
        return self._file.problem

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
        return self.entries([imdb_id]).get(imdb_id)

    def entries(self, imdb_ids: Iterable[int]) -> dict[int, Entry]:
        """Those that it holds, by IMDb id."""
        asked = [int(imdb_id) for imdb_id in imdb_ids]
        return self._ask(lambda index: index.entries(asked)) or {}

    def facts(self, imdb_ids: ArrayLike, labels: ArrayLike) -> pd.DataFrame:
        """A row for each of these films that it holds, under the label in the same position."""
        asked = np.asarray(imdb_ids, np.int64)
        facts = _frame(self._ask(lambda index: index.facts(asked.tolist())))
        held = np.isin(asked, facts.index)
        return facts.loc[asked[held]].set_axis(np.asarray(labels, np.int64)[held])

    def well_known(self) -> pd.DataFrame:
        """The facts of the features worth recommending, by IMDb id, the most voted first."""
        file = self._current()
        if file.well_known is None:
            file.well_known = _frame(self._ask(Index.well_known))
        return file.well_known.copy(deep=False)

    def find_director(self, text: str) -> Director | None:
        """The director of this name, or the most famous one who has it in theirs."""
        return self._ask(lambda index: find_director(index, text))

    def complete_director(self, text: str, limit: int = 25) -> list[Director]:
        """Directors for a half-typed name, by fame."""
        return self._ask(lambda index: complete_director(index, text, max(limit, 0))) or []

    def films_by(self, director: int) -> pd.DataFrame:
        """Like `well_known`, for all the features that they directed, alone or with others."""
        return _frame(self._ask(lambda index: index.films_by(int(director))))

    def close(self) -> None:
        """Drop what is cached."""
        self._file = _File()

    def _current(self) -> _File:
        signature = None
        with suppress(OSError):
            if self._path:
                stat = self._path.stat()
                signature = (stat.st_ino, stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size)
        file = self._file
        if file.signature != signature:
            file = _File(signature)
        if signature and not (file.edition or file.problem):
            edition = self._read(file, Index.edition)
            if edition and edition.format != FORMAT:
                self._give_up(file, "another version of Matinee built it")
            file.edition = edition
        self._file = file
        return file

    def _ask(self, question: Callable[[Index], T]) -> T | None:
        file = self._current()
        return self._read(file, question) if file.usable else None

    def _read(self, file: _File, question: Callable[[Index], T]) -> T | None:
        assert self._path
        try:
            with closing(Index(self._path)) as index:
                return question(index)
        except sqlite3.ProgrammingError:
            raise
        except sqlite3.DatabaseError as error:
            self._give_up(file, tidy(str(error))[:100])
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_CANTOPEN:
                # It may open next time, when the process has handles to spare.
                file.signature = None
            return None

    def _give_up(self, file: _File, reason: str) -> None:
        file.well_known = None
        file.problem = (
            f"The catalogue at {self._path} cannot be used ({reason});"
            " `matinee catalog update` builds a new one."
        )
        if file.problem != self._last_logged:
            log.warning(file.problem)
        self._last_logged = file.problem


def _frame(rows: list[FactRow] | None) -> pd.DataFrame:
    table = np.array(rows or [], float).reshape(-1, 1 + len(COLUMNS))
    imdb_ids, facts = np.nan_to_num(table[:, 0]).astype(np.int64), table[:, 1:]
    return pd.DataFrame(facts, imdb_ids, COLUMNS)
