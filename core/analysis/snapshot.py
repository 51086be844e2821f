"""One server's viewings at one moment, as tables. Which scores a figure counts is decided here."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import get_args

import numpy as np
import pandas as pd

from core.analysis.baseline import Baseline
from core.domain.records import GIVEN_HERE, Film, Member, Night, Scope, Source

COLUMNS = ["member", "film", "night", "score", "scale", "watched_on", "source", "revision"]
_FEWEST_RATINGS = 2  # to be taken for a regular


def viewings_table(rows: Iterable[Sequence[object]]) -> pd.DataFrame:
    """From rows of `COLUMNS`, earliest first. Adds `share`, which is score / scale.

    `night` is 0 for a viewing that has none, `score` NaN and `watched_on` NaT.
    """
    given = dict(zip(COLUMNS, list(zip(*rows, strict=True)) or [()] * len(COLUMNS), strict=True))
    score, scale = np.array(given["score"], float), np.array(given["scale"], float)
    return pd.DataFrame(
        {
            "member": np.array(given["member"], np.int64),
            "film": np.array(given["film"], np.int64),
            "night": np.array([night or 0 for night in given["night"]], np.int64),
            "score": score,
            "scale": scale,
            "share": score / scale,
            "watched_on": np.array(given["watched_on"], "datetime64[s]"),
            "source": pd.Categorical(given["source"], get_args(Source)),
            "revision": np.array(given["revision"], np.int64),
        }
    )


@dataclass
class Snapshot:
    """Never changed once made, so threads can share it."""

    scale: float
    members: dict[int, Member]
    films: dict[int, Film]
    viewings: pd.DataFrame  # see `viewings_table`
    facts: pd.DataFrame
    nights: dict[int, Night] = field(default_factory=dict)  # the revealed ones, earliest first
    _ratings: dict[Scope, pd.DataFrame] = field(default_factory=dict, init=False)

    def scores(self, scope: Scope) -> pd.DataFrame:
        """Every scored viewing that the scope counts, rewatches included."""
        counted = self.viewings["share"].notna()
        match self.widened(scope):
            case "nights":
                counted &= self.viewings["night"] > 0
            case "here":
                counted &= self._given_here
        return self.viewings[counted]

    def ratings(self, scope: Scope) -> pd.DataFrame:
        """Each member's latest score for each film. `picked` marks a film that they chose."""
        scope = self.widened(scope)
        if scope not in self._ratings:
            latest = self.scores(scope).drop_duplicates(["member", "film"], keep="last")
            picks = self.picks
            pairs = pd.MultiIndex.from_frame(latest[["member", "film"]]) if picks else None
            self._ratings[scope] = latest.assign(picked=pairs is not None and pairs.isin(picks))
        return self._ratings[scope]

    def widened(self, scope: Scope) -> Scope:
        """`here` is `everything` on a server that has only personal scores, or none of them."""
        return "everything" if scope == "here" and not self._is_mixed else scope

    @cached_property
    def has_own_scores(self) -> bool:
        """Whether any score was given here, and not only in personal imports."""
        return bool((self._given_here & self.viewings["share"].notna()).any())

    @cached_property
    def baseline(self) -> Baseline:
        return Baseline.fit(self.ratings("here"))

    @cached_property
    def picks(self) -> set[tuple[int, int | None]]:
        """Each night's picker and film."""
        nights = self.nights.values()
        return {(night.picker, night.film) for night in nights if night.picker is not None}

    def of_member(self, member: int, scope: Scope = "everything") -> pd.DataFrame:
        ratings = self.ratings(scope)
        return ratings[ratings["member"] == member]

    def scores_of(self, film: int, scope: Scope = "everything") -> dict[int, float]:
        """Each member's share for the film, highest first."""
        ratings = self.ratings(scope)
        rated = ratings[ratings["film"] == film]
        pairs = zip(rated["member"].tolist(), rated["share"].tolist(), strict=True)
        return dict(sorted(pairs, key=lambda pair: (-pair[1], pair[0])))

    def regulars(self, scope: Scope) -> set[int]:
        """Those who can win a board or an award: no guest, and nobody with a single rating."""
        counts = self.ratings(scope)["member"].value_counts()
        return {
            id
            for id in counts.index[counts >= _FEWEST_RATINGS].tolist()
            if not self.members[id].guest
        }

    def by_activity(self) -> list[Member]:
        """Those who rated most lately, or most of all in one import. No guest, nobody retired."""
        revisions = self.ratings("everything").groupby("member")["revision"]
        latest, counts = revisions.max().to_dict(), revisions.size().to_dict()
        members = [
            member for member in self.members.values() if not (member.retired or member.guest)
        ]
        return sorted(members, key=lambda m: (-latest.get(m.id, -1), -counts.get(m.id, 0), m.id))

    def active(self, limit: int) -> list[Member]:
        """The regulars who stand for "the group". In a club that has none yet, anyone does."""
        members, regulars = self.by_activity(), self.regulars("everything")
        return ([member for member in members if member.id in regulars] or members)[:limit]

    @cached_property
    def _given_here(self) -> "pd.Series[bool]":
        return (self.viewings["night"] > 0) | self.viewings["source"].isin(GIVEN_HERE)

    @cached_property
    def _is_mixed(self) -> bool:
        return self.has_own_scores and not self._given_here[self.viewings["share"].notna()].all()
