"""Choosing films: for one member, or for a room. Scores are shares of the scale."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple, Protocol

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from core.analysis.model import Model
from core.analysis.model.features import look_up
from core.analysis.snapshot import Snapshot
from core.domain.facts import Entry
from core.domain.records import Film, WatchlistEntry

ROOM = 12  # how many active members stand for "the group"
_SEEN_PENALTY = 0.25  # if everyone has seen it
_WISHED_BONUS = 0.04
_FRIENDS_BONUS = 0.05  # for a film that many friends love
_LOVED = 0.8
_EASY_TO_FIND = 50_000  # votes
_OBSCURITY_PENALTY = 0.05  # for each tenfold fewer


class Catalog(Protocol):
    def well_known(self) -> pd.DataFrame: ...

    def entry(self, imdb_id: int) -> Entry | None: ...


class Wanted(NamedTuple):
    """What narrows the choice."""

    genre: int = 0  # bits
    minutes: int | None = None
    withheld: Collection[int] = ()  # films whose guesses are secret for now


class Choice(NamedTuple):
    film: Film
    scores: list[float]  # for each member: their rating if they have one, else the guess
    seen: list[bool]
    wishes: list[WatchlistEntry]


def appeal(scores: NDArray[np.float64], seen: NDArray[np.bool_]) -> NDArray[np.float64]:
    """For each column of members × films. The least happy person counts as much as all together."""
    liking = (scores.mean(axis=0) + scores.min(axis=0)) / 2
    return np.asarray(liking - _SEEN_PENALTY * seen.mean(axis=0))


def for_room(
    model: Model,
    snapshot: Snapshot,
    catalog: Catalog,
    members: Sequence[int],
    wishes: Sequence[WatchlistEntry],
    wanted: Wanted,
    limit: int,
) -> list[Choice]:
    """From the watchlists first. The rest are films that most of the room has not seen."""
    field = _Field(model, snapshot, catalog, members, wishes, wanted)
    shared = field.among(wish.film for wish in wishes if wish.shared)
    eligible = shared | (field.seen.mean(axis=0) <= 0.5)
    merit = appeal(field.scores, field.seen) - field.obscurity * ~field.wished + field.wished
    return field.best(merit, eligible, limit)


def for_member(
    model: Model,
    snapshot: Snapshot,
    catalog: Catalog,
    member: int,
    wishes: Sequence[WatchlistEntry],
    wanted: Wanted,
    limit: int,
) -> list[Choice]:
    """The best guesses, leaning towards friends' favourites and films that are easy to find."""
    field = _Field(model, snapshot, catalog, [member], wishes, wanted)
    ratings = snapshot.ratings("everything")
    films, shares = ratings["film"], ratings["share"]
    loved = field.ids.get_indexer(pd.Index(films[shares >= _LOVED]))
    love = np.bincount(loved[loved >= 0], minlength=len(field.ids))
    merit = field.scores[0] + _FRIENDS_BONUS * love / (love + 1) + _WISHED_BONUS * field.wished
    return field.best(merit - field.obscurity, ~field.seen[0], limit)


class _Field:
    """The films in the running: the server's, and the catalogue's under minus their IMDb id."""

    def __init__(
        self,
        model: Model,
        snapshot: Snapshot,
        catalog: Catalog,
        members: Sequence[int],
        wishes: Sequence[WatchlistEntry],
        wanted: Wanted,
    ) -> None:
        self._snapshot, self._catalog, known = snapshot, catalog, catalog.well_known()
        self._wishes = [wish for wish in wishes if wish.shared or wish.member in members]
        own = np.array(list(snapshot.films), np.int64)
        fresh = ~known.index.isin([film.imdb_id or 0 for film in snapshot.films.values()])
        fresh_ids = -known.index.to_numpy()[fresh]
        ids = np.append(own, fresh_ids)
        listed = known.to_numpy()[fresh]
        rows = np.vstack([look_up(own, snapshot.facts), listed])
        _, _, minutes, genres, _, votes, *_ = rows.T
        suits = ~np.isin(ids, list(wanted.withheld))
        if wanted.genre:
            suits &= np.fmax(genres, 0).astype(int) & wanted.genre > 0
        if wanted.minutes:
            suits &= minutes <= wanted.minutes
        self.ids = pd.Index(ids[suits], dtype=np.int64)

        self._series = rows[suits, 0]
        facts = pd.DataFrame(rows, ids, snapshot.facts.columns, copy=False)
        self.scores, self.seen = filled_in(model, snapshot, members, self.ids, facts)
        self.wished = self.among(wish.film for wish in self._wishes)
        # Beside a catalogue, a film that it lacks is as hard to find as one with 100 votes.
        fame = np.fmax(votes[suits], 100).clip(max=_EASY_TO_FIND)
        self.obscurity = _OBSCURITY_PENALTY * np.log10(_EASY_TO_FIND / fame)

    def among(self, films: Iterable[int]) -> NDArray[np.bool_]:
        return self.ids.isin(list(films))

    def best(
        self, merit: NDArray[np.float64], eligible: NDArray[np.bool_], limit: int
    ) -> list[Choice]:
        """At most one film of a series, unless someone asked for it."""
        choices: list[Choice] = []
        series = set()
        for place in np.argsort(-merit, kind="stable"):
            if len(choices) == limit:
                break
            if not (eligible[place] and (film := self._film(int(self.ids[place])))):
                continue
            if (key := self._series[place]) not in series or self.wished[place]:
                series.add(key)
                scores, seen = self.scores[:, place].tolist(), self.seen[:, place].tolist()
                wishes = [wish for wish in self._wishes if wish.film == film.id]
                choices.append(Choice(film, scores, seen, wishes))
        return choices

    def _film(self, id: int) -> Film | None:
        """None if the catalogue has been replaced this moment, by one without it."""
        if id in self._snapshot.films:
            return self._snapshot.films[id]
        entry = self._catalog.entry(-id)
        return Film.of(entry) if entry else None


def filled_in(
    model: Model,
    snapshot: Snapshot,
    members: Sequence[int],
    films: "pd.Index[int]",
    facts: pd.DataFrame,
) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
    """Members × films: ratings with guesses in the gaps, and which cells are ratings."""
    scores = np.array(model.table(members, films.to_numpy(), facts), float)
    seen = np.zeros(scores.shape, bool)
    for row, columns, shares in _rated_cells(snapshot, members, films):
        scores[row, columns], seen[row, columns] = shares, True
    return scores, seen


def _rated_cells(
    snapshot: Snapshot, members: Sequence[int], films: "pd.Index[int]"
) -> Iterable[tuple[int, NDArray[np.intp], NDArray[np.float64]]]:
    ratings = snapshot.ratings("everything")
    columns = films.get_indexer(pd.Index(ratings["film"]))
    raters, shares = ratings["member"].to_numpy(), ratings["share"].to_numpy()
    for row, member in enumerate(members):
        theirs = (raters == member) & (columns >= 0)
        yield row, columns[theirs], shares[theirs]
