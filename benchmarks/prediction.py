"""How well Matinee predicts, beside the baseline estimate, Surprise and myFM.

    uv run --with-requirements benchmarks/peers.txt python -m benchmarks.prediction DATA_FOLDER

benchmarks/model.md describes the folder and the method.
"""

import argparse
import resource
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from benchmarks import peers
from benchmarks.groups import NO_FACTS, Group, by_group, read_data, show
from core.analysis.model import fit

RATINGS_ONLY = {
    "Baseline estimate": peers.baseline,
    "Surprise SVD, defaults": peers.surprise_svd,
    "Surprise BaselineOnly, tuned": peers.surprise_tuned,
    "myFM, rank 0": peers.my_fm(0, []),
    "Matinee": peers.matinee,
}
WITH_FACTS = {
    "myFM, rank 0, rating and votes": peers.my_fm(0, peers.RATING_AND_VOTES),
    "myFM, rank 0, all facts": peers.my_fm(0, peers.ALL_FACTS),
    "Matinee, catalogue": peers.matinee,
}
AT_SCALE = {
    "Baseline estimate": peers.baseline,
    "Surprise SVD, defaults": peers.surprise_svd,
    "myFM, rank 8": peers.my_fm(8, []),
    "Matinee": peers.matinee,
}


def squared_errors(
    predictor: peers.Predictor, train: pd.DataFrame, test: pd.DataFrame, facts: pd.DataFrame
) -> float:
    return float(((predictor(train, test, facts).clip(0, 1) - test["share"].to_numpy()) ** 2).sum())


def skill(predictor: peers.Predictor, group: Group, split: str) -> float:
    """The per cent by which the RMSE over all folds is below that of the group's average."""
    ours, plain = (
        sum(squared_errors(each, *fold, group.facts) for fold in group.folds(split))
        for each in (predictor, peers.average)
    )
    return float(100 * (1 - np.sqrt(ours / plain)))


def coverage(group: Group, split: str) -> float:
    inside = 0
    for train, test in group.folds(split):
        _, low, high = fit(train, group.facts).predict(test["member"], test["film"], group.facts)
        inside += int(((low <= test["share"]) & (test["share"] <= high)).sum())
    return 100 * inside / len(group.ratings)


def seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """The median processor time."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return median(times)


def skills(group: Group, split: str) -> dict[str, float]:
    bare = {name: skill(each, group.without_facts(), split) for name, each in RATINGS_ONLY.items()}
    return bare | {name: skill(each, group, split) for name, each in WITH_FACTS.items()}


def coverages(group: Group) -> dict[str, float]:
    return {
        "Rated films": coverage(group, "fold"),
        "Films nobody rated": coverage(group, "film_fold"),
        "Rated films, no catalogue": coverage(group.without_facts(), "fold"),
    }


def picker_skills(group: Group) -> pd.DataFrame:
    blind = group._replace(ratings=group.ratings.drop(columns="picked"))
    splits = {"Rated films": "fold", "Films nobody rated": "film_fold"}
    return pd.DataFrame(
        {
            label: {
                "Known": skill(peers.matinee, group, split),
                "Unknown": skill(peers.matinee, blind, split),
            }
            for label, split in splits.items()
        }
    )


def sizes(group: Group) -> dict[str, float]:
    return {
        "Ratings": len(group.ratings),
        "In the catalogue, %": 100 * group.ratings["film"].isin(group.facts.index).mean(),
        "Fit, ms": 1000 * seconds(partial(fit, group.ratings, group.facts), repeats=9),
    }


def every_fifth_held_out(group: Group) -> pd.DataFrame:
    test = group.ratings.iloc[::5]
    train = group.ratings.drop(test.index)
    runs = {name: (predictor, NO_FACTS) for name, predictor in AT_SCALE.items()}
    rows = {}
    for name, (predictor, facts) in (
        runs | {"Matinee, catalogue": (peers.matinee, group.facts)}
    ).items():
        rmse = peers.STARS * np.sqrt(squared_errors(predictor, train, test, facts) / len(test))
        rows[name] = {"RMSE": rmse, "seconds": seconds(partial(predictor, train, test, facts))}
    return pd.DataFrame(rows).T


def growth(group: Group) -> pd.DataFrame:
    """The cost of a fit, and of one with ten copies of every member."""
    ratings = group.ratings[["member", "film", "share"]]
    rows = {}
    for copies in (1, 10):
        crowd = pd.concat(ratings.assign(member=ratings["member"] * 10 + n) for n in range(copies))
        spent = seconds(partial(fit, crowd, group.facts))
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
        rows[f"{crowd['member'].nunique():,} members"] = {"seconds": spent, "peak MB": megabytes}
    return pd.DataFrame(rows).T


def main(data: Path) -> None:
    groups, dated, movielens, _ = read_data(data)
    show("Groups", by_group(groups, sizes).drop(columns="mean"))
    # Before the peers run, since the peak memory is that of the whole process.
    grown = show("Fitting MovieLens with the catalogue", growth(movielens), 2)
    rated = show("Skill, rated films", by_group(groups, partial(skills, split="fold")))["mean"]
    unrated = show(
        "Skill, films nobody rated", by_group(groups, partial(skills, split="film_fold"))
    )["mean"]
    inside = show("Inside the 80% range, %", by_group(groups, coverages))["mean"]
    pickers = show("Skill in a club that records its pickers", picker_skills(dated))["Rated films"]
    large = show("MovieLens, every fifth row held out", every_fifth_held_out(movielens), 3)

    ours = ["Matinee", "Matinee, catalogue"]
    rivals, fm = rated.index.difference(ours), "myFM, rank 8"
    bare_rivals = rivals.intersection(list(RATINGS_ONLY))
    summary = {
        "Skill, rated films": (rated["Matinee, catalogue"], rated[rivals].max()),
        "Skill, films nobody rated": (unrated["Matinee, catalogue"], unrated[rivals].max()),
        "Skill, rated films, no catalogue": (rated["Matinee"], rated[bare_rivals].max()),
        "Skill gained by knowing the picker": (pickers["Known"] - pickers["Unknown"], np.nan),
        "Inside the 80% range, %": (inside["Rated films"], np.nan),
        "MovieLens RMSE": (large["RMSE"]["Matinee"], large["RMSE"].drop(ours).min()),
        "MovieLens, share of myFM's time": (large["seconds"]["Matinee"] / large["seconds"][fm], 1),
        "Ten times the members: times the time": (
            grown["seconds"].iloc[1] / grown["seconds"].iloc[0],
            np.nan,
        ),
        "Ten times the members: peak MB": (grown["peak MB"].iloc[1], np.nan),
    }
    show("Summary", pd.DataFrame(summary, index=["Matinee", "Best peer"]).T, 3)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Compare Matinee's guesses with its peers'.")
    parser.add_argument("data", type=Path, help="a folder that holds groups/, imdb/ and the rest")
    with threadpool_limits(1):
        main(parser.parse_args().data)
