"""A model, and what it was fitted to."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from core.analysis.model import Model, fit
from core.analysis.snapshot import Snapshot, Version
from core.domain.records import Forecast


@dataclass(frozen=True, slots=True)
class Fitted:
    """Far smaller than its snapshot and dearer to make, so it is kept for longer."""

    model: Model
    version: Version
    size: int  # the snapshot's
    whole: bool  # no rating was hidden from it
    seen: NDArray[np.int64]  # a `_pair` for each rating
    average: float | None

    @classmethod
    def to(cls, snapshot: Snapshot, hidden: Collection[tuple[int, int]]) -> "Fitted":
        """Fit to every rating but the `hidden` (member, film) pairs."""
        ratings = snapshot.ratings
        pairs = _pair(ratings["member"], ratings["film"])
        if hidden:
            shown = ~np.isin(pairs, [_pair(*each) for each in hidden])
            ratings, pairs = ratings[shown], pairs[shown]
        average = float(ratings["share"].mean()) if len(ratings) else None
        model, whole = fit(ratings, snapshot.facts), len(pairs) == len(snapshot.ratings)
        return cls(model, snapshot.version, snapshot.size, whole, pairs, average)

    @property
    def weight(self) -> int:
        members, films = len(self.model.members.ids), len(self.model.films.ids)
        return 4000 + 300 * members + 60 * films + 20 * len(self.seen)

    def saw(self, member: int, film: int) -> bool:
        return _pair(member, film) in self.seen

    def forecasts(self, members: Sequence[int], film: int, facts: pd.DataFrame) -> list[Forecast]:
        guesses = self.model.predict(members, np.full(len(members), film), facts)
        return [
            Forecast(guess, low, high, guess if self.average is None else self.average)
            for guess, low, high in np.column_stack(guesses).tolist()
        ]


def _pair(member: int | NDArray[np.int64], film: int | NDArray[np.int64]) -> NDArray[np.int64]:
    return np.asarray(member << 32 | film)
