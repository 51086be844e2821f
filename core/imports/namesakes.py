"""Titles in a file that could mean another film, and the choices that say which is meant."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from core.catalog import Catalog
from core.domain.facts import Entry
from core.domain.titles import Named, imdb_tag, name_key, read_imdb_id
from core.files.contents import Contents, FilmRow
from core.files.reading import Choices

_MOST_TITLES = 300  # looked into: a club's years of films, but not a whole diary
_MOST_CANDIDATES = 4
_RIVAL = 0.15  # of the likeliest film's votes


class DoubtfulMatch(NamedTuple):
    key: str  # of the choice that settles it, whose value is an IMDb id
    written: Named
    taken: int | None  # the IMDb id that it has been linked to
    candidates: list[Entry]


def doubtful_matches(
    rows: Iterable[tuple[FilmRow, int | None]], choices: Choices, catalog: Catalog
) -> list[DoubtfulMatch]:
    """Among these films, each with the IMDb id it was linked to."""
    undated = [(row, taken) for row, taken in rows if _key(row) in choices or _is_bare(row)]
    return list(_doubtful(undated[:_MOST_TITLES], choices, catalog))


def apply_choices(contents: Contents, choices: Choices, catalog: Catalog) -> None:
    """Give the films whose match was corrected the IMDb id that was chosen, and its year."""
    for at, row in enumerate(contents.films):
        if contents.reading and _is_bare(row) and (answer := choices.get(_key(row))):
            imdb_id = read_imdb_id(answer)
            entry = catalog.entry(imdb_id) if imdb_id else None
            contents.films[at] = row._replace(imdb_id=imdb_id, year=entry.year if entry else None)
            contents.reading.choices[_key(row)] = answer


def choice_of(match: DoubtfulMatch, entry: Entry) -> dict[str, str]:
    return {match.key: imdb_tag(entry.imdb_id)}


def _doubtful(
    rows: list[tuple[FilmRow, int | None]], choices: Choices, catalog: Catalog
) -> Iterator[DoubtfulMatch]:
    for row, taken in rows:
        found = catalog.match(row.title).candidates
        key = name_key(row.title)
        namesakes = [e for e in found if e.imdb_id == taken or name_key(e.title) == key]
        rivals = [entry for entry in namesakes if entry.votes >= _RIVAL * found[0].votes]
        if found and (len(rivals) > 1 or not taken or _key(row) in choices):
            candidates = list(dict.fromkeys(namesakes + found))[:_MOST_CANDIDATES]
            offered = candidates if len(namesakes) < 2 else namesakes[:_MOST_CANDIDATES]
            yield DoubtfulMatch(_key(row), Named(row.title), taken, offered)


def _is_bare(row: FilmRow) -> bool:
    return not (row.year or row.imdb_id or row.twin)


def _key(row: FilmRow) -> str:
    return f"film:{name_key(row.title)}"
