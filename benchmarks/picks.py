"""How /pick's first choice turns out: python -m benchmarks.picks DATA_FOLDER

A fifth of a group's films is hidden from the model, with all of their ratings. A trial is a room
of members, and a watchlist of hidden films that all of them went on to rate.
"""

import argparse
import itertools
from pathlib import Path
from random import Random

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from benchmarks.groups import NO_FACTS, read_data
from core.analysis.model import fit
from core.analysis.recommending import Pool, Wanted, for_room

ROOM = 3
WATCHLIST, SHORTEST_WATCHLIST = 5, 3
TRIALS_A_FOLD = 200
CHOOSERS = "/pick", "public rating", "random"


def trials(group, year):
    """For each trial: its fold, and each chooser's actual average and lowest score, out of 10."""
    random = Random(0)
    for fold, (train, test) in enumerate(group.folds("film_fold")):
        model = fit(train, group.facts)
        hidden = test.pivot_table(index="member", columns="film", values="share")
        pool = Pool(train, group.facts, group.links, NO_FACTS, year)
        for room, films in _rooms(hidden, random):
            [first] = for_room(model, pool, room, Wanted(listed=films), 1)
            actual = (10 * hidden.loc[room, films]).agg(["mean", "min"])
            public = group.facts["rating"].reindex(films).fillna(0)
            best_liked = actual.loc[:, public == public.max()].mean(axis=1)
            yield fold, *actual[first.candidate.film], *best_liked, *actual.mean(axis=1)


def _rooms(hidden, random):
    rated = hidden.notna()
    rooms = [
        (list(room), shared)
        for room in itertools.combinations(hidden.index, ROOM)
        if len(shared := list(hidden.columns[rated.loc[list(room)].all()])) >= SHORTEST_WATCHLIST
    ]
    drawn = {}
    for room, shared in random.choices(rooms, k=TRIALS_A_FOLD) if rooms else ():
        films = sorted(random.sample(shared, min(WATCHLIST, len(shared))))
        drawn[*room, *films] = room, films
    return drawn.values()


def report(name, count, by_fold):
    """Trials share films, so the standard error is taken over folds, which share none."""
    cells = []
    for measure in ("average", "lowest"):
        scores = by_fold.xs(measure, axis=1, level=1)
        cells += [f"{score:7.2f}" for score in scores.mean()]
        gains = (scores["/pick"] - scores[other] for other in CHOOSERS[1:])
        cells += [f"{gain.mean():+8.2f} ±{gain.sem():.2f}" for gain in gains]
    print(f"{name:14}{count:7,}{len(by_fold):6}", *cells, sep="")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    columns = pd.MultiIndex.from_product([CHOOSERS, ["average", "lowest"]])
    heads = f"{'/pick':>7}{'public':>7}{'random':>7}{'over public':>14}{'over random':>14}"
    print(f"{'':29}{'The average score':49}The lowest score\n{'':14} trials folds{heads * 2}")
    with threadpool_limits(1):
        groups, _, _, well_known = read_data(data)
        found, year = [], int(well_known["year"].max())
        for name, group in groups.items():
            rows = np.array(list(trials(group, year))).reshape(-1, 7)
            by_fold = pd.DataFrame(rows[:, 1:], rows[:, 0], columns).groupby(level=0).mean()
            report(name, len(rows), by_fold)
            found.append((len(rows), by_fold))
    counts, tables = zip(*found, strict=True)
    report("all", sum(counts), pd.concat(tables))


if __name__ == "__main__":
    main()
