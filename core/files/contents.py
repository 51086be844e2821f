"""What a file of ratings holds, whatever its layout."""

from dataclasses import dataclass, field
from datetime import date
from typing import Literal, NamedTuple

Source = Literal["discord", "sheet", "export"]
SERVER_EXPORT = "Matinee server export"  # the `kind` of a file that holds a whole server


class MemberRow(NamedTuple):
    name: str  # empty in a person's export, which does not say whose it is
    account: int | None = None  # this and `retired` come only from Matinee's own export
    retired: bool = False


class FilmRow(NamedTuple):
    title: str
    year: int | None = None
    imdb_id: int | None = None
    twin: int = 0  # 1, 2, … for further films that share this title and year
    watched_on: date | None = None  # by the club
    picker: int | None = None  # index into `Contents.members`


class RatingRow(NamedTuple):
    member: int  # index into `Contents.members`
    film: int  # index into `Contents.films`
    score: float
    scale: float
    rated_on: date | None
    source: Source


class WatchlistRow(NamedTuple):
    """A film that is still to be watched."""

    film: int
    member: int | None  # who wants to see it, or suggested it
    shared: bool  # for the server's list, not the member's own


class Skip(NamedTuple):
    place: str  # "row 12", "Ada, row 4", "column F"
    reason: str


class Doubt(NamedTuple):
    """A reading that could have gone another way. Read again with `{key: option}` to change it."""

    key: str
    question: str
    options: tuple[str, ...]
    chosen: str


@dataclass
class Contents:
    """There is at most one rating for a member and film, and no film or member comes twice."""

    kind: str  # "Letterboxd export", "club sheet"
    personal: bool  # one person's export, as against a whole club's ratings
    scale: float
    members: list[MemberRow] = field(default_factory=list)
    films: list[FilmRow] = field(default_factory=list)
    ratings: list[RatingRow] = field(default_factory=list)
    wishes: list[WatchlistRow] = field(default_factory=list)
    skipped: list[Skip] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
