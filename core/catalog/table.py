"""Every film's facts as packed arrays, about 50 bytes a film, for answers in bulk."""

from functools import cached_property
from zlib import crc32

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from core.analysis.model.arrays import places
from core.catalog.index import FIGURES
from core.catalog.spelling import series_key
from core.domain.facts import COLUMNS, GENRES, Entry

WELL_KNOWN_FILMS, WELL_KNOWN_A_GENRE = 3000, 150

_RECORD = np.dtype([(name, f"<{code}") for name, code in FIGURES.items()])
_COLUMNS = pd.Index(COLUMNS)


class Table:
    def __init__(self, figures: bytes = b"", titles: bytes = b"") -> None:
        self._records = np.frombuffer(figures, _RECORD)
        self._ids = self._records["imdb_id"].astype(np.int64)
        self._titles = titles
        self._series = np.zeros(len(self._ids), np.uint32)  # 0 until first asked for

    def entry(self, imdb_id: int) -> Entry | None:
        place = places(self._ids, [imdb_id])
        if place == len(self._ids):
            return None
        _, year, minutes, genres, tenths, votes, *_ = self._records[place].item()
        (title,) = self._titles_at(place)
        return Entry(
            imdb_id, title, year or None, minutes or None, genres, tenths / 10 or None, votes
        )

    def facts(self, imdb_ids: ArrayLike, labels: ArrayLike) -> pd.DataFrame:
        found = places(self._ids, imdb_ids)
        held = found < len(self._ids)
        return self._frame(found[held], np.asarray(labels, np.int64)[held])

    @cached_property
    def well_known(self) -> pd.DataFrame:
        records = self._records
        features = np.flatnonzero((records["feature"] > 0) & (records["tenths"] > 0))
        ranked = features[np.argsort(-records["votes"][features].astype(np.int64), kind="stable")]
        genres = records["genres"][ranked]
        chosen = np.arange(len(ranked)) < WELL_KNOWN_FILMS
        for bit in range(len(GENRES)):
            chosen[np.flatnonzero(genres >> bit & 1)[:WELL_KNOWN_A_GENRE]] = True
        found = ranked[chosen]
        return self._frame(found, self._ids[found])

    def _frame(self, found: NDArray[np.intp], labels: NDArray[np.int64]) -> pd.DataFrame:
        rows, new = self._records[found], found[self._series[found] == 0]
        self._series[new] = [crc32(series_key(title).encode()) for title in self._titles_at(new)]
        year, minutes, tenths = (
            np.where(rows[name], rows[name], np.nan) for name in ("year", "minutes", "tenths")
        )
        facts = [self._series[found], year, minutes, rows["genres"], tenths / 10, rows["votes"]]
        return pd.DataFrame(np.stack(facts).T, pd.Index(labels, copy=False), _COLUMNS, copy=False)

    def _titles_at(self, found: NDArray[np.intp]) -> list[str]:
        spans = self._records[found][["title_start", "title_end"]].tolist()
        return [self._titles[start:end].decode(errors="replace") for start, end in spans]
