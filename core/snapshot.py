"""One server's ratings at one moment, as tables."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from core.baseline import Baseline
from core.model.arrays import places
from core.records import Member
from core.shelf import Shelf
from core.store.ratings import POINT, SOURCES

DISCORD, EXPORT = SOURCES.index("discord"), SOURCES.index("export")
_NARROW = "day", "source"

Version = tuple[int, float | None]  # the server's revision, and the catalogue's edition


@dataclass
class Snapshot:
    """Never changed once made, so threads can share it.

    `ratings` has the columns of `core.store.ratings.COLUMNS`, and `share`: score / scale.
    `counted` leaves out the films that are known only from one member's export.
    """

    scale: float
    members: dict[int, Member]
    films: Shelf
    ratings: pd.DataFrame
    facts: pd.DataFrame
    version: Version = (0, None)
    counted: pd.DataFrame = field(init=False)
    baseline: Baseline = field(init=False)

    def __post_init__(self) -> None:
        self.counted = self.ratings
        exported = self.ratings["source"].to_numpy() == EXPORT
        if exported.any():
            self.counted = self.ratings[~exported | self.ratings["film"].duplicated(keep=False)]
        self.baseline = Baseline.fit(self.ratings, self.counted)

    @property
    def size(self) -> int:
        """In ratings. A member costs a fit as much as dozens of them."""
        return len(self.ratings) + len(self.films) + 40 * len(self.members)

    @property
    def weight(self) -> int:
        rows = len(self.ratings) + len(self.counted) * (self.counted is not self.ratings)
        return 14_000 + 300 * len(self.members) + 160 * len(self.films) + 56 * rows

    def of_member(self, member: int) -> pd.DataFrame:
        return self.ratings[self.ratings["member"] == member]

    def shares_of(self, member: int) -> list[float]:
        shares = self.ratings["share"].to_numpy()[self.ratings["member"].to_numpy() == member]
        return list(shares.tolist())

    def scores_of(self, film: int) -> dict[int, float]:
        """Each member's share for the film, highest first."""
        rows = self.ratings["film"].to_numpy() == film
        members, shares = (
            self.ratings[name].to_numpy()[rows].tolist() for name in ("member", "share")
        )
        return dict(sorted(zip(members, shares, strict=True), key=lambda pair: -pair[1]))

    def active(self, limit: int) -> list[Member]:
        """Those who rated most lately, or most of all in one import. Nobody who has retired."""
        ids = np.array(sorted(self.members), np.int64)
        latest = np.full(len(ids) + 1, -1)
        raters = places(ids, self.ratings["member"].to_numpy())
        np.maximum.at(latest, raters, self.ratings["revision"].to_numpy())
        order = np.lexsort([-self.baseline.members.count_of(ids), -latest[:-1]])
        ranked = (self.members[id] for id in ids[order].tolist())
        return [member for member in ranked if not member.retired][:limit]


def ratings_table(columns: Mapping[str, str]) -> pd.DataFrame:
    """From the JSON arrays that the store gives."""
    arrays: dict[str, Any] = {
        name: np.fromstring(array[1:-1], np.int32 if name in _NARROW else np.int64, sep=",")
        for name, array in columns.items()
    }
    score, scale = arrays["score"] / POINT, arrays["scale"] / POINT
    return pd.DataFrame(
        arrays | {"score": score, "scale": scale, "share": score / scale}, copy=False
    )
