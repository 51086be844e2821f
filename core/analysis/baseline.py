"""The baseline estimate: the heart of Matinee, and always shown exactly.

    baseline = μ + film bias + member bias

μ is the mean of the ratings. A film's or a member's bias is the mean of theirs minus μ, and 0 if
there are none. Everything here is in shares of the scale, and nothing is clipped.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from core.analysis.model.arrays import Floats, Ints, places


@dataclass(frozen=True, slots=True)
class Summary:
    """The mean and number of each member's or film's ratings, by sorted `ids`."""

    ids: Ints
    means: Floats
    counts: Ints

    @classmethod
    def of(cls, ratings: pd.DataFrame, by: str) -> "Summary":
        keys = np.asarray(ratings[by], np.int64)
        ids, place, counts = np.unique(keys, return_inverse=True, return_counts=True)
        return cls(ids, np.bincount(place, ratings["share"], len(ids)) / counts, counts)

    def mean_of(self, ids: ArrayLike, otherwise: float) -> Floats:
        return np.append(self.means, otherwise)[places(self.ids, ids)]

    def count_of(self, ids: ArrayLike) -> Ints:
        return np.append(self.counts, 0)[places(self.ids, ids)]

    def table(self) -> pd.DataFrame:
        return pd.DataFrame({"mean": self.means, "count": self.counts}, self.ids)


def summarise(ratings: pd.DataFrame, by: str) -> pd.DataFrame:
    """The `mean` and `count` of each member's or film's ratings."""
    return Summary.of(ratings, by).table()


@dataclass(frozen=True)
class Baseline:
    mean: float  # NaN without ratings
    members: Summary
    films: Summary

    @classmethod
    def fit(cls, ratings: pd.DataFrame) -> "Baseline":
        mean = float(ratings["share"].mean())
        return cls(mean, Summary.of(ratings, "member"), Summary.of(ratings, "film"))

    def member_bias(self, members: ArrayLike) -> Floats:
        return self.members.mean_of(members, self.mean) - self.mean

    def film_bias(self, films: ArrayLike) -> Floats:
        return self.films.mean_of(films, self.mean) - self.mean

    def estimate(self, members: ArrayLike, films: ArrayLike) -> Floats:
        return self.mean + self.film_bias(films) + self.member_bias(members)
