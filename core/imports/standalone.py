"""The same figures from a file alone, with no database."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from core.analysis.snapshot import Snapshot, viewings_table
from core.catalog import Catalog
from core.club.matching import identify
from core.domain.errors import Refusal
from core.domain.records import Film, Member, Night
from core.domain.titles import Named, name_key, title_key
from core.files.contents import Contents, FilmRow

_NAMELESS = "me"  # the owner of a person's export


class Standalone:
    """Numbers members and films as they come, so that a second file can speak of the first's."""

    def __init__(self, contents: Contents, catalog: Catalog) -> None:
        self._catalog, self._scale = catalog, contents.scale
        self._members = [row.name or _NAMELESS for row in contents.members]
        self._member_ids = {name_key(name): id for id, name in enumerate(self._members)}
        self._films = list(contents.films)
        self._film_ids: dict[str, list[int]] = defaultdict(list)
        for id, row in enumerate(self._films):
            self._film_ids[title_key(row.title)].append(id)
        self._nights = {
            id: Night(id, row.film, "revealed", row.watched_on, row.picker)
            for id, row in enumerate(contents.nights)
        }
        self._ratings = _table(contents, range(len(self._members)), range(len(self._films)))

    def member(self, name: str) -> int:
        id = self._member_ids.setdefault(name_key(name or _NAMELESS), len(self._members))
        if id == len(self._members):
            self._members.append(name)
        return id

    def film(self, named: Named) -> int:
        """The film of that title and year. A missing year fits, if only one film could be meant."""
        namesakes = self._film_ids[title_key(named.title)]
        namesakes.sort(key=lambda id: name_key(self._films[id].title) != name_key(named.title))
        fitting = [id for id in namesakes if self._films[id].year == named.year]
        loose = [id for id in namesakes if None in (named.year, self._films[id].year)]
        if fitting or len(loose) == 1:
            return (fitting or loose)[0]
        if loose:
            years = " or ".join(str(self._films[id].year) for id in loose)
            raise Refusal(f"“{named.title}” could be the film of {years}: give its year.")
        namesakes.append(len(self._films))
        self._films.append(FilmRow(*named))
        return namesakes[-1]

    def ratings_in(self, other: Contents) -> pd.DataFrame:
        members = [self.member(row.name) for row in other.members]
        return _table(
            other, members, [self.film(Named(row.title, row.year)) for row in other.films]
        )

    def snapshot(self) -> Snapshot:
        """Films keep the file's own titles and years. The catalogue only adds facts."""
        linked = identify(self._films, self._catalog, personal=False)
        films = {
            id: Film(id, row.title, row.year, linked[id].film.imdb_id)
            for id, row in enumerate(self._films)
        }
        members = {id: Member(id, name) for id, name in enumerate(self._members)}
        facts = self._catalog.facts([film.imdb_id or 0 for film in films.values()], list(films))
        return Snapshot(self._scale, members, films, self._ratings, facts, self._nights)


def missing_pairs(snapshot: Snapshot) -> NDArray[np.int64]:
    """Every (member, film) of a standalone snapshot that has no rating."""
    missing = np.ones((len(snapshot.members), len(snapshot.films)), bool)
    ratings = snapshot.ratings("everything")
    missing[ratings["member"], ratings["film"]] = False
    return np.argwhere(missing)


def _table(contents: Contents, members: Sequence[int], films: Sequence[int]) -> pd.DataFrame:
    if not (ratings := contents.ratings):
        raise Refusal(f"That {contents.kind} holds no ratings.")
    return viewings_table(
        (members[row.member], films[row.film], None, row.score, row.scale, None, "sheet", 0)
        for row in ratings
    )
