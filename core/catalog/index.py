"""Every query that reads the catalogue's file.

Python's sqlite3 gives up the interpreter's lock at each row, and waits to get it back when another
thread is busy. So a search takes a whole batch of questions, and answers in one row of JSON.
"""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, TypeVar

from pydantic import TypeAdapter, ValidationError

from core.catalog.schema import Role
from core.domain.facts import COLUMNS, Director, Entry

T = TypeVar("T")
# A film's IMDb id, and then its `COLUMNS`.
FactRow = tuple[float | None, ...]

_ENTRY = """json_array(
    imdb_id, title, year, minutes, genres, rating, votes,
    (SELECT name FROM director WHERE number = film.director), kind
)"""
_FILM = f"json_array({_ENTRY}, original, fame)"
_FACTS = f"SELECT imdb_id, {', '.join(f'film.{column}' for column in COLUMNS)} FROM film"
_LAST_LETTER = "char(1114111)"


class Damaged(sqlite3.DatabaseError):
    """The file holds something that no build writes."""


class Edition(NamedTuple):
    format: int
    stamp: float
    source: str
    films: int


class Film(NamedTuple):
    entry: Entry
    original: str | None
    fame: int

    @property
    def titles(self) -> list[str]:
        return [self.entry.title, self.original] if self.original else [self.entry.title]


# SQLite does not notice every flipped bit: some come back as values of the wrong type.
_EDITION = TypeAdapter(Edition)
_FACT_ROWS = TypeAdapter(list[FactRow])
_ENTRIES = TypeAdapter(list[list[Entry]])
_FILMS = TypeAdapter(list[list[Film]])
_FILED_FILMS = TypeAdapter(list[list[tuple[Role, Film]]])
_KEYS = TypeAdapter(list[list[str]])
_DIRECTORS = TypeAdapter(list[list[Director]])


def connect(path: Path) -> sqlite3.Connection:
    # A catalogue is replaced whole and never edited, so it needs no locks.
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro&immutable=1", uri=True)


class Index:
    """One reader's connection. Each batch method gives an answer for each question, in order.

    Whatever is wrong with the file is raised as a `sqlite3.DatabaseError`.
    """

    def __init__(self, path: Path) -> None:
        self._db = connect(path)

    def close(self) -> None:
        self._db.close()

    def edition(self) -> Edition:
        rows = self._fetch("SELECT format, stamp, source, films FROM edition")
        with _checking_types():
            return _EDITION.validate_python(rows[0] if rows else None)

    def check(self) -> None:
        """Read the whole file, and raise if it is damaged."""
        ((verdict,),) = self._fetch("PRAGMA quick_check(1)")
        if verdict != "ok":
            raise Damaged(verdict)

    def entries(self, imdb_ids: Sequence[int]) -> dict[int, Entry]:
        found = self._each(_ENTRIES, _ENTRY, "FROM film WHERE imdb_id = asked.value", imdb_ids)
        return {entry.imdb_id: entry for entries in found for entry in entries}

    def entry(self, imdb_id: int) -> Entry | None:
        return self.entries([imdb_id]).get(imdb_id)

    def most_famous(self, limit: int) -> list[Entry]:
        (entries,) = self._each(_ENTRIES, _ENTRY, "FROM film WHERE place <= asked.value", [limit])
        return entries

    def facts(self, imdb_ids: Sequence[int]) -> list[FactRow]:
        query = f"{_FACTS} WHERE imdb_id IN (SELECT value FROM json_each(?))"
        return self._fact_rows(query, json.dumps(imdb_ids))

    def well_known(self) -> list[FactRow]:
        query = f"{_FACTS} JOIN well_known USING (place) ORDER BY votes DESC"
        return self._fact_rows(query)

    def films_by(self, director: int) -> list[FactRow]:
        query = f"""{_FACTS} JOIN credit USING (imdb_id)
            WHERE credit.director = ? AND feature AND votes ORDER BY votes DESC"""
        return self._fact_rows(query, director)

    def search_directors(self, query: str | None, limit: int) -> list[Director]:
        """The most famous, of all or of those that a query written by `holding` finds."""
        search = "director_search(asked.value)" if query else "director"
        rows = f"""FROM director WHERE place IN
            (SELECT rowid FROM {search} ORDER BY rowid LIMIT {limit:d})"""
        (directors,) = self._each(_DIRECTORS, "json_array(number, name)", rows, [query])
        return directors

    def named(self, keys: Iterable[str]) -> dict[str, list[tuple[Role, Film]]]:
        """The films filed under each key."""
        asked = list(set(keys))
        answers = self._each(
            _FILED_FILMS,
            f"json_array(role, {_FILM})",
            "FROM name JOIN film USING (place)"
            " WHERE size = length(asked.value) AND name.key = asked.value",
            asked,
        )
        return dict(zip(asked, answers, strict=True))

    def keys_like(self, shapes: Sequence[tuple[str, str, range]]) -> list[list[str]]:
        """For each (start, end, sizes), the keys of those sizes with that start or that end."""
        halves = [
            f"""SELECT name.key FROM json_each(asked.value, '$[2]') AS sizes CROSS JOIN name
                WHERE size = sizes.value AND {column} >= json_extract(asked.value, '$[{side}]')
                AND {column} < json_extract(asked.value, '$[{side}]') || {_LAST_LETTER}"""
            for side, column in enumerate(("name.key", "backwards"))
        ]
        return self._each(
            _KEYS,
            "key",
            f"FROM ({' UNION ALL '.join(halves)})",
            [(start, end[::-1], list(sizes)) for start, end, sizes in shapes],
        )

    def search(self, queries: Sequence[str], limit: int) -> list[list[Film]]:
        """The most famous films for each query, as `holding` and `starting` write them."""
        rows = f"""FROM film WHERE place IN
            (SELECT rowid FROM search(asked.value) ORDER BY rowid LIMIT {limit:d})"""
        return self._each(_FILMS, _FILM, rows, queries)

    def _fact_rows(self, query: str, *values: object) -> list[FactRow]:
        with _checking_types():
            return _FACT_ROWS.validate_python(self._fetch(query, *values))

    def _each(self, shape: TypeAdapter[T], item: str, rows: str, questions: Sequence[object]) -> T:
        """For each question, as `asked.value`, a list with `item` for each of the `rows`."""
        answer = f"SELECT json_group_array({item}) {rows}"
        batch = (
            f"SELECT '[' || ifnull(group_concat(({answer})), '') || ']' FROM json_each(?) AS asked"
        )
        ((text,),) = self._fetch(batch, json.dumps(questions))
        with _checking_types():
            return shape.validate_json(str(text))

    def _fetch(self, query: str, *values: object) -> list[tuple[object, ...]]:
        try:
            return self._db.execute(query, values).fetchall()
        except UnicodeDecodeError as error:  # from SQLite's own message, if it quotes the damage
            raise Damaged("its tables are garbled") from error


def holding(whole: Iterable[str] = (), begun: Iterable[str] = ()) -> str:
    """A query for titles with all of these words, and with words that begin so."""
    terms = [*map(_quoted, whole), *(f"{_quoted(word)}*" for word in begun)]
    return f"words: ({' '.join(terms) or _quoted('')})"


def starting(keys: Iterable[str]) -> str:
    """A query for titles that start as one of these keys does."""
    return " OR ".join(f"keys: {_quoted(key)}*" for key in keys)


def _quoted(word: str) -> str:
    return '"' + word.replace('"', '""') + '"'


@contextmanager
def _checking_types() -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise Damaged("a value has the wrong type") from error
