"""Labels that tell films apart where they are offered together: `Beast (2022) · Nelson`."""

from collections import Counter
from collections.abc import Iterable

from core.catalog import Catalog
from core.domain.facts import Entry, Kind
from core.domain.records import Film
from core.domain.titles import imdb_tag

DOT = " · "


def labels(catalog: Catalog, films: Iterable[Film]) -> dict[Film, str]:
    """In order. A series says that it is one, and namesakes add the first thing that differs."""
    films = list(films)
    entries = catalog.entries(film.imdb_id for film in films if film.imdb_id)
    choices = {film: _labels_for(film, entries.get(film.imdb_id or 0)) for film in films}
    uses = Counter(label for own in choices.values() for label in own)
    # A series is also a namesake of the film whose plain label it lacks.
    uses.update(str(film) for film, own in choices.items() if str(film) not in own)
    return {
        film: next((label for label in own if uses[label] == 1), own[-1])
        for film, own in choices.items()
    }


def with_label(catalog: Catalog, films: Iterable[Film], label: str) -> Film | None:
    """The first of the films that `labels` could have called this."""
    for film in films:
        if label in _labels_for(film, catalog.entry(film.imdb_id) if film.imdb_id else None):
            return film
    return None


def _labels_for(film: Film, entry: Entry | None) -> list[str]:
    """From the plainest to one that no other film can have."""
    found = [f"{film}{DOT}{entry.kind.label}" if entry and entry.kind != Kind.FILM else str(film)]
    if entry and entry.director:
        found.append(f"{film}{DOT}{entry.director}")
    mark = imdb_tag(film.imdb_id) if film.imdb_id else f"#{film.id}"
    return [*found, f"{film}{DOT}{mark}"]
