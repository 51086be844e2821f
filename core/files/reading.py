"""How a file is read, as data: guessing proposes one of these, and extraction follows it.

A person changes it with choices, such as `{"column:Max": "score", "tab:Seen": "ignore"}`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple

Choices = Mapping[str, str]


class Role(StrEnum):
    """What a column or a row holds."""

    TITLE = auto()
    YEAR = auto()
    IMDB = auto()
    LINK = auto()  # anything else that tells namesakes apart
    MEMBER = auto()
    SCORE = auto()
    MINE = auto()  # the uploader's scores, whatever the heading says
    SCALE = auto()
    DATE = auto()
    PICKER = auto()
    REVIEW = auto()
    KIND = auto()  # film, series, or still to be watched
    IGNORE = auto()


class Use(StrEnum):
    """What a table is taken for."""

    RATINGS = auto()
    DIARY = auto()  # every row was seen, with a score or without
    WATCHLIST = auto()
    DETAILS = auto()  # only the dates and pickers of films that are rated elsewhere
    IGNORE = auto()


@dataclass
class Field:
    """The reading of one column."""

    at: int
    name: str
    first_cells: list[str]
    role: Role = Role.IGNORE
    reason: str = ""  # for ignoring it
    subject: str = ""  # the member or film that its heading names
    scale: float | None = None
    details: dict[Role, str] = field(default_factory=dict)  # of the film that it names


class OtherRow(NamedTuple):
    """A row that holds no ratings."""

    name: str
    role: Role
    reason: str


@dataclass
class Part:
    """The reading of one table. Of several fields with one role, the first filled cell counts."""

    name: str  # empty if the file has no other
    fields: list[Field]
    use: Use = Use.RATINGS
    reason: str = ""  # for not using it
    members_in_rows: bool = False  # and films across the top
    other_rows: dict[int, OtherRow] = field(default_factory=dict)
    given: dict[Role, str] = field(default_factory=dict)  # by its name: whose it is, or of what
    fills_down: bool = False  # a title or a name is written once for its run of rows
    year: int | None = None  # of the dates that have none

    def having(self, *roles: Role) -> list[Field]:
        return [field for field in self.fields if field.role in roles]


@dataclass
class Reading:
    kind: str
    parts: list[Part]
    personal: bool
    scale: float
    own_scales: dict[str, float] = field(default_factory=dict)  # by the name of a part or member
    zeros_are_scores: bool = True
    month_first: bool = False
    choices: dict[str, str] = field(default_factory=dict)  # those that had a say in it
