"""How to tell the columns that describe a row's film: by their headings, or else by their cells."""

from collections.abc import Callable

from core.domain.titles import read_imdb_id
from core.files.reader.cells import could_be_score, is_year, kind_in, year_in
from core.files.reader.dates import date_in
from core.files.reader.labels import Topic
from core.files.reader.tables import Column
from core.files.reading import Role

_ANY_YEAR = 2000
_MOST_KINDS = 5
_TELLING = 5  # films


def names_kinds(column: Column) -> bool:
    has_films = any(text.lower() in ("film", "movie") for text in column.texts)
    return has_films and len(column.texts) <= _MOST_KINDS


def _marks_series(column: Column) -> bool:
    is_about_kinds = Topic.KIND in column.label.topics or names_kinds(column)
    return is_about_kinds and any(map(kind_in, column.texts))


def may_be_years_seen(column: Column, titles: Column) -> bool:
    """Years of release jump about. Those of a club's own calendar come in order, and in runs."""
    films = dict.fromkeys(zip(titles.cells, column.cells, strict=True))
    years = [year for _, cell in films if (year := year_in(cell))]
    in_runs = len(years) >= max(_TELLING, 3 * len(set(years)))
    is_plain = "release" not in column.heading.lower()
    return is_plain and in_runs and sorted(years) in (years, years[::-1]) and min(years) > _ANY_YEAR


def _is_date(cell: str) -> bool:
    return bool(date_in(cell, year=_ANY_YEAR)) and ("/" in cell or not could_be_score(cell))


def holds_dates(column: Column) -> bool:
    return column.mostly(lambda cell: not cell.isdigit() and _is_date(cell))


# A role's second test is tried only if no column passes its first.
TESTS: list[tuple[Role, Callable[[Column], bool]]] = [
    (Role.SCALE, lambda c: c.label.topic is Topic.SCALE and c.holds_scores),
    (Role.YEAR, lambda c: c.label.topic is Topic.YEAR),
    (Role.YEAR, lambda c: c.label.hint in (None, Topic.YEAR) and c.mostly(is_year)),
    (Role.DATE, lambda c: Topic.DATE in c.label.topics and c.mostly(_is_date)),
    (Role.DATE, lambda c: not c.label.hint and holds_dates(c)),
    (Role.IMDB, lambda c: c.mostly(read_imdb_id)),
    (Role.KIND, _marks_series),
    (Role.PICKER, lambda c: c.label.hint is Topic.PICKER and c.holds_names),
]
