"""What a file of ratings holds, whatever its layout."""

from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from core.domain.records import Source
from core.domain.titles import Named
from core.files.reading import Reading

SERVER_EXPORT = "Matinee server export"  # the `kind` of a file that holds a whole server


class MemberRow(NamedTuple):
    name: str  # empty in a person's export, which does not say whose it is
    account: int | None = None  # this and the rest come only from Matinee's own export
    retired: bool = False
    guest: bool = False


class FilmRow(NamedTuple):
    title: str
    year: int | None = None
    imdb_id: int | None = None
    twin: int = 0  # 1, 2, … for further films that share this title and year
    link_fixed: bool = False  # a person chose its link, or chose that it has none

    def __str__(self) -> str:
        return str(Named(self.title, self.year))


class NightRow(NamedTuple):
    """A film that the club watched together. Every rated film of a club's sheet has one."""

    film: int  # index into `Contents.films`
    watched_on: date | None = None
    picker: int | None = None  # index into `Contents.members`


class ViewingRow(NamedTuple):
    member: int  # index into `Contents.members`
    film: int  # index into `Contents.films`
    score: float | None  # None if the film was seen and not scored
    scale: float
    watched_on: date | None
    source: Source
    review: str = ""
    spoiler: bool = False
    night: int | None = None  # index into `Contents.nights`


class WatchlistRow(NamedTuple):
    """A film that is still to be watched."""

    film: int
    member: int | None  # who wants to see it, or suggested it
    shared: bool  # for the server's list, not the member's own


class Skip(NamedTuple):
    place: str  # "row 12", "Ada, row 4", "column F"
    reason: str


class Answer(NamedTuple):
    label: str
    choices: dict[str, str]  # to read the file again with


class Doubt(NamedTuple):
    """Something that could be read another way. The first answer is the one that was assumed."""

    question: str
    answers: list[Answer]


@dataclass
class Contents:
    """No film or member comes twice. A member's viewings of one film come earliest first."""

    kind: str  # "Letterboxd export", "club sheet"
    personal: bool  # one person's export, as against a whole club's ratings
    scale: float
    members: list[MemberRow] = field(default_factory=list)
    films: list[FilmRow] = field(default_factory=list)
    nights: list[NightRow] = field(default_factory=list)
    viewings: list[ViewingRow] = field(default_factory=list)
    watchlist: list[WatchlistRow] = field(default_factory=list)
    # These three come only from Matinee's own export. The names follow their owner's index.
    time_zone: str | None = None
    aliases: list[tuple[int, str]] = field(default_factory=list)  # members' former names
    spellings: list[tuple[int, FilmRow]] = field(default_factory=list)  # films' other names
    skipped: list[Skip] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)  # nothing is imported while one is open
    problem: str = ""  # why there is nothing to import, as the file is now read
    reading: Reading | None = None  # how it was read, where that can be changed

    @property
    def ratings(self) -> list[ViewingRow]:
        """Each member's latest score for each film."""
        scored = (viewing for viewing in self.viewings if viewing.score is not None)
        return list({(viewing.member, viewing.film): viewing for viewing in scored}.values())
