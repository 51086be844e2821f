"""Build the catalogue beside the old one, and swap it in once it is whole."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from zlib import crc32

from filelock import FileLock, Timeout

from core.catalog import imdb
from core.catalog.directors import add_directors
from core.catalog.schema import BACKWARDS_INDEX, FORMAT, SCHEMA, Role
from core.catalog.source import Fetch, Progress, Source
from core.catalog.spelling import (
    halves,
    initials,
    is_numbered,
    keys,
    plain_words,
    series_key,
    without_first_part,
    without_owner,
    written_words,
)
from core.catalog.well_known import choose_well_known
from core.domain.errors import Fault
from core.domain.facts import Kind

DEFAULT_SOURCE = "https://datasets.imdbws.com/"

ENOUGH_VOTES = 100
ENOUGH_VOTES_FOR_A_SERIES = 5_000
KNOWN_BY_INITIALS = 50_000
_BATCH = 5000

_STAGING = """
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
PRAGMA cache_size = -30000;
CREATE TEMP TABLE rating (imdb_id INTEGER PRIMARY KEY, rating, votes);
CREATE TEMP TABLE title (
    imdb_id INTEGER PRIMARY KEY, title, original, year, last_year, minutes, genres, kind, feature
);
"""

# Fame is how likely a film club is to mean this title: more so if it is new, and less if it is no
# feature. A series is on people's minds while it runs, and far less once it has ended.
_RANK = """
INSERT INTO film (
    imdb_id, title, original, year, minutes, genres, rating, votes, kind, feature, series, fame
)
SELECT imdb_id, title, original, year, minutes, genres, rating, ifnull(votes, 0), kind, feature,
    series_number(title),
    CASE kind
        WHEN :series THEN votes / iif(last_year < :since, 10, 1)
        ELSE (ifnull(votes, 0) + 10) * iif(year >= :since, 3, 1) / iif(feature, 1, 3)
    END AS fame
FROM title LEFT JOIN rating USING (imdb_id)
WHERE iif(kind = :series, votes >= :series_votes, votes OR feature)
ORDER BY fame DESC, imdb_id
"""


def build(
    source: str, target: Path, progress: Progress | None = None, fetch: Fetch | None = None
) -> int:
    """Replace `target` with a catalogue of the files at `source`, and count its films.

    `source` is a folder, or a URL if there is a way to `fetch` from one.
    """
    # One name for every draft, so that a run clears away what a killed one left.
    draft, lock = Path(f"{target}.part"), Path(f"{target}.lock")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(lock, blocking=False):
            try:
                draft.unlink(missing_ok=True)
                films = _write(draft, Source(source, progress, fetch), previous=target)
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


def _write(draft: Path, source: Source, previous: Path) -> int:
    now = datetime.now(UTC)
    with closing(sqlite3.connect(draft)) as db, db:
        db.executescript(_STAGING + SCHEMA)
        films = _add_films(db, source, since=now.year - 1)
        add_directors(db, source, previous, now.timestamp())
        choose_well_known(db)
        _add_names(db)
        edition = FORMAT, now.timestamp(), source.location, films
        db.execute("INSERT INTO edition VALUES (?, ?, ?, ?)", edition)
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
    return films


def _add_films(db: sqlite3.Connection, source: Source, since: int) -> int:
    known: set[int] = set()
    for batch in imdb.ratings(source):
        db.executemany("REPLACE INTO rating VALUES (?, ?, ?)", batch)
        known.update(rating.imdb_id for rating in batch if rating.votes >= ENOUGH_VOTES)
    titles = imdb.titles(source, known, since)
    db.executemany("REPLACE INTO title VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", titles)
    db.create_function("series_number", 1, lambda title: crc32(series_key(title).encode()))
    rules = {"since": since, "series": Kind.SERIES, "series_votes": ENOUGH_VOTES_FOR_A_SERIES}
    films = db.execute(_RANK, rules).rowcount
    if not (films and known):
        raise Fault(f"The files from {source.location} hold no rated films.")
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
