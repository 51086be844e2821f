"""/accuracy."""

import asyncio

import pandas as pd

from bot.cards.card import Card, Picture, Strong, Table
from bot.cards.wording import Figures, count, what_counts
from bot.charts import Scatter
from bot.commands.scopes import Counting, counted_snapshot, scope_buttons
from bot.framework.command import Caller, call, command
from core.analysis import accuracy
from core.analysis.accuracy import PREDICTORS, Trial, improvement, rmse
from core.club import Club, guessing

_SOLID_TEST = 30  # ratings


@command("accuracy", "Look around")
async def accuracy_(club: Club, caller: Caller, counting: Counting = "here") -> Card:
    """How good my predictions are here, in a test and on the record."""
    snapshot, figures = await counted_snapshot(club, counting), Figures(club.scale)
    trial = await asyncio.to_thread(
        lambda: accuracy.run_trial(*accuracy.split(snapshot, counting), snapshot.facts)
    )
    live = await guessing.live_record(club)
    if counting == "nights":
        live = live[live["night"] > 0]
    test = trial.test
    points = list(zip(test["share"].tolist(), test["guess"].tolist(), strict=True))
    return Card(
        "How good are my guesses?",
        [
            Strong(f"I miss by about {figures.fine(rmse(test, 'guess'))}"),
            _meaning(trial),
            Picture(Scatter("On the line is spot on", points, club.scale, "Rating", "My guess")),
            _table(trial, figures),
            Strong("On the record"),
            _record(live, figures),
        ],
        f"RMSE is the typical miss; large ones weigh more. {what_counts(snapshot, counting)}",
        buttons=[scope_buttons(snapshot, counting, call("accuracy"))],
    )


def _meaning(trial: Trial) -> str:
    gain = improvement(trial.test, "guess")
    sentences = [
        f"That is {abs(gain):.1f}% {'less' if gain >= 0 else 'more'} than the raw average does.",
        f"I learnt from {count(len(trial.train), 'rating')}",
        f"and was tested on {len(trial.test):,} others.",
    ]
    if len(trial.test) < _SOLID_TEST:
        sentences.append("So small a test is mostly luck.")
    return " ".join(sentences)


def _table(trial: Trial, figures: Figures) -> Table:
    rows: list[tuple[str, ...]] = []
    for predictor, name in PREDICTORS.items():
        rows.append((*(figures.fine(rmse(part, predictor)) for part in trial), name))
        if predictor != "average":
            gains = (f"{improvement(part, predictor):+z.1f}%".replace("-", "−") for part in trial)
            rows.append((*gains, "improvement"))
    return Table(rows, ("train", "test", "RMSE"))


def _record(live: pd.DataFrame, figures: Figures) -> str:
    if live.empty:
        return "Nothing yet. With each new /rate I note what I would have guessed."
    raw_miss = (live["share"] - live["average"]).abs().mean()
    return (
        f"Over {count(len(live), 'rating')} that I guessed in advance, I missed by"
        f" {figures.fine(live['miss'].mean())} on average, and the raw average by"
        f" {figures.fine(raw_miss)}. My 80% range held {live['held'].mean():.0%} of the time."
    )
