"""The things that a club is made of."""

from typing import NamedTuple

from core.domain.facts import Entry
from core.domain.titles import Named

# Stands in for the id of a member or film that the server has not stored.
NEW = -1


class Member(NamedTuple):
    id: int
    name: str
    account: int | None = None
    retired: bool = False

    def __str__(self) -> str:
        return self.name


class Film(NamedTuple):
    id: int
    title: str
    year: int | None = None
    imdb_id: int | None = None
    twin: int = 0
    watched_on: str | None = None
    picker: int | None = None

    @classmethod
    def of(cls, entry: Entry) -> "Film":
        return cls(NEW, entry.title, entry.year, entry.imdb_id)

    def __str__(self) -> str:
        return str(Named(self.title, self.year))


class Spelling(NamedTuple):
    """A way of naming one of the server's films: its own title, or one that is remembered."""

    film: int
    title: str
    key: str
    year: int | None
    twin: int
    imdb_id: int | None


class Forecast(NamedTuple):
    """A guess made in advance, beside the raw average of the time. All are shares of the scale."""

    guess: float
    low: float
    high: float
    average: float


class WatchlistEntry(NamedTuple):
    film: int
    member: int | None
    shared: bool


class Night(NamedTuple):
    id: int
    film: int
    host: int | None
    picker: int | None
    deadline: float
    channel: int | None
    message: int | None


class Change(NamedTuple):
    id: int
    account: int | None
    managerial: bool
    label: str
    made_at: float


class Census(NamedTuple):
    """How much a server holds."""

    ratings: int
    films: int
    members: int

    @property
    def size(self) -> int:
        """The work that it makes, in ratings. A member costs a fit as much as dozens of them."""
        return self.ratings + self.films + 40 * self.members
