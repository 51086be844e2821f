"""A year, or all time, in a few totals and superlatives. Scores are shares of the scale."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Literal, NamedTuple

import pandas as pd

from core.analysis import boards, taste
from core.analysis.baseline import summarise
from core.analysis.snapshot import Snapshot
from core.domain.records import Scope

Prize = Literal[
    "best",
    "worst",
    "divisive",
    "picker",
    "generous",
    "harshest",
    "hottest",
    "match",
    "best call",
    "worst call",
]

_MOST_YEARS = 10  # on a timeline
_FEWEST_OTHERS = 2  # for a take to be hot


class Standout(NamedTuple):
    """A film, a member, or one's rating of the other."""

    prize: Prize
    figure: float
    film: int | None = None
    member: int | None = None
    beside: float = 0  # a second score, to set beside the figure
    among: int = 0  # how many picks or shared films the figure comes from


def dated_scores(snapshot: Snapshot, scope: Scope, today: date) -> pd.DataFrame:
    """The scope's scores. A night's have the night's date, and a date still to come is none."""
    scores = snapshot.scores(scope)
    nights = {id: night.watched_on for id, night in snapshot.nights.items()}
    days = pd.Series(nights, dtype="datetime64[s]").reindex(scores["night"]).set_axis(scores.index)
    days = days.fillna(scores["watched_on"])
    return scores.assign(watched_on=days.where(days <= pd.Timestamp(today)))


def years_of(scores: pd.DataFrame) -> list[int]:
    return sorted(scores["watched_on"].dropna().dt.year.unique().tolist())


@dataclass
class Recap:
    """Of the whole club or of one member, in one year or in all."""

    snapshot: Snapshot
    scope: Scope
    scores: pd.DataFrame  # from `dated_scores`
    year: int | None
    member: int | None

    @cached_property
    def ratings(self) -> pd.DataFrame:
        everyones = self._everyones
        return everyones if self.member is None else everyones[everyones["member"] == self.member]

    @cached_property
    def films(self) -> pd.DataFrame:
        """Best first. Of a member's equal scores, the latest comes first."""
        if self.member is None:
            return boards.best(self.ratings)
        own = self.ratings.iloc[::-1].sort_values("share", ascending=False, kind="stable")
        return pd.DataFrame({"mean": own["share"].to_numpy(), "count": 1}, own["film"])

    @property
    def raters(self) -> list[int]:
        """Everyone with a rating in the period, those with the most first."""
        return self._everyones["member"].value_counts().index.tolist()

    def hours(self) -> float | None:
        """None unless the catalogue knows the length of nearly every film."""
        minutes = self.snapshot.facts["minutes"].reindex(self.films.index)
        return float(minutes.sum()) / 60 if minutes.notna().mean() >= 0.9 else None

    def timeline(self) -> dict[int, int]:
        """How many films were first seen in each month of the year, or in each recent year."""
        days = self.ratings.groupby("film")["watched_on"].min().dropna()
        if days.empty:
            return {}
        if self.year:
            counts, steps = days.dt.month.value_counts(), range(1, 13)
        else:
            counts = days.dt.year.value_counts()
            steps = range(counts.index.min(), counts.index.max() + 1)[-_MOST_YEARS:]
        return {step: int(counts.get(step, 0)) for step in steps}

    def standouts(self, live: pd.DataFrame) -> list[Standout]:
        """`live` is the record of guesses. No guest wins, and nobody with a single rating."""
        if self.member is None:
            found = [*self._best_and_worst(), *self._divisive(), *self._picker(), *self._critics()]
        else:
            found = [*self._least_liked(), *self._closest_match(self.member)]
        return [*found, *self._hottest_take(), *self._calls(live)]

    @cached_property
    def _everyones(self) -> pd.DataFrame:
        """Each member's last score of the period, so that a rewatch rewrites no earlier year."""
        scores = self.scores
        if self.year:
            scores = scores[scores["watched_on"].dt.year == self.year]
        return scores.drop_duplicates(["member", "film"], keep="last")

    @cached_property
    def _regulars(self) -> list[int]:
        counts = self._everyones["member"].value_counts()
        return [id for id in self.snapshot.regulars(self.scope) if counts.get(id, 0) > 1]

    @property
    def _eligible(self) -> pd.DataFrame:
        """The ratings for which a member can be named."""
        if self.member is not None:
            return self.ratings
        return self.ratings[self.ratings["member"].isin(self._regulars)]

    def _best_and_worst(self) -> Iterator[Standout]:
        best = _first(self.films)
        yield Standout("best", best.mean, film=best.id)
        others = boards.best(self.ratings, sign=-1).drop(best.id)
        if len(others) and (worst := _first(others)).mean < best.mean:
            yield Standout("worst", worst.mean, film=worst.id)

    def _least_liked(self) -> Iterator[Standout]:
        if (worst := _first(self.films.iloc[::-1])).mean < _first(self.films).mean:
            yield Standout("worst", worst.mean, film=worst.id)

    def _divisive(self) -> Iterator[Standout]:
        if len(split := boards.divisive(self.ratings)):
            top = split.iloc[0]
            yield Standout("divisive", top["low"], film=int(split.index[0]), beside=top["high"])

    def _picker(self) -> Iterator[Standout]:
        nights = [self.snapshot.nights.get(id) for id in self.ratings["night"].unique()]
        pickers = boards.pickers(self.snapshot, "nights", filter(None, nights))
        if len(pickers):
            top = _first(pickers)
            yield Standout("picker", top.mean, member=top.id, among=top.ratings)

    def _critics(self) -> Iterator[Standout]:
        if len(self._regulars) < 2:
            return
        kindest = _first(boards.best(self._eligible, "member"))
        harshest = _first(boards.best(self._eligible, "member", sign=-1).drop(kindest.id))
        if harshest.mean < kindest.mean:
            yield Standout("generous", kindest.mean, member=kindest.id)
            yield Standout("harshest", harshest.mean, member=harshest.id)

    def _closest_match(self, member: int) -> Iterator[Standout]:
        alike = taste.likeness(taste.shared_films(self._everyones, member))
        alike = alike[alike.index.isin(self._regulars) & (alike["likeness"] > 0)]
        if len(alike):
            top = alike.iloc[0]
            yield Standout(
                "match", top["likeness"], member=int(alike.index[0]), among=int(top["count"])
            )

    def _hottest_take(self) -> Iterator[Standout]:
        """The score furthest from the average of everyone else's for that film."""
        takes = self._eligible.join(summarise(self._everyones, "film"), on="film")
        takes = takes[takes["count"] > _FEWEST_OTHERS]
        others = (takes["mean"] * takes["count"] - takes["share"]) / (takes["count"] - 1)
        heat = (takes["share"] - others).abs()
        if len(heat) and heat.max() > 1e-9:
            take = takes.assign(others=others).iloc[int(heat.argmax())]
            film, member = int(take["film"]), int(take["member"])
            yield Standout("hottest", take["share"], film, member, beside=take["others"])

    def _calls(self, live: pd.DataFrame) -> Iterator[Standout]:
        rated = self._eligible[["member", "film", "share"]]
        calls = live.merge(rated).sort_values("miss", kind="stable")
        if len(calls) > 0:
            yield _call("best call", calls.iloc[0])
        if len(calls) > 1:
            yield _call("worst call", calls.iloc[-1])


class _Leader(NamedTuple):
    id: int
    mean: float
    ratings: int


def _first(board: pd.DataFrame) -> _Leader:
    return _Leader(int(board.index[0]), board["mean"].iloc[0], int(board["count"].iloc[0]))


def _call(prize: Prize, call: "pd.Series[float]") -> Standout:
    return Standout(prize, call["share"], int(call["film"]), int(call["member"]), call["guess"])
