"""One server's ratings at one moment, as tables."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from core.analysis.baseline import Baseline
from core.analysis.model.arrays import Records, places
from core.analysis.shelf import Shelf
from core.domain.records import Census, Member
from core.store.ratings import POINT, SOURCES

DISCORD, EXPORT = SOURCES.index("discord"), SOURCES.index("export")
RATING = np.dtype(
    [
        ("member", np.int64),
        ("film", np.int64),
        ("share", float),
        ("score", float),
        ("scale", float),
        ("revision", np.int64),
        ("day", np.int32),
        ("source", np.int32),
    ]
)

Version = tuple[int, float | None]  # the server's revision, and the catalogue's edition


@dataclass
class Snapshot:
    """Never changed once made, so threads can share it.

    `ratings` has the columns of `core.store.ratings.COLUMNS`, and `share`: score / scale.
    `counted` leaves out the films that are known only from one member's export. They are numpy
    records, since a DataFrame costs more to make than most replies do to work out.
    """

    scale: float
    members: dict[int, Member]
    films: Shelf
    ratings: Records
    facts: pd.DataFrame
    version: Version = (0, None)
    counted: Records = field(init=False)
    baseline: Baseline = field(init=False)

    def __post_init__(self) -> None:
        self.counted = self.ratings
        exported = self.ratings["source"] == EXPORT
        if exported.any():
            shared = pd.Index(self.ratings["film"]).duplicated(keep=False)
            self.counted = self.ratings[~exported | shared]
        self.baseline = Baseline.fit(self.ratings, self.counted)

    @property
    def size(self) -> int:
        return Census(len(self.ratings), len(self.films), len(self.members)).size

    @property
    def weight(self) -> int:
        rows = len(self.ratings) + len(self.counted) * (self.counted is not self.ratings)
        return 8000 + 300 * len(self.members) + 160 * len(self.films) + RATING.itemsize * rows

    def of_member(self, member: int) -> Records:
        return self.ratings.compress(self.ratings["member"] == member)

    def scores_of(self, film: int) -> dict[int, float]:
        """Each member's share for the film, highest first."""
        pairs = self.ratings[self.ratings["film"] == film][["member", "share"]].tolist()
        return dict(sorted(pairs, key=lambda pair: -pair[1]))

    def active(self, limit: int) -> list[Member]:
        """Those who rated most lately, or most of all in one import. Nobody who has retired."""
        ids = np.array(sorted(self.members), np.int64)
        latest = np.full(len(ids) + 1, -1)
        raters = places(ids, self.ratings["member"])
        np.maximum.at(latest, raters, self.ratings["revision"])
        order = np.lexsort([-self.baseline.members.count_of(ids), -latest[:-1]])
        ranked = (self.members[id] for id in ids[order].tolist())
        return [member for member in ranked if not member.retired][:limit]


def ratings_table(columns: Mapping[str, str]) -> Records:
    """From the JSON arrays that the store gives."""
    arrays = {name: np.fromstring(text[1:-1], np.int64, sep=",") for name, text in columns.items()}
    ratings = np.empty(len(arrays["film"]), RATING)
    for name, array in arrays.items():
        ratings[name] = array / POINT if name in ("score", "scale") else array
    ratings["share"] = ratings["score"] / ratings["scale"]
    return ratings
