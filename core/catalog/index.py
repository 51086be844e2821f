"""The catalogue's file: its tables, and every query that reads them.

Python's sqlite3 gives up the interpreter's lock at each row, and waits to get it back when another
thread is busy. So a query here takes a whole batch of questions, and answers in one row of JSON.
"""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from enum import IntEnum
from pathlib import Path
from typing import Any, NamedTuple

from core.domain.facts import Entry

FORMAT = 5

SCHEMA = """
CREATE TABLE edition (format INTEGER, stamp REAL, source TEXT, films INTEGER);

-- `place` counts from the most famous film, so the first rows of any search are the likeliest.
CREATE TABLE film (
    place INTEGER PRIMARY KEY, imdb_id INTEGER, title TEXT, year INTEGER, minutes INTEGER,
    genres INTEGER, tenths INTEGER, votes INTEGER, original TEXT, fame INTEGER, feature INTEGER
);
CREATE UNIQUE INDEX film_by_id ON film (imdb_id);

-- A typo leaves one end of a key intact, and its size nearly so: hence the two orders.
CREATE TABLE name (
    size INTEGER, key TEXT, place INTEGER, role INTEGER, backwards TEXT,
    PRIMARY KEY (size, key, place)
) WITHOUT ROWID;

-- The facts again, to be read whole: row 1 holds a record of FIGURES a film, and row 2 the titles.
CREATE TABLE packed (bytes BLOB);

CREATE VIRTUAL TABLE search USING fts5 (
    keys, words, content='', columnsize=0, detail=column, prefix='1 2 3', tokenize=ascii
);
"""
# Quicker to make once the table is full.
BACKWARDS_INDEX = "CREATE INDEX name_backwards ON name (size, backwards)"

# Field and `struct` code. 0 stands for unknown.
FIGURES = {
    "imdb_id": "I",
    "year": "H",
    "minutes": "H",
    "genres": "I",
    "tenths": "H",
    "votes": "I",
    "feature": "B",
    "title_start": "I",
    "title_end": "I",
}

_FILM = "imdb_id, title, year, minutes, genres, tenths, votes, original, fame"
_LAST_LETTER = "char(1114111)"


class Role(IntEnum):
    """What a key is to its film."""

    TITLE = 0
    # "Terminator 2" for "Terminator 2: Judgment Day", and "Dune" for "Dune: Part One".
    SHORT_TITLE = 1
    HEAD = 2
    TAIL = 3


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


class Index:
    """One reader's connection. Each batch method gives an answer for each question, in order."""

    def __init__(self, path: Path) -> None:
        # A catalogue is replaced whole and never edited, so it needs no locks.
        self._db = sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro&immutable=1", uri=True)

    def close(self) -> None:
        self._db.close()

    def edition(self) -> Edition:
        return Edition(*self._db.execute("SELECT * FROM edition").fetchone())

    def check(self) -> None:
        """Read the whole file, and raise if it is damaged."""
        (verdict,) = self._db.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise sqlite3.DatabaseError(verdict)

    def entry(self, imdb_id: int) -> Entry | None:
        (rows,) = self._each(_FILM, "FROM film WHERE imdb_id = asked.value", [imdb_id])
        return _film(*rows[0]).entry if rows else None

    def most_famous(self, limit: int) -> list[Entry]:
        (rows,) = self._each(_FILM, "FROM film WHERE place <= asked.value", [limit])
        return [_film(*row).entry for row in rows]

    def named(self, keys: Iterable[str]) -> dict[str, list[tuple[Role, Film]]]:
        """The films filed under each key."""
        asked = list(set(keys))
        answers = self._each(
            f"role, {_FILM}",
            "FROM name JOIN film USING (place)"
            " WHERE size = length(asked.value) AND name.key = asked.value",
            asked,
        )
        return {
            key: [(Role(role), _film(*film)) for role, *film in rows]
            for key, rows in zip(asked, answers, strict=True)
        }

    def keys_like(self, shapes: Sequence[tuple[str, str, range]]) -> list[list[str]]:
        """For each (start, end, sizes), the keys of those sizes with that start or that end."""
        halves = [
            f"""SELECT name.key FROM json_each(asked.value, '$[2]') AS sizes CROSS JOIN name
                WHERE size = sizes.value AND {column} >= json_extract(asked.value, '$[{side}]')
                AND {column} < json_extract(asked.value, '$[{side}]') || {_LAST_LETTER}"""
            for side, column in enumerate(("name.key", "backwards"))
        ]
        return self._answers(
            f"SELECT json_group_array(key) FROM ({' UNION ALL '.join(halves)})",
            [(start, end[::-1], list(sizes)) for start, end, sizes in shapes],
        )

    def search(self, queries: Sequence[str], limit: int) -> list[list[Film]]:
        """The most famous films for each query, as `holding` and `starting` write them."""
        answers = self._each(
            _FILM,
            f"""FROM film WHERE place IN
                (SELECT rowid FROM search(asked.value) ORDER BY rowid LIMIT {limit:d})""",
            queries,
        )
        return [[_film(*row) for row in rows] for rows in answers]

    def packed(self) -> tuple[bytes, bytes]:
        """The figures of all films, in order of id, and the titles that they point into."""
        with (
            self._db.blobopen("packed", "bytes", 1, readonly=True) as figures,
            self._db.blobopen("packed", "bytes", 2, readonly=True) as titles,
        ):
            return figures.read(), titles.read()

    def _each(self, columns: str, rows: str, questions: Sequence[object]) -> list[list[Any]]:
        return self._answers(f"SELECT json_group_array(json_array({columns})) {rows}", questions)

    def _answers(self, query: str, questions: Sequence[object]) -> list[list[Any]]:
        """Run a query, which gives a JSON list, with each question as `asked.value`."""
        if not questions:
            return []
        batch = f"SELECT '[' || group_concat(({query})) || ']' FROM json_each(?) AS asked"
        (text,) = self._db.execute(batch, [json.dumps(questions)]).fetchone()
        answers: list[list[Any]] = json.loads(text)
        return answers


def holding(whole: Iterable[str] = (), begun: Iterable[str] = ()) -> str:
    """A query for titles with all of these words, and with words that begin so."""
    terms = [*map(_quoted, whole), *(f"{_quoted(word)}*" for word in begun)]
    return f"words: ({' '.join(terms) or _quoted('')})"


def starting(keys: Iterable[str]) -> str:
    """A query for titles that start as one of these keys does."""
    return " OR ".join(f"keys: {_quoted(key)}*" for key in keys)


def _quoted(word: str) -> str:
    return '"' + word.replace('"', '""') + '"'


def _film(*row: Any) -> Film:
    *head, tenths, votes, original, fame = row
    return Film(Entry._make([*head, tenths and tenths / 10, votes]), original, fame)
