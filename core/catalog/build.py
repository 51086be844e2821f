"""Build the catalogue beside the old one, and swap it in once it is whole."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from struct import Struct

from filelock import FileLock, Timeout

from core.catalog import imdb
from core.catalog.index import BACKWARDS_INDEX, FIGURES, FORMAT, SCHEMA, Role
from core.catalog.source import Progress, locate
from core.catalog.spelling import (
    halves,
    initials,
    is_numbered,
    keys,
    plain_words,
    without_first_part,
    without_owner,
    written_words,
)
from core.domain.errors import Fault

DEFAULT_SOURCE = "https://datasets.imdbws.com/"

ENOUGH_VOTES = 100
KNOWN_BY_INITIALS = 50_000
_BATCH = 5000

_STAGING = """
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
PRAGMA cache_size = -30000;
CREATE TEMP TABLE rating (imdb_id INTEGER PRIMARY KEY, tenths, votes);
CREATE TEMP TABLE title (imdb_id INTEGER PRIMARY KEY, kind, title, original, year, minutes, genres);
"""

# Fame is how likely a club is to mean this film: more so if it is new, less if it is no feature.
_RANK = """
INSERT INTO film (imdb_id, title, year, minutes, genres, tenths, votes, original, fame, feature)
SELECT imdb_id, title, year, minutes, genres, tenths, ifnull(votes, 0), original,
    (ifnull(votes, 0) + 10) * iif(year >= :since, 3, 1) / iif(kind = 'movie', 1, 3) AS fame,
    kind = 'movie'
FROM title LEFT JOIN rating USING (imdb_id)
WHERE votes OR kind = 'movie'
ORDER BY fame DESC, imdb_id
"""


def build(source: str, target: Path, progress: Progress | None = None) -> int:
    """Replace `target` with a catalogue of the files at `source`, and count its films."""
    # One name for every draft, so that a run clears away what a killed one left.
    draft, lock = Path(f"{target}.part"), Path(f"{target}.lock")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(lock, blocking=False):
            try:
                draft.unlink(missing_ok=True)
                films = _write(draft, locate(source), progress)
                draft.replace(target)
            finally:
                draft.unlink(missing_ok=True)
                # Safe while it is held: filelock will not take a file that has been unlinked.
                with suppress(OSError):
                    lock.unlink()
    except Timeout as error:
        raise Fault("The catalogue is already being updated.") from error
    except (OSError, sqlite3.Error) as error:
        reason = getattr(error, "strerror", None) or error
        raise Fault(f"Could not write the catalogue to {target}: {reason}.") from error
    return films


def _write(draft: Path, source: str, progress: Progress | None) -> int:
    now = datetime.now(UTC)
    with closing(sqlite3.connect(draft)) as db, db:
        db.executescript(_STAGING + SCHEMA)
        films = _add_films(db, source, now.year - 1, progress)
        _add_names(db)
        _add_packed(db)
        db.execute(
            "INSERT INTO edition VALUES (?, ?, ?, ?)", (FORMAT, now.timestamp(), source, films)
        )
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
    return films


def _add_films(db: sqlite3.Connection, source: str, since: int, progress: Progress | None) -> int:
    known: set[int] = set()
    for batch in imdb.ratings(source, progress):
        db.executemany("REPLACE INTO rating VALUES (?, ?, ?)", batch)
        known.update(imdb_id for imdb_id, _, votes in batch if votes >= ENOUGH_VOTES)
    titles = imdb.titles(source, known, since, progress)
    db.executemany("REPLACE INTO title VALUES (?, ?, ?, ?, ?, ?, ?)", titles)
    films = db.execute(_RANK, {"since": since}).rowcount
    if not (films and known):
        raise Fault(f"The files from {source} hold no rated films.")
    return films


def _add_names(db: sqlite3.Connection) -> None:
    films = db.execute("SELECT place, title, original, fame FROM film")
    while batch := films.fetchmany(_BATCH):
        names, searches = [], []
        for place, title, original, fame in batch:
            titles = [title, original] if original else [title]
            filed = [(role, key) for t in titles for role, name in _names(t) for key in keys(name)]
            names += [(len(key), key, place, int(role), key[::-1]) for role, key in filed]
            starts = {key for role, key in filed if role is Role.TITLE}
            starts.add("".join(written_words(title)))
            terms = {word for t in titles for word in (*written_words(t), *plain_words(t))}
            if fame >= KNOWN_BY_INITIALS:
                terms |= initials(title)
            searches.append((place, " ".join(starts), " ".join(terms)))
        # Sorted, so that a key with two roles keeps the better.
        db.executemany("INSERT OR IGNORE INTO name VALUES (?, ?, ?, ?, ?)", sorted(names))
        db.executemany("INSERT INTO search (rowid, keys, words) VALUES (?, ?, ?)", searches)
    db.execute(BACKWARDS_INDEX)
    db.execute("INSERT INTO search (search) VALUES ('optimize')")


def _add_packed(db: sqlite3.Connection) -> None:
    record = Struct("<" + "".join(FIGURES.values()))
    columns = ", ".join(f"ifnull({name}, 0)" for name in FIGURES if not name.startswith("title"))
    figures, titles = bytearray(), bytearray()
    for title, *facts in db.execute(f"SELECT title, {columns} FROM film ORDER BY imdb_id"):
        start = len(titles)
        titles += title.encode()
        figures += record.pack(*facts, start, len(titles))
    db.executemany("INSERT INTO packed VALUES (?)", [(figures,), (titles,)])


def _names(title: str) -> Iterator[tuple[Role, str]]:
    yield Role.TITLE, title
    if short := without_first_part(title):
        yield Role.SHORT_TITLE, short
    if owned := without_owner(title):
        yield Role.TAIL, owned
    for head, tail in halves(title):
        yield Role.SHORT_TITLE if is_numbered(head) else Role.HEAD, head
        if not is_numbered(tail):
            yield Role.TAIL, tail
