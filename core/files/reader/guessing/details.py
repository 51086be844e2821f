"""How to tell the columns that describe a row's film: by their headings, or else by their cells."""

from collections.abc import Callable

from core.domain.titles import read_imdb_id
from core.files.reader.cells import could_be_score, kind_in, year_in
from core.files.reader.dates import date_in
from core.files.reader.labels import Topic
from core.files.reader.tables import Column
from core.files.reading import Role

_ANY_YEAR = 2000
_MOST_KINDS = 5


def names_kinds(column: Column) -> bool:
    has_films = any(text.lower() in ("film", "movie") for text in column.texts)
    return has_films and len(column.texts) <= _MOST_KINDS


def _marks_series(column: Column) -> bool:
    is_about_kinds = Topic.KIND in column.label.topics or names_kinds(column)
    return is_about_kinds and any(map(kind_in, column.texts))


def _is_year(cell: str) -> bool:
    return len(cell) < 7 and bool(year_in(cell))


def _is_date(cell: str) -> bool:
    return bool(date_in(cell, year=_ANY_YEAR)) and ("/" in cell or not could_be_score(cell))


def _is_written_date(cell: str) -> bool:
    return not cell.isdigit() and _is_date(cell)


# A role's second test is tried only if no column passes its first.
TESTS: list[tuple[Role, Callable[[Column], bool]]] = [
    (Role.SCALE, lambda c: c.label.topic is Topic.SCALE and c.holds_scores),
    (Role.YEAR, lambda c: c.label.topic is Topic.YEAR),
    (Role.YEAR, lambda c: c.label.hint in (None, Topic.YEAR) and c.mostly(_is_year)),
    (Role.DATE, lambda c: Topic.DATE in c.label.topics and c.mostly(_is_date)),
    (Role.DATE, lambda c: not c.label.hint and c.mostly(_is_written_date)),
    (Role.IMDB, lambda c: c.mostly(read_imdb_id)),
    (Role.KIND, _marks_series),
    (Role.PICKER, lambda c: c.label.hint is Topic.PICKER and c.holds_names),
]
