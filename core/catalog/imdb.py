"""Read IMDb's four files, and choose the titles worth keeping.

Nearly all of their 40 million rows are of no use here. Patterns pass over them a block at a time.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from core.catalog.source import File, Source
from core.domain.facts import Kind, genre_bits
from core.domain.titles import LAST_YEAR, tidy

RATINGS = File("title.ratings.tsv.gz", "tconst averageRating numVotes")
BASICS = File(
    "title.basics.tsv.gz",
    "tconst titleType primaryTitle originalTitle isAdult startYear endYear runtimeMinutes genres",
)
CREW = File("title.crew.tsv.gz", "tconst directors writers")
NAMES = File(
    "name.basics.tsv.gz", "nconst primaryName birthYear deathYear primaryProfession knownForTitles"
)

_RATING = re.compile(rb"\ntt(\d{7,9})\t(\d\d?(?:\.\d)?)\t(\d{1,9})")
_TITLE = re.compile(
    rb"\ntt([0-9]{7,9}+)\t((?:movie|short|video|tv(?:Movie|Short|Special|MiniSeries|Series))"
    rb"\t[^\t]++\t[^\t]*+\t0\t([^\t]*+)\t.*)"
)
_CREW = re.compile(rb"\ntt([0-9]{7,9}+)\t(nm[^\t\n]++)")
_PERSON = re.compile(rb"nm([0-9]{7,9})")
_NAME = re.compile(rb"\nnm([0-9]{7,9}+)\t([^\t\n]++)")
_KINDS = {b"tvMiniSeries": Kind.MINI_SERIES, b"tvSeries": Kind.SERIES}


class Rating(NamedTuple):
    imdb_id: int
    rating: float
    votes: int


class Title(NamedTuple):
    imdb_id: int
    title: str
    original: str | None
    year: int | None
    last_year: int | None  # of a series that has ended
    minutes: int | None
    genres: int
    kind: Kind
    feature: bool


class Credit(NamedTuple):
    director: int
    imdb_id: int
    billing: int


def ratings(source: Source) -> Iterator[list[Rating]]:
    """In batches."""
    for block in source.blocks(RATINGS):
        yield [
            Rating(int(imdb_id), float(rating), int(votes))
            for imdb_id, rating, votes in _RATING.findall(block)
        ]


def titles(source: Source, known: set[int], since: int) -> Iterator[Title]:
    """Those with a known id, and those from the year `since` on."""
    recent = {b"%d" % year for year in range(since, LAST_YEAR)}
    for block in source.blocks(BASICS):
        for imdb_id, rest, year in _TITLE.findall(block):
            if (year in recent or int(imdb_id) in known) and rest.count(b"\t") == 7:
                kind, title, original, _, _, last_year, minutes, genres = rest.split(b"\t")
                if b"Adult" not in genres:
                    yield Title(
                        int(imdb_id),
                        _text(title),
                        None if original in (title, b"\\N") else _text(original),
                        _number(year),
                        _number(last_year),
                        _number(minutes),
                        _genres(genres),
                        _KINDS.get(kind, Kind.FILM),
                        feature=kind == b"movie",
                    )


def credits(source: Source, imdb_ids: Iterable[int]) -> Iterator[Credit]:
    """Who directed these films."""
    wanted = _as_written(imdb_ids)
    for block in source.blocks(CREW):
        for imdb_id, directors in _CREW.findall(block):
            if imdb_id in wanted:
                for billing, director in enumerate(_PERSON.findall(directors)):
                    yield Credit(int(director), int(imdb_id), billing)


def names(source: Source, numbers: Iterable[int]) -> Iterator[tuple[int, str]]:
    """These people's numbers and names."""
    wanted = _as_written(numbers)
    for block in source.blocks(NAMES):
        for number, name in _NAME.findall(block):
            if number in wanted and name != b"\\N":
                yield int(number), _text(name)


def _as_written(numbers: Iterable[int]) -> set[bytes]:
    return {b"%07d" % number for number in numbers}


def _number(field: bytes) -> int | None:
    return int(field) if field.isdigit() and len(field) <= 4 else None


def _text(field: bytes) -> str:
    return tidy(field.decode(errors="replace"))


@lru_cache(maxsize=4096)
def _genres(field: bytes) -> int:
    return genre_bits(_text(field).split(","))
