"""What the public knows of a film.

In bulk, facts are a DataFrame of floats with just the `COLUMNS`, and one row a film. A film that
the catalogue lacks has no row, and a fact that it lacks is NaN. `series` is a 32-bit number, equal
for films that look like parts of one series. `director` is the number of the film's first director,
and `kind` is a `Kind`.
"""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from core.domain.titles import Named, imdb_tag

# Bit i of a `genres` number stands for GENRES[i].
GENRES = (
    "Action",
    "Adventure",
    "Animation",
    "Biography",
    "Comedy",
    "Crime",
    "Documentary",
    "Drama",
    "Family",
    "Fantasy",
    "Film-Noir",
    "History",
    "Horror",
    "Music",
    "Musical",
    "Mystery",
    "Romance",
    "Sci-Fi",
    "Sport",
    "Thriller",
    "War",
    "Western",
)

COLUMNS = ["series", "year", "minutes", "genres", "rating", "votes", "director", "kind"]
# A hidden gem has at least this rating, and fewer than these votes.
GEM_RATING, GEM_VOTES = 7.2, 50_000
CREDIT = "Information courtesy of IMDb (https://www.imdb.com). Used with permission."


class Kind(IntEnum):
    """Shorts, specials and films made for television all count as films."""

    FILM = 0
    MINI_SERIES = 1
    SERIES = 2

    @property
    def label(self) -> str:
        return self.name.lower().replace("_", "-")


class Director(NamedTuple):
    number: int
    name: str


class Entry(NamedTuple):
    """One title in the catalogue. Its rating is out of 10, and `director` names its first."""

    imdb_id: int
    title: str
    year: int | None
    minutes: int | None
    genres: int
    rating: float | None
    votes: int
    director: str | None = None
    kind: Kind = Kind.FILM

    def __str__(self) -> str:
        named = str(Named(self.title, self.year))
        return named if self.kind is Kind.FILM else f"{named} · {self.kind.label}"


def genre_bits(names: Iterable[str]) -> int:
    return sum(1 << GENRES.index(name) for name in set(names) if name in GENRES)


def genre_names(bits: int) -> list[str]:
    return [name for place, name in enumerate(GENRES) if bits >> place & 1]


def letterboxd_link(imdb_id: int) -> str:
    return f"https://letterboxd.com/imdb/{imdb_tag(imdb_id)}"


def imdb_link(imdb_id: int) -> str:
    return f"https://www.imdb.com/title/{imdb_tag(imdb_id)}/"
