"""The films in the running, and who has seen each."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd

from core.analysis.model.arrays import Bools, Floats, Ints
from core.analysis.model.features import column, look_up
from core.domain.facts import COLUMNS


class Candidate(NamedTuple):
    """A film of the server's, of the catalogue's, or of both."""

    film: int | None
    imdb_id: int | None


class Pool:
    """The server's films, and after them the catalogue's. Every array has one place for each.

    The model knows films by id, so the catalogue's get spare ids that mean nothing outside.
    """

    def __init__(
        self,
        ratings: pd.DataFrame,
        facts: pd.DataFrame,
        links: Mapping[int, int | None],
        well_known: pd.DataFrame,
        year: int,
        *,
        unscored: pd.DataFrame | None = None,
        others: pd.DataFrame | None = None,
    ) -> None:
        """`links` gives each of the server's films its IMDb id, and `year` is the present one.

        `well_known` and any `others` are the catalogue's facts, by IMDb id. `unscored` has the
        `member` and `film` of what was seen without a score.
        """
        self.ratings, self.year = ratings, year
        offered = well_known if others is None else pd.concat([well_known, others])
        linked = [imdb_id for imdb_id in links.values() if imdb_id]
        fresh = offered[~offered.index.duplicated() & ~offered.index.isin(linked)]

        stored = np.fromiter(links, np.int64, len(links))
        spare = stored.max(initial=0) + 1 + np.arange(len(fresh))
        self._stored = len(stored)
        self.ids = pd.Index(np.append(stored, spare))
        self.imdb_ids = pd.Index([*links.values(), *fresh.index.tolist()], dtype="Int64")
        self.known = np.vstack([look_up(stored, facts), fresh.to_numpy(float)])
        self.facts = pd.DataFrame(self.known, self.ids, COLUMNS, copy=False)
        self.well_known: Bools = self.imdb_ids.isin(well_known.index)

        viewings = [ratings] if unscored is None else [ratings, unscored]
        viewers = np.concatenate([table["member"].to_numpy(np.int64) for table in viewings])
        films = np.concatenate([table["film"].to_numpy(np.int64) for table in viewings])
        self._viewers, self._viewed = viewers, self.places_of(films)

    def __len__(self) -> int:
        return len(self.ids)

    def fact(self, name: str) -> Floats:
        return column(self.known, name)

    def family(self, fact: str) -> Ints:
        """Small numbers that are equal for films of one series, or of one director."""
        family, found = pd.factorize(self.fact(fact))
        alone = np.isnan(self.fact(fact))
        family[alone] = len(found) + np.arange(alone.sum())
        return family

    def places_of(self, films: Ints) -> Ints:
        """Where the server's films stand."""
        return self.ids.get_indexer(pd.Index(films))

    def among(self, films: Collection[int]) -> Bools:
        """Which places hold these of the server's films."""
        return self.ids.isin(list(films)) & (np.arange(len(self)) < self._stored)

    def matching(self, candidates: Collection[Candidate]) -> Bools:
        """Which places hold these films, by either of their ids."""
        films = [candidate.film for candidate in candidates if candidate.film is not None]
        imdb_ids = [candidate.imdb_id for candidate in candidates if candidate.imdb_id]
        return self.among(films) | self.imdb_ids.isin(imdb_ids)

    def seen_by(self, member: int) -> Bools:
        return np.bincount(self._viewed[self._viewers == member], minlength=len(self)) > 0

    def audience(self, without: Collection[int] = ()) -> Ints:
        """How many members have seen each film."""
        counted = ~np.isin(self._viewers, list(without))
        return np.bincount(self._viewed[counted], minlength=len(self))

    def candidate(self, place: int) -> Candidate:
        imdb_id = self.imdb_ids[place]
        return Candidate(
            int(self.ids[place]) if place < self._stored else None,
            None if pd.isna(imdb_id) else int(imdb_id),
        )
