"""A film's public facts, as numbers that a member's weights can multiply."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from core.analysis.model import priors
from core.analysis.model.arrays import Floats, Ints, places
from core.domain.facts import COLUMNS, GENRES

PUBLIC = ["rating", "votes", "rating with votes"]


def columns(names: Iterable[str]) -> list[int]:
    """Where these features stand in what `describe` gives."""
    return [list(priors.FEATURES).index(name) for name in names]


def look_up(films: ArrayLike, facts: pd.DataFrame) -> Floats:
    """Each film's row of `facts`, or NaNs."""
    ids = facts.index.to_numpy(np.int64)
    order = ids.argsort()
    rows = np.append(order, len(ids))[places(ids[order], films)]
    return np.vstack([facts.to_numpy(float), np.full(len(COLUMNS), np.nan)]).take(rows, 0)


def column(known: Floats, name: str) -> Floats:
    """One fact of films that have been looked up."""
    return known[:, COLUMNS.index(name)]


def describe(known: Floats, raters: Floats | Ints) -> Floats:
    """The `priors.FEATURES` of films that have been looked up, NaN where not known."""
    year, minutes, genres, rating, votes = (
        column(known, name) for name in ("year", "minutes", "genres", "rating", "votes")
    )
    # A film without votes is as likely to be new as obscure.
    votes = np.where(votes > 0, votes, np.nan)
    numbers = [
        np.ones(len(known)),
        acclaim(rating, votes),
        fame(votes),
        # A high rating means more when a wide public gave it.
        (acclaim(rating, votes) - 0.2) * fame(votes),
        (year - 2000) / 20,
        np.minimum((minutes - 110) / 25, 3),
        np.isnan(rating),
        # Where the public is silent, the club's own attention stands in for fame.
        np.where(np.isnan(rating), np.log(raters), np.nan),
    ]
    described = np.vstack([*numbers, genre_flags(genres).T]).T
    described[np.isnan(genres), len(numbers) :] = np.nan
    return described


def acclaim(rating: Floats, votes: Floats) -> Floats:
    """The public rating, 0 for a decent film. The first few hundred voters are mostly fans."""
    trust: Floats = np.fmin(votes / (votes + priors.PUBLIC_VOTES), 1)
    return trust * (rating - 6.5) / 2 - 0.25


def fame(votes: Floats) -> Floats:
    """The number of votes, about 0 for a well-known film."""
    return (np.log(votes) - 11.5) / 1.7


def genre_flags(genres: Floats) -> NDArray[np.int32]:
    """A row for each film and a column of 0 or 1 for each genre."""
    bits = np.fmax(genres, 0).astype(np.int32)
    return (bits >> np.arange(len(GENRES), dtype=np.int32)[:, None] & 1).T


def typical_film(described: Floats, times_rated: Ints) -> Floats:
    """The average of each feature over a club's ratings, but 0 for the constant."""
    known = ~np.isnan(described)
    totals, counts = times_rated @ np.where(known, described, 0), times_rated @ known.astype(float)
    typical: Floats = totals / np.maximum(counts, 1)
    typical[0] = 0
    return typical


def centred(described: Floats, typical: Floats) -> Floats:
    """How films differ from the typical one, taking what is not known of them to be typical."""
    return np.where(np.isnan(described), 0, described - typical)
