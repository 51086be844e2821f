"""How good /recommend's lists and /deck's cards are: python -m benchmarks.lists DATA_FOLDER

benchmarks/model.md describes the method.
"""

import argparse
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.sparse import csr_array
from threadpoolctl import threadpool_limits

from benchmarks.groups import by_group, read_data, show
from core.analysis.model import fit
from core.analysis.recommending import Pool, Wanted, for_member, next_card

LENGTH = 10
DISCOUNTS = 1 / np.log2(np.arange(LENGTH) + 2)
HIT_PERCENTILE = 70
CANON = 8.3
RANKED = ["importers", "diarists", "cinephiles"]
EASE_PENALTY, EASE_FEWEST_RATERS = 200, 5
CARDS, NEWCOMERS, FRIENDS = 20, 40, 8


# A recommender takes a pool, and gives a function from a member to their best places in it.


def matinee(pool):
    model = fit(pool.ratings, pool.facts)
    place_of = {pool.candidate(place): place for place in range(len(pool))}
    return lambda member: [
        place_of[choice.candidate] for choice in for_member(model, pool, member, Wanted(), LENGTH)
    ]


def guess_alone(pool):
    model = fit(pool.ratings, pool.facts)
    return lambda member: best(pool, member, model.table([member], pool.ids, pool.facts)[0])


def imdb_votes(pool):
    return lambda member: best(pool, member, np.nan_to_num(pool.fact("votes")))


def club_popularity(pool):
    scores = pool.audience() + np.nan_to_num(pool.fact("votes")) / 1e8
    return lambda member: best(pool, member, scores)


def ease(movielens):
    """Steck's EASE, learnt from which films MovieLens's people rated."""
    ratings = movielens.ratings
    ratings = ratings[ratings.groupby("film")["film"].transform("size") >= EASE_FEWEST_RATERS]
    film, imdb_ids = pd.factorize(ratings["film"].map(movielens.links))
    seen = csr_array((np.ones(len(film)), (ratings["member"], film)))
    inverse = np.linalg.inv((seen.T @ seen).toarray() + EASE_PENALTY * np.eye(len(imdb_ids)))
    weights = np.eye(len(imdb_ids)) - inverse / inverse.diagonal()

    def recommender(pool):
        column = imdb_ids.get_indexer(pool.imdb_ids.fillna(0).astype(int))
        known = column >= 0

        def recommend(member):
            scores = weights[column[known & pool.seen_by(member)]].sum(axis=0)
            return best(pool, member, np.where(known, scores[column], -np.inf))

        return recommend

    return recommender


def best(pool, member, scores):
    return np.argsort(-np.where(pool.seen_by(member), -np.inf, scores), kind="stable")[:LENGTH]


def hidden_ratings(recommender, well_known, group):
    """Hide each fold in turn, and see how many of its well-liked films the lists find."""
    gains, found = [], []
    for train, test in group.folds("fold"):
        pool = group.pool(train, well_known)
        recommend = recommender(pool)
        for member, own in train.groupby("member")["share"]:
            hidden = test[test["member"] == member]
            bar = np.percentile(own, HIT_PERCENTILE)
            if hits := (hidden["share"] >= bar).sum():
                shares = shares_of([*map(pool.candidate, recommend(member))], hidden, group.links)
                gains.append(DISCOUNTS[: len(shares)] @ (shares >= bar) / DISCOUNTS[:hits].sum())
                found.append(pd.DataFrame({"above": shares - own.mean(), "hit": shares >= bar}))
    found = pd.concat(found)
    return {
        f"NDCG@{LENGTH}": np.mean(gains),
        "Hits above the member's mean, out of 10": 10 * found["above"][found["hit"]].mean(),
        "All hidden ratings that were listed, likewise": 10 * found["above"].mean(),
    }


def shares_of(candidates, ratings, links):
    """NaN where there is none. A film that only hidden ratings name is known by its IMDb id."""
    by_film = dict(zip(ratings["film"], ratings["share"], strict=True))
    by_link = {links[film]: share for film, share in by_film.items() if links[film]}
    return np.array([by_film.get(c.film, by_link.get(c.imdb_id, np.nan)) for c in candidates])


def canon(recommenders, well_known, group):
    pool, members = group.pool(group.ratings, well_known), group.ratings["member"].unique()
    shares = {}
    for name, recommender in recommenders.items():
        places = np.concatenate([*map(recommender(pool), members)])
        shares[name] = 100 * np.mean(pool.fact("rating")[places] >= CANON)
    return shares


def deck(movielens, well_known):
    """People of MovieLens join clubs of others, and have seen just what they rated."""
    random, everyone = np.random.default_rng(0), movielens.ratings
    year = 2018  # MovieLens ends then.
    films = well_known[well_known["year"] <= year]
    found = {"IMDb votes": [], "/deck": []}
    for _ in range(NEWCOMERS):
        newcomer, *friends = random.choice(everyone["member"].unique(), 1 + FRIENDS, replace=False)
        club = everyone[everyone["member"].isin(friends)]
        theirs = set(everyone.loc[everyone["member"] == newcomer, "film"])
        seen, not_seen = [], []
        for _ in range(CARDS):
            unscored = pd.DataFrame({"member": newcomer, "film": seen})
            pool = Pool(club, movielens.facts, movielens.links, films, year, unscored=unscored)
            card = next_card(pool, newcomer, not_seen)
            if card.film in theirs:
                seen.append(card.film)
            else:
                not_seen.append(card)
        found["/deck"].append(len(seen))
        famous = movielens.facts["votes"].nlargest(CARDS).index
        found["IMDb votes"].append(len(theirs.intersection(famous)))
    return pd.DataFrame(found).agg(["mean", "sem"]).T


def main(folder):
    groups, dated, movielens, well_known = read_data(folder)
    recommenders = {
        "IMDb votes": imdb_votes,
        "Most seen in the club": club_popularity,
        "EASE": ease(movielens),
        "The guess alone": guess_alone,
        "/recommend": matinee,
    }
    ranked = {name: groups[name] for name in RANKED}
    others = {"graders": groups["graders"], "bad-movies": dated}
    for label, chosen in (("", ranked), (", in two further clubs", others)):
        results = pd.concat(
            {
                name: by_group(chosen, partial(hidden_ratings, recommender, well_known))
                for name, recommender in recommenders.items()
            }
        )
        for measure, table in results.groupby(level=1, sort=False):
            show(f"{measure}{label}", table.droplevel(1), 3)
    famous = by_group(groups, partial(canon, recommenders, well_known))
    show(f"Recommended films with {CANON} or more on IMDb, %", famous, 0)
    show(f"Films seen, of {CARDS} cards", deck(movielens, well_known))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    with threadpool_limits(1):
        main(parser.parse_args().data)
