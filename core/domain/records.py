"""The things that a club is made of."""

from datetime import date
from typing import Literal, NamedTuple, Protocol

from core.domain.facts import Entry
from core.domain.scores import DEFAULT_SCALE, Score
from core.domain.titles import Named

# Stands in for the id of a record that the server has not stored.
NEW = -1

# How a score arrived. `host` is one that a night's host entered for someone else.
# A personal file gives `diary` where it says when the film was watched, and otherwise `export`.
Source = Literal["discord", "host", "sheet", "export", "diary", "feed", "deck"]

# Which scores a figure counts: those given for nights; those and /rate; or personal imports too.
Scope = Literal["nights", "here", "everything"]
GIVEN_HERE: tuple[Source, ...] = ("discord", "host", "sheet")

NightState = Literal["planned", "open", "revealed", "cancelled"]


class ServerSettings(NamedTuple):
    scale: float = DEFAULT_SCALE
    time_zone: str | None = None
    channel: int | None = None  # where the bot may post news unasked
    revision: int = 0  # rises with every change that could alter a figure
    left_at: float | None = None  # when the bot was removed from the server


class Member(NamedTuple):
    id: int
    name: str
    account: int | None = None
    retired: bool = False
    guest: bool = False

    def __str__(self) -> str:
        return self.name


class Actor(Protocol):
    """Whoever is asking."""

    @property
    def account(self) -> int: ...

    @property
    def manager(self) -> bool: ...

    @property
    def member(self) -> Member: ...


class Film(NamedTuple):
    id: int
    title: str
    year: int | None = None
    imdb_id: int | None = None
    twin: int = 0  # tells apart films of one title and year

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


class Review(NamedTuple):
    text: str = ""
    spoiler: bool = False


class Viewing(NamedTuple):
    """One member's score for one film on one occasion.

    Of a member's viewings of a film, the scored one with the latest `given_at` is their rating.
    """

    member: int
    film: int
    score: float | None
    scale: float
    watched_on: date | None
    source: Source
    given_at: int
    night: int | None = None
    review: str = ""
    spoiler: bool = False
    id: int = NEW

    @property
    def given(self) -> Score | None:
        return None if self.score is None else Score(self.score, self.scale)


class Forecast(NamedTuple):
    """A guess made in advance, beside the raw average of the time. All are shares of the scale."""

    guess: float
    low: float
    high: float
    average: float


class WatchlistEntry(NamedTuple):
    film: int
    member: int | None
    shared: bool  # on the server's list, not the member's own


class Night(NamedTuple):
    """A film that the club watches together. Only a night that is still planned can lack one."""

    id: int
    film: int | None
    state: NightState
    watched_on: date | None = None
    picker: int | None = None
    host_account: int | None = None
    deadline: int | None = None  # when an open night reveals itself, or a past one was revealed


class Place(NamedTuple):
    """Where a night's card is."""

    channel: int
    message: int | None


class Change(NamedTuple):
    """Something that can be undone."""

    id: int
    account: int | None
    managerial: bool  # any manager may undo it, and nobody else
    bulk: bool  # its rows stand alone, so an undo can pass over those edited since
    label: str
    made_at: float


class Job(NamedTuple):
    """Something to be done later. Its kind, subject and detail name it: there is one of each."""

    id: int
    kind: str
    server: int | None
    night: int | None
    member: int | None
    detail: str
    due_at: float
    failures: int
    version: int  # rises when it is called for again
