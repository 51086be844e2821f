"""How far off the predictions are: on ratings held back, and on the live record."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from core.analysis import model
from core.analysis.baseline import Baseline
from core.analysis.snapshot import Snapshot
from core.domain.errors import Refusal
from core.domain.records import Forecast, Scope

FEWEST_RATINGS = 10
PREDICTORS = {"average": "Raw average", "baseline": "Baseline", "guess": "Best guess"}
_TRAINING_SHARE = 0.7
_SEED = 1895


class Trial(NamedTuple):
    """Both parts' ratings, with a further column for each of the PREDICTORS."""

    train: pd.DataFrame
    test: pd.DataFrame


def split(snapshot: Snapshot, scope: Scope = "here") -> tuple[pd.DataFrame, pd.DataFrame]:
    """70 and 30 per cent. Dealt by names, so the order in which ratings arrived plays no part."""
    ratings = snapshot.ratings(scope)
    if len(ratings) < FEWEST_RATINGS:
        raise Refusal(
            f"Too few ratings to measure accuracy: that takes {FEWEST_RATINGS},"
            f" and there are {len(ratings)}."
        )
    places = [
        pd.Index(sorted(named, key=lambda id: str(named[id]).casefold())).get_indexer(
            pd.Index(ratings[column])
        )
        for column, named in (("member", snapshot.members), ("film", snapshot.films))
    ]
    order = np.random.RandomState(_SEED).permutation(np.lexsort(places))
    cut = int(len(order) * _TRAINING_SHARE)
    return ratings.take(order[:cut]), ratings.take(order[cut:])


def run_trial(train: pd.DataFrame, test: pd.DataFrame, facts: pd.DataFrame) -> Trial:
    baseline, fitted = Baseline.fit(train), model.fit(train, facts)

    def predicted(part: pd.DataFrame) -> pd.DataFrame:
        members, films = part["member"].to_numpy(), part["film"].to_numpy()
        return pd.DataFrame(
            {
                "share": part["share"].to_numpy(),
                "average": baseline.mean,
                "baseline": baseline.estimate(members, films),
                "guess": fitted.predict(members, films, facts, part.get("picked", False)).guess,
            }
        )

    return Trial(predicted(train), predicted(test))


def rmse(part: pd.DataFrame, predictor: str) -> float:
    return float(np.sqrt(np.mean((part[predictor].to_numpy() - part["share"].to_numpy()) ** 2)))


def improvement(part: pd.DataFrame, predictor: str) -> float:
    """In per cent of the raw average's RMSE. 0 where that has no error to improve on."""
    raw = rmse(part, "average")
    return 100 * (1 - rmse(part, predictor) / raw) if raw > 1e-9 else 0.0


def live_record(ratings: pd.DataFrame, forecasts: Sequence[Sequence[float]]) -> pd.DataFrame:
    """Ratings given in Discord that were guessed in advance, with `miss` and `held` (in range)."""
    guessed = pd.DataFrame(list(forecasts), columns=["member", "film", *Forecast._fields])
    guessed = guessed.astype({"member": int, "film": int} | dict.fromkeys(Forecast._fields, float))
    record = ratings[ratings["source"] == "discord"].merge(guessed, on=["member", "film"])
    return record.assign(
        miss=(record["share"] - record["guess"]).abs(),
        held=record["share"].between(record["low"] - 1e-9, record["high"] + 1e-9),
    )
