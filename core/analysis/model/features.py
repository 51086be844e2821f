"""A film's public facts, as numbers that a member's weights can multiply."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from core.analysis.model import priors
from core.analysis.model.arrays import Floats, Ints, places
from core.domain.facts import COLUMNS, GENRES

RATERS = list(priors.FEATURES).index("raters")


def look_up(films: ArrayLike, facts: pd.DataFrame) -> Floats:
    """Each film's row of `facts`, or NaNs."""
    ids = facts.index.to_numpy(np.int64)
    order = ids.argsort()
    rows = np.append(order, len(ids))[places(ids[order], films)]
    return np.vstack([facts.to_numpy(float), np.full(len(COLUMNS), np.nan)]).take(rows, 0)


def describe(known: Floats, raters: Floats | Ints) -> Floats:
    """The `priors.FEATURES` of films that have been looked up, NaN where not known."""
    _, year, minutes, genres, rating, votes, *_ = known.T
    # A film without votes is as likely to be new as obscure.
    votes = np.where(votes > 0, votes, np.nan)
    # The first few hundred voters are mostly fans.
    trust = np.fmin(votes / (votes + priors.PUBLIC_VOTES), 1)
    numbers = [
        np.ones(len(known)),
        trust * (rating - 6.5) / 2 - 0.25,
        (np.log(votes) - 11.5) / 1.7,
        (year - 2000) / 20,
        np.minimum((minutes - 110) / 25, 3),
        np.isnan(rating),
        # Where the public is silent, the club's own attention stands in for fame.
        np.where(np.isnan(rating), np.log(raters), np.nan),
    ]
    bits = np.fmax(genres, 0).astype(np.int32) >> np.arange(len(GENRES), dtype=np.int32)[:, None]
    described = np.vstack([*numbers, bits & 1]).T
    described[np.isnan(genres), len(numbers) :] = np.nan
    return described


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
