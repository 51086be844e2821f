"""A year in a few superlatives. Scores are shares of the scale."""

from typing import NamedTuple

import pandas as pd

from core.analysis import boards
from core.analysis.baseline import summarise
from core.analysis.snapshot import Snapshot


class Standout(NamedTuple):
    """A film, a member or one's rating of the other, with a figure and one to set beside it."""

    film: int | None
    member: int | None
    figure: float
    beside: float = 0


class Recap(NamedTuple):
    films: int
    ratings: int
    members: int
    average: float
    by_month: list[int]  # films
    standouts: dict[str, Standout]


def recap(snapshot: Snapshot, live: pd.DataFrame, year: int, member: int | None) -> Recap | None:
    """The server's year, from the ratings that its boards count, or one member's."""
    whose = snapshot.ratings("here") if member is None else snapshot.of_member(member)
    ratings = whose[whose["watched_on"].dt.year == year]
    if ratings.empty:
        return None
    order = boards.best(ratings)
    standouts = {"best": _film(order)}
    if len(worst := boards.best(ratings, sign=-1).drop(order.index[0])):
        standouts["worst"] = _film(worst)
    if member is None:
        standouts |= _of_the_group(snapshot, ratings)
    else:
        standouts |= _hottest_take(snapshot, ratings, member)
    calls = live.merge(ratings[["member", "film"]]).sort_values("miss", kind="stable")
    for name, place in (("best call", 0), ("worst call", -1))[: len(calls)]:
        call = calls.iloc[place]
        standouts[name] = Standout(
            int(call["film"]), int(call["member"]), call["guess"], call["share"]
        )
    months = ratings.groupby("film")["watched_on"].min().dt.month.value_counts()
    return Recap(
        len(order),
        len(ratings),
        ratings["member"].nunique(),
        ratings["share"].mean(),
        [int(months.get(month, 0)) for month in range(1, 13)],
        standouts,
    )


def _film(board: pd.DataFrame) -> Standout:
    return Standout(int(board.index[0]), None, board["mean"].iloc[0], board["count"].iloc[0])


def _of_the_group(snapshot: Snapshot, ratings: pd.DataFrame) -> dict[str, Standout]:
    found = {}
    if len(split := boards.divisive(ratings)):
        found["divisive"] = Standout(
            int(split.index[0]), None, split["low"].iloc[0], split["high"].iloc[0]
        )
    if len(critics := boards.best(ratings, "member", sign=-1)) > 1:
        found["harshest"] = Standout(
            None, int(critics.index[0]), critics["mean"].iloc[0], critics["count"].iloc[0]
        )
    # Each pick counts once, at its average, however many came to watch it.
    films = summarise(ratings, "film")
    picked_by = {night.film: night.picker for night in snapshot.nights.values()}
    pickers = [picked_by.get(id) for id in films.index]
    picks = pd.DataFrame({"member": pickers, "share": films["mean"].to_numpy()})
    if len(picks := picks[picks["member"].isin(list(snapshot.members))].astype({"member": int})):
        top = boards.best(picks, "member")
        found["picker"] = Standout(
            None, int(top.index[0]), top["mean"].iloc[0], top["count"].iloc[0]
        )
    return found


def _hottest_take(snapshot: Snapshot, ratings: pd.DataFrame, member: int) -> dict[str, Standout]:
    everyone = snapshot.ratings("everything")
    others = summarise(everyone[everyone["member"] != member], "film")["mean"]
    own = ratings.set_index("film")["share"]
    gaps = (own - others).abs().dropna()
    if not gaps.any():
        return {}
    film = int(gaps.nlargest(1).index[0])
    return {"hottest": Standout(film, None, own[film], others[film])}
