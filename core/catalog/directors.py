"""Add directors to a catalogue that is being built."""

import sqlite3
from contextlib import closing
from pathlib import Path

from core.catalog import imdb
from core.catalog.index import connect
from core.catalog.source import Missing, Source
from core.domain.clock import DAY
from core.domain.facts import Kind
from core.domain.titles import words

# Their files are larger than the other two together, and change little.
REFRESH_AFTER = 30 * DAY

_RANK = """
INSERT INTO director (number, name)
SELECT number, name FROM person JOIN credit ON credit.director = number JOIN film USING (imdb_id)
GROUP BY number ORDER BY sum(fame) DESC, number
"""
_MARK_FILMS = """
UPDATE film SET director = credit.director FROM credit JOIN person ON number = credit.director
WHERE credit.imdb_id = film.imdb_id AND billing = 0
"""


def add_directors(db: sqlite3.Connection, source: Source, previous: Path, now: float) -> None:
    """From the source, or from the previous edition if that saves a download or is all there is."""
    db.execute("CREATE TEMP TABLE person (number INTEGER PRIMARY KEY, name)")
    last_read = _last_read(previous, source)
    if last_read and source.is_remote and 0 <= now - last_read < REFRESH_AFTER:
        _copy(db, previous)
    else:
        try:
            _read(db, source, now)
        except Missing:
            db.execute("DELETE FROM credit")
            if last_read:
                _copy(db, previous)
    db.execute(_RANK)
    db.execute(_MARK_FILMS)
    directors = db.execute("SELECT place, name FROM director")
    db.executemany(
        "INSERT INTO director_search (rowid, words) VALUES (?, ?)",
        ((place, " ".join(words(name))) for place, name in directors),
    )


def _read(db: sqlite3.Connection, source: Source, now: float) -> None:
    # A series lists the director of every episode.
    films = db.execute("SELECT imdb_id FROM film WHERE kind != ?", [Kind.SERIES])
    credits = imdb.credits(source, (imdb_id for (imdb_id,) in films))
    db.executemany("INSERT OR IGNORE INTO credit VALUES (?, ?, ?)", credits)
    directors = db.execute("SELECT DISTINCT director FROM credit")
    names = imdb.names(source, (number for (number,) in directors))
    db.executemany("REPLACE INTO person VALUES (?, ?)", names)
    db.execute("INSERT INTO directors_read VALUES (?)", [now])


def _last_read(previous: Path, source: Source) -> float | None:
    """When the previous edition read its directors, if it is sound and from this source."""
    try:
        with closing(connect(previous)) as old:
            if old.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                return None
            found = old.execute(
                "SELECT directors_read.stamp FROM directors_read, edition WHERE source = ?",
                [source.location],
            ).fetchone()
    except sqlite3.DatabaseError:
        return None
    return float(found[0]) if found else None


def _copy(db: sqlite3.Connection, previous: Path) -> None:
    with closing(connect(previous)) as old:
        db.executemany("INSERT INTO credit VALUES (?, ?, ?)", old.execute("SELECT * FROM credit"))
        db.executemany(
            "INSERT INTO person VALUES (?, ?)", old.execute("SELECT number, name FROM director")
        )
        db.executemany(
            "INSERT INTO directors_read VALUES (?)", old.execute("SELECT stamp FROM directors_read")
        )
