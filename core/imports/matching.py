"""Which of a server's films each of a file's films is."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import count

from core.catalog import Catalog
from core.domain.records import Film, Spelling
from core.domain.titles import Named, name_key, title_key
from core.files.contents import Contents, FilmRow


def identify(rows: Sequence[FilmRow], catalog: Catalog) -> list[Film]:
    """Each row as a film of its own, linked to the catalogue where that is sure.

    They get negative ids. Two films of one title and year are never linked by that title.
    """
    names = [(name_key(row.title), row.year) for row in rows]
    alike, twins = Counter(names), defaultdict[object, "count[int]"](count)
    unknown = [i for i, row in enumerate(rows) if not row.imdb_id and alike[names[i]] == 1]
    entries = dict(zip(unknown, catalog.link([Named(*rows[i][:2]) for i in unknown]), strict=True))
    films = []
    for i, row in enumerate(rows):
        film = Film(-2 - i, row.title, row.year, row.imdb_id, next(twins[names[i]]))
        if entry := entries.get(i):
            title = entry.title if name_key(entry.title) == names[i][0] else row.title
            film = film._replace(title=title, year=row.year or entry.year, imdb_id=entry.imdb_id)
        films.append(film)
    return films


class Matcher:
    """Two rows that one member rated are two films, unless a manager has merged them."""

    def __init__(
        self,
        contents: Contents,
        identified: Sequence[Film],
        films: Mapping[int, Film],
        spellings: Iterable[Spelling],
        join_undated: bool,
    ) -> None:
        self._rows, self._identified, self._films = contents.films, identified, films
        self._join_undated = join_undated
        self._keys = [title_key(row.title) for row in self._rows]
        self._rows_with = Counter(self._keys)
        self._spelt: dict[str, list[Spelling]] = defaultdict(list)
        for spelling in spellings:
            self._spelt[spelling.key].append(spelling)
        self._linked = {film.imdb_id: film for film in films.values() if film.imdb_id}
        self._raters: list[set[int]] = [set() for _ in self._rows]
        for rating in contents.viewings:
            self._raters[rating.film].add(rating.member)
        self._claimed: dict[int, set[int]] = defaultdict(set)
        self.joined: list[int] = []  # rows taken for a film of the same title that has no year

    def match(self) -> list[Film]:
        """For each row the server's film, or a new one with a negative id."""
        found: dict[int, Film] = {}
        # Rows that say most about their film choose first.
        order = sorted(
            range(len(self._rows)),
            key=lambda i: (not self._rows[i].imdb_id, not self._rows[i].year),
        )
        for step in (self._remembered, self._recognised):
            for i in order:
                if i not in found and (film := step(i)):
                    found[i] = film
                    self._claimed[film.id] |= self._raters[i]
        return [found[i] for i in range(len(self._rows))]

    def _remembered(self, i: int) -> Film | None:
        row = self._rows[i]
        films = [
            self._films[known.film]
            for known in self._spelt.get(self._keys[i], ())
            if (known.year, known.twin) == (row.year, self._identified[i].twin)
            and _agree(known.imdb_id, row.imdb_id)
            and name_key(known.title) == name_key(row.title)
        ]
        return self._free(i, films) or next(iter(films), None)

    def _recognised(self, i: int) -> Film:
        row, new = self._rows[i], self._identified[i]
        namesakes = list(
            {s.film: self._films[s.film] for s in self._spelt.get(self._keys[i], ())}.values()
        )
        possible = [
            film for film in namesakes if _agree(film.imdb_id, new.imdb_id) and not new.twin
        ]
        linked = [self._linked[new.imdb_id]] if new.imdb_id in self._linked else []
        if not (row.year or row.imdb_id):
            # As when typed: a bare title means the server's own film before the catalogue's.
            literal = [film for film in namesakes if name_key(film.title) == name_key(row.title)]
            candidates = [film for film in linked if film in literal] + literal + linked + possible
        else:
            candidates = linked + [film for film in possible if film.year == row.year]
        if film := self._free(i, candidates):
            return film
        undated = [film for film in possible if film.year is None]
        if self._rows_with[self._keys[i]] == 1 and (film := self._free(i, undated)):
            self.joined.append(i)
            if self._join_undated:
                return film
        if linked:
            return Film(new.id, row.title, row.year, None, new.twin)
        if new.imdb_id:
            self._linked[new.imdb_id] = new
        return new

    def _free(self, i: int, films: Iterable[Film]) -> Film | None:
        return next((f for f in films if self._claimed[f.id].isdisjoint(self._raters[i])), None)


def _agree(one: int | None, other: int | None) -> bool:
    return None in (one, other) or one == other
