"""Read IMDb's two files, and choose the films worth keeping."""

import re
from collections.abc import Iterator
from functools import lru_cache

from core.catalog.source import Progress, blocks
from core.domain.facts import genre_bits
from core.domain.titles import LAST_YEAR, tidy

BASICS, RATINGS = "title.basics.tsv.gz", "title.ratings.tsv.gz"
BASICS_HEADER = (
    b"tconst\ttitleType\tprimaryTitle\toriginalTitle\tisAdult\tstartYear\tendYear"
    b"\truntimeMinutes\tgenres"
)
RATINGS_HEADER = b"tconst\taverageRating\tnumVotes"

# Most of the 13 million rows are episodes. A pattern passes over them without a Python loop.
_FILM = re.compile(
    rb"\ntt([0-9]{7,9}+)\t((?:movie|short|video|tv(?:Movie|Short|Special|MiniSeries))"
    rb"\t[^\t]++\t[^\t]*+\t0\t([^\t]*+)\t.*)"
)
_RATING = re.compile(rb"\ntt(\d{7,9})\t(\d\d?(?:\.\d)?)\t(\d{1,9})")

Rating = tuple[int, int, int]
Title = tuple[int, str, str, str | None, int | None, int | None, int]


def ratings(source: str, progress: Progress | None) -> Iterator[list[Rating]]:
    """Batches of (id, rating in tenths, votes)."""
    for block in blocks(source, RATINGS, RATINGS_HEADER, progress):
        yield [
            (int(imdb_id), round(float(rating) * 10), int(votes))
            for imdb_id, rating, votes in _RATING.findall(block)
        ]


def titles(source: str, known: set[int], since: int, progress: Progress | None) -> Iterator[Title]:
    """(id, kind, title, original title, year, minutes, genres) of the known and the recent."""
    recent = {b"%d" % year for year in range(since, LAST_YEAR)}
    for block in blocks(source, BASICS, BASICS_HEADER, progress):
        for imdb_id, rest, year in _FILM.findall(block):
            if (year in recent or int(imdb_id) in known) and rest.count(b"\t") == 7:
                kind, title, original, _, _, _, minutes, genres = rest.split(b"\t")
                if b"Adult" not in genres:
                    yield (
                        int(imdb_id),
                        kind.decode(),
                        _text(title),
                        None if original in (title, b"\\N") else _text(original),
                        _number(year),
                        _number(minutes),
                        _genres(genres),
                    )


def _number(field: bytes) -> int | None:
    return int(field) if field.isdigit() and len(field) <= 4 else None


def _text(field: bytes) -> str:
    return tidy(field.decode(errors="replace"))


@lru_cache(maxsize=4096)
def _genres(field: bytes) -> int:
    return genre_bits(_text(field).split(","))
