"""Would other constants guess better? Each is tried smaller and larger, leaving a group out.

    uv run --with-requirements benchmarks/peers.txt python -m benchmarks.constants DATA_FOLDER

A change is worth making if it is chosen whichever group is left out.
"""

import argparse
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from unittest.mock import patch

import pandas as pd
from threadpoolctl import threadpool_limits

from benchmarks import peers
from benchmarks.groups import by_group, read_data, show
from benchmarks.prediction import skill
from core.analysis.model import priors
from core.domain.facts import GENRES

FACTORS = 2 / 3, 3 / 2
WORTH_HAVING = 0.01  # points of skill
NUMBERS = [
    "NOISE",
    "SPREAD",
    "SPREAD_RATINGS",
    "NOISE_RATINGS",
    "SCATTER_MEMBERS",
    "PUBLIC_VOTES",
    "BEND",
]
WEIGHTS = ["APPEAL", "TASTE", *(name for name in priors.FEATURES if name not in GENRES), "genres"]


def scaled(name, field, factor):
    if field is None:
        return patch.object(priors, name, getattr(priors, name) * factor)
    table = next((t for t in (priors.KIN, vars(priors)) if name in t), priors.FEATURES)
    old = {key: table[key] for key in (GENRES if name == "genres" else [name])}
    return patch.dict(
        table, {key: p._replace(**{field: getattr(p, field) * factor}) for key, p in old.items()}
    )


def measures(group, changes=()):
    with ExitStack() as changed:
        for change in changes:
            changed.enter_context(scaled(*change))
        return {
            "Rated films": skill(peers.matinee, group, "fold"),
            "Films nobody rated": skill(peers.matinee, group, "film_fold"),
            "Rated films, no catalogue": skill(peers.matinee, group.without_facts(), "fold"),
        }


def main(data):
    groups = read_data(data).groups
    now = show("Skill as it is", by_group(groups, measures))[list(groups)].mean()
    constants = [(name, None) for name in NUMBERS]
    constants += [(name, field) for name in WEIGHTS for field in priors.Prior._fields]
    constants += [(name, field) for name in priors.KIN for field in priors.Kin._fields]
    gains = {
        change: pd.DataFrame({n: measures(g, [change]) for n, g in groups.items()}).mean() - now
        for change in [(*constant, factor) for constant in constants for factor in FACTORS]
    }
    chosen = {
        name: [
            change
            for change, gain in gains.items()
            if gain.drop(name).mean() > WORTH_HAVING and gain.drop(name).gt(0).mean() > 0.5
        ]
        for name in groups
    }
    left_out = pd.DataFrame({name: measures(group, chosen[name]) for name, group in groups.items()})
    show(
        "With the changes that the other groups chose", left_out.assign(mean=left_out.mean(axis=1))
    )
    for change, times in Counter(c for changes in chosen.values() for c in changes).most_common():
        print(f"Chosen {times} times of {len(groups)}: {change}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    with threadpool_limits(1):
        main(parser.parse_args().data)
