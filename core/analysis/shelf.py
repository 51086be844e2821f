"""A server's films, packed. Thousands load at once, since each is unpacked only when asked for."""

import json
from collections.abc import Iterable, Iterator, Mapping

import numpy as np

from core.domain.records import Film


class Shelf(Mapping[int, Film]):
    """By id. `ids` are sorted, and `imdb_ids` has the same order and 0 for no link."""

    def __init__(self, ids: Iterable[int], imdb_ids: Iterable[int], lines: bytes) -> None:
        """`lines` has the fields of each film as a line of JSON."""
        unsorted = np.fromiter(ids, np.int64)
        order = unsorted.argsort()
        ends = np.flatnonzero(np.frombuffer(lines, np.uint8) == ord("\n"))
        self.ids, self.imdb_ids = unsorted[order], np.fromiter(imdb_ids, np.int64)[order]
        self._lines, self._starts = lines, np.append(0, ends + 1)[order]

    @classmethod
    def of(cls, films: Iterable[Film]) -> "Shelf":
        films = list(films)
        lines = "".join(json.dumps(film) + "\n" for film in films).encode()
        return cls((film.id for film in films), (film.imdb_id or 0 for film in films), lines)

    def __getitem__(self, id: int) -> Film:
        place = self.ids.searchsorted(id)
        if place == len(self.ids) or self.ids[place] != id:
            raise KeyError(id)
        start = self._starts[place]
        return Film._make(json.loads(self._lines[start : self._lines.index(b"\n", start)].decode()))

    def __iter__(self) -> Iterator[int]:
        yield from self.ids.tolist()

    def __len__(self) -> int:
        return len(self.ids)
