"""Leaderboards. Ratings go in; a table comes out, indexed by film or member, first place first."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from core.analysis.baseline import Summary, summarise
from core.analysis.model.arrays import Floats, Ints
from core.analysis.snapshot import Snapshot
from core.domain.records import Night, Scope

_PRIOR_RATINGS = 2
_USUAL_SPREAD = 0.18  # of the scale, between two people's scores for a film


def best(ratings: pd.DataFrame, by: str = "film", sign: int = 1) -> pd.DataFrame:
    """Ranked by a cautious average; with `sign` −1, the worst first.

    Each average is pulled towards the group's, as if by two more ratings, and then marked down by
    its standard error. The pull alone would let a lone 5 win in a group that averages 4.8.
    """
    summary = Summary.of(ratings, by)
    return _ranked(summary.table(), _cautious_lead(summary, ratings, sign))


def divisive(ratings: pd.DataFrame) -> pd.DataFrame:
    """Ranked by the spread of scores, which counts for less among few. Adds `low` and `high`."""
    shares = ratings.groupby("film")["share"]
    table = summarise(ratings, "film").assign(low=shares.min(), high=shares.max())
    spread = shares.var(ddof=0) * table["count"] / (table["count"] + _PRIOR_RATINGS)
    return _ranked(table, spread.to_numpy()).query("high > low")


def most_active(ratings: pd.DataFrame) -> pd.DataFrame:
    table = summarise(ratings, "member")
    return _ranked(table, table["count"].to_numpy())


def against_public(ratings: pd.DataFrame, facts: pd.DataFrame) -> pd.DataFrame:
    """Ranked by the gap to the `public` rating, either way, which counts for less among few."""
    table = summarise(ratings, "film")
    table = table.assign(public=facts["rating"].reindex(table.index) / 10).dropna()
    gap = (table["mean"] - table["public"]).abs() * table["count"] / (table["count"] + 1)
    return _ranked(table, gap.to_numpy())


def pickers(
    snapshot: Snapshot, scope: Scope = "nights", nights: Iterable[Night] | None = None
) -> pd.DataFrame:
    """By how the others received their picks, of all nights or of these.

    Each pick counts once, at its average, however many came. A picker's mean is pulled towards
    that of all picks, as if by two more, so one lucky pick does not win and few are no handicap.
    """
    by, regulars = "night" if scope == "nights" else "film", snapshot.regulars(scope)
    picked = pd.DataFrame(
        [
            (night.id if scope == "nights" else night.film, night.picker)
            for night in (snapshot.nights.values() if nights is None else nights)
            if night.picker in regulars
        ],
        columns=[by, "picker"],
        dtype=np.int64,
    ).drop_duplicates()
    scores = snapshot.scores(scope) if scope == "nights" else snapshot.ratings(scope)
    others = scores.merge(picked, on=by).query("member != picker")
    picks = others.groupby(["picker", by], as_index=False)[["share"]].mean()
    table = summarise(picks, "picker")
    lead = (table["mean"] - picks["share"].mean()) * table["count"]
    return _ranked(table, (lead / (table["count"] + _PRIOR_RATINGS)).to_numpy())


def rank_of(id: int, ratings: pd.DataFrame, by: str = "film") -> tuple[int, int] | None:
    """The film's or night's place among the best, and how many there are."""
    summary = Summary.of(ratings, by)
    if id not in summary.ids:
        return None
    order = summary.ids[_order(_cautious_lead(summary, ratings, 1))]
    return int(np.argmax(order == id)) + 1, len(order)


def of_genre(facts: pd.DataFrame, genre: int) -> pd.DataFrame:
    return facts.loc[facts["genres"].astype(int) & genre > 0]


def _cautious_lead(summary: Summary, ratings: pd.DataFrame, sign: int) -> Floats:
    lead, weight = sign * (summary.means - ratings["share"].mean()), summary.counts + _PRIOR_RATINGS
    return np.asarray(lead * summary.counts / weight - _USUAL_SPREAD / np.sqrt(weight))


def _ranked(table: pd.DataFrame, merit: Floats) -> pd.DataFrame:
    return table.take(_order(merit))


def _order(merit: Floats) -> Ints:
    return np.argsort(-merit.round(12), kind="stable")
