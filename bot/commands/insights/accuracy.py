"""/accuracy."""

import asyncio

import pandas as pd

from bot.cards.card import Card, Strong, Table
from bot.cards.wording import Figures, count, what_counts
from bot.charts import Scatter
from bot.commands.parts import rated_snapshot
from bot.framework.command import Caller, command
from core.analysis import accuracy
from core.analysis.accuracy import PREDICTORS, improvement, rmse
from core.club import Club, guessing

_SOLID_TEST = 30  # ratings


@command("accuracy", "Look around")
async def accuracy_(club: Club, caller: Caller) -> Card:
    """How good my predictions are here, in a test and on the record."""
    snapshot, figures = await rated_snapshot(club), Figures(club.scale)
    trial = await asyncio.to_thread(
        lambda: accuracy.run_trial(*accuracy.split(snapshot), snapshot.facts)
    )
    live = await guessing.live_record(club)
    test, gain = trial.test, improvement(trial.test, "guess")
    meaning = (
        f"I learnt from {count(len(trial.train), 'rating')} and was tested on {len(test):,} others."
        f" On those my best guess missed by about {figures.fine(rmse(test, 'guess'))}:"
        f" {abs(gain):.0f}% {'less' if gain >= 0 else 'more'} than the group's average does."
    )
    rows: list[tuple[str, ...]] = []
    for predictor, name in PREDICTORS.items():
        rows.append((*(figures.fine(rmse(part, predictor)) for part in trial), name))
        if predictor != "average":
            gains = (f"{improvement(part, predictor):+z.1f}%".replace("-", "−") for part in trial)
            rows.append((*gains, "  improvement"))
    points = list(zip(test["share"].tolist(), test["guess"].tolist(), strict=True))
    return Card(
        "How good are my guesses?",
        [
            meaning + " So small a test is mostly luck." * (len(test) < _SOLID_TEST),
            Table(rows, ("train", "test", "RMSE")),
            Strong("On the record"),
            _record(live, figures),
        ],
        f"RMSE is the typical miss, with large misses weighing more. {what_counts(snapshot)}",
        chart=Scatter(
            "The test: on the line is spot on", points, club.scale, "Actual rating", "Best guess"
        ),
    )


def _record(live: pd.DataFrame, figures: Figures) -> str:
    if live.empty:
        return "Nothing yet. With each new /rate I note what I would have guessed."
    raw_miss = (live["share"] - live["average"]).abs().mean()
    return (
        f"Over {count(len(live), 'rating')} that I guessed in advance, I missed by"
        f" {figures.fine(live['miss'].mean())} on average, and the raw average by"
        f" {figures.fine(raw_miss)}. My 80% range held {live['held'].mean():.0%} of the time."
    )
