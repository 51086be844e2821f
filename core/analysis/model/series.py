"""What the rated films of a series say about its others."""

from typing import NamedTuple, Self

import numpy as np

from core.analysis.model.arrays import Floats, Ints, compact, places
from core.domain.facts import COLUMNS

NO_SERIES = -1


class Effects(NamedTuple):
    """A number for each of some keys, and 0 for any other."""

    keys: Ints
    values: Floats

    @classmethod
    def average(cls, keys: Ints, values: Floats, doubt: float) -> Self:
        """The mean value of each key, as if it had `doubt` more values that were 0."""
        real = keys != NO_SERIES
        found, place, counts = np.unique(keys[real], return_inverse=True, return_counts=True)
        means = np.bincount(place, values[real]) / (counts + doubt)
        return cls(found, compact(np.append(means, 0)))

    def of(self, keys: Ints) -> Floats:
        return self.values[places(self.keys, keys)]


def series_of(known: Floats) -> Ints:
    """For films that `features.look_up` has given."""
    return np.asarray(np.fmax(known[:, COLUMNS.index("series")], NO_SERIES), np.int64)


def member_series(members: Ints, series: Ints) -> Ints:
    """One key for a member's place and a series. `NO_SERIES`, having every bit set, stays so."""
    return members << 32 | series
