"""Taking from a table just what its reading says is there."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from core.domain.scores import Written
from core.domain.titles import Named
from core.files.contents import Skip
from core.files.reader import cells
from core.files.reader.tables import Table, check_ratings
from core.files.reading import Part, Role

UNCLEAR = "unclear score"
_FILM_ROLES = Role.TITLE, Role.YEAR, Role.IMDB, Role.LINK, Role.DATE, Role.PICKER
# Around a title: "Week 3 - Ada: Heat", "Heat (Week 3 - Ada)", "Heat (Ada's pick)".
_PICKER = re.compile(
    r"^(?:week|round) ?\d+\W+\w+(?::| [-–—]) |\s\(((?:week|round) ?\d+\W+\w+|\w+['’]s pick)\)$",
    re.IGNORECASE,
)


class Mention(NamedTuple):
    """A film as one row or column gives it."""

    place: str
    film: Named
    imdb_id: int | None
    link: str
    date: str
    picker: str


class Mark(NamedTuple):
    mention: Mention
    member: str  # empty for the uploader
    score: Written | None
    review: str = ""


@dataclass
class Findings:
    """What one table holds, before its films and members are told apart."""

    part: Part
    members: list[str]
    skipped: list[Skip]
    marks: list[Mark] = field(default_factory=list)
    unscored: list[Mark] = field(default_factory=list)
    planned: list[Mention] = field(default_factory=list)


def extract(table: Table, part: Part) -> Findings:
    scored = [(field, table.columns[field.at]) for field in part.having(Role.SCORE, Role.MINE)]
    check_ratings(sum(column.score_count for _, column in scored))
    names, scales = _cells(table, part, Role.MEMBER), _cells(table, part, Role.SCALE)
    kinds = [table.columns[field.at].cells for field in part.having(Role.KIND)]
    reviews = {field.subject: table.columns[field.at].cells for field in part.having(Role.REVIEW)}
    no_reviews = [""] * len(names)
    in_rows = (name for at, name in enumerate(names) if name and at not in part.other_rows)
    members = list(dict.fromkeys(in_rows)) or [field.subject for field, _ in scored]
    found = Findings(part, members, list(_left_out(table, part)))

    mention = cache(_mention)
    across = {
        column: mention(*((part.given | field.details).get(role, "") for role in _FILM_ROLES))
        for field, column in (scored if part.members_in_rows else ())
    }
    found.unscored += [Mark(film, "", None) for film in across.values()]
    rows = zip(table.places, *(_cells(table, part, role) for role in _FILM_ROLES), strict=True)
    for at, (place, *about_film) in enumerate(rows):
        if at in part.other_rows:
            continue
        own = Mention(place, *mention(*about_film)[1:])
        kind = next(filter(None, (cells.kind_in(column[at]) for column in kinds)), None)
        if kind == cells.PLANNED:
            found.planned.append(own)
        elif kind:
            found.skipped.append(Skip(place, kind))
        else:
            before = len(found.marks)
            for field_, column in scored:
                if cell := column.cells[at]:
                    film = across[column]._replace(place=place) if across else own
                    member = names[at] if across else names[at] or field_.subject
                    review = reviews.get(field_.subject, no_reviews)[at]
                    top = cells.score_in(scales[at])
                    _note(found, cell, top.value if top else field_.scale, film, member, review)
            if len(found.marks) == before and own.film.title:
                found.unscored.append(Mark(own, "", None, reviews.get("", no_reviews)[at]))
    return found


def place_of(mention: Mention, member: str) -> str:
    return f"{mention.place} ({cells.shorten(member)})" if member else mention.place


def _note(
    found: Findings, cell: str, scale: float | None, film: Mention, member: str, review: str
) -> None:
    if score := cells.score_in(cell):
        found.marks.append(Mark(film, member, Written(score.value, score.scale or scale), review))
    elif not cells.is_blank(cell):
        may_be_one = cells.is_letter_grade(cell) or any(map(str.isdigit, cell))
        found.skipped.append(Skip(place_of(film, member), UNCLEAR if may_be_one else "not a score"))


def _cells(table: Table, part: Part, role: Role) -> list[str]:
    """For each row the first filled cell with that role, or else what stands above it."""
    found, given = [], part.given.get(role, "")
    for at in range(len(table.places)):
        if at in part.other_rows and part.other_rows[at].role is role:
            given = part.other_rows[at].name
        found.append(given)
    for field_ in reversed(part.having(role)):
        own = table.columns[field_.at].cells
        found = [cell or other for cell, other in zip(own, found, strict=True)]
    if part.fills_down and role in (Role.TITLE, Role.MEMBER):
        for at in range(1, len(found)):
            found[at] = found[at] or found[at - 1]
    return found


def _mention(title: str, year: str, imdb: str, link: str, date: str, picker: str) -> Mention:
    if named := _PICKER.search(title):
        title, picker = title.replace(named[0], ""), named[0]
    imdb_id = cells.imdb_id_in(imdb) if imdb else None
    return Mention("", cells.film_in(title, year), imdb_id, link, date, picker)


def _left_out(table: Table, part: Part) -> Iterator[Skip]:
    yield from table.skipped
    for field_ in part.having(Role.IGNORE):
        if field_.reason:
            column = table.columns[field_.at]
            heading = f" ({cells.shorten(column.heading)})" if column.heading else ""
            yield Skip(table.tab.place(f"column {column.letter}{heading}"), field_.reason)
    for at, other in part.other_rows.items():
        if other.role is Role.IGNORE:
            yield Skip(table.places[at], other.reason)
