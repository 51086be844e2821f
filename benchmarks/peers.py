"""Matinee and its rivals behind one signature: (train, test, facts) → guesses, in shares."""

from collections.abc import Callable
from contextlib import redirect_stderr
from io import StringIO
from typing import Any

import myfm  # type: ignore[import-not-found]
import numpy as np
import pandas as pd
import surprise  # type: ignore[import-not-found]
from scipy.sparse import csr_array, csr_matrix, hstack

from core.analysis.baseline import Baseline
from core.analysis.model import features, fit, priors
from core.analysis.model.arrays import Floats

Predictor = Callable[[pd.DataFrame, pd.DataFrame, pd.DataFrame], Floats]

STARS = 5  # The peers' defaults are made for ratings out of five.
RATING_AND_VOTES = ["rating", "votes", "no rating"]
ALL_FACTS = [
    name for name in priors.FEATURES if name not in ("constant", "raters", "rating with votes")
]


def matinee(train: pd.DataFrame, test: pd.DataFrame, facts: pd.DataFrame) -> Floats:
    picked = test.get("picked", False)
    return fit(train, facts).predict(test["member"], test["film"], facts, picked).guess


def baseline(train: pd.DataFrame, test: pd.DataFrame, _: pd.DataFrame) -> Floats:
    return Baseline.fit(train).estimate(test["member"], test["film"])


def average(train: pd.DataFrame, test: pd.DataFrame, _: pd.DataFrame) -> Floats:
    return np.full(len(test), train["share"].mean())


def surprise_svd(train: pd.DataFrame, test: pd.DataFrame, _: pd.DataFrame) -> Floats:
    return _surprise(surprise.SVD(random_state=0), train, test)


def surprise_tuned(train: pd.DataFrame, test: pd.DataFrame, _: pd.DataFrame) -> Floats:
    return _surprise(surprise.BaselineOnly({"reg_i": 1, "reg_u": 15}, verbose=False), train, test)


def _surprise(algorithm: Any, train: pd.DataFrame, test: pd.DataFrame) -> Floats:
    stars = train[["member", "film"]].assign(stars=train["share"] * STARS)
    data = surprise.Dataset.load_from_df(stars, surprise.Reader(rating_scale=(0, STARS)))
    algorithm.fit(data.build_full_trainset())
    pairs = zip(test["member"], test["film"], strict=True)
    return np.array([algorithm.predict(member, film).est / STARS for member, film in pairs])


def my_fm(rank: int, given: list[str]) -> Predictor:
    """myFM's Gibbs sampler on the member, the film and some of the features that Matinee sees."""
    columns = features.columns(given)

    def predict(train: pd.DataFrame, test: pd.DataFrame, facts: pd.DataFrame) -> Floats:
        both = pd.concat([train, test])
        blocks = [_one_hot(both["member"]), _one_hot(both["film"])]
        if len(facts):
            known = features.look_up(both["film"], facts)
            described = features.describe(known, np.ones(len(both)))
            typical = features.typical_film(described, (np.arange(len(both)) < len(train)) * 1)
            blocks.append(csr_array(features.centred(described, typical)[:, columns]))
        design = csr_matrix(hstack(blocks))
        sampler = myfm.MyFMRegressor(rank, random_seed=0)
        with redirect_stderr(StringIO()):  # its progress bar
            sampler.fit(
                design[: len(train)],
                train["share"].to_numpy() * STARS,
                n_iter=200,
                group_shapes=[block.shape[1] for block in blocks],
            )
        return np.asarray(sampler.predict(design[len(train) :]) / STARS)

    return predict


def _one_hot(ids: "pd.Series[int]") -> "csr_array[Any]":
    return csr_array((np.ones(len(ids)), (np.arange(len(ids)), pd.factorize(ids)[0])))
