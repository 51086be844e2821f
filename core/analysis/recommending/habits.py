"""What people choose to watch, which says as much about them as their scores do.

A logistic regression gives the chance that each film is one that they have seen. It is fitted for
the club as a whole, and from there for whoever is asked about.
"""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
from scipy.special import expit, log_expit, logsumexp

from core.analysis.model import Lifts
from core.analysis.model.arrays import Bools, Floats, Ints
from core.analysis.model.features import acclaim, fame, genre_flags
from core.analysis.recommending.pool import Pool
from core.domain.facts import GENRES

# Eras are bumps around these ages, in years. Recent ones are narrow, since so much is seen new.
_ERA_AGES = np.array([86, 66, 51, 41, 31, 23, 16, 11, 7, 4, 1])
_ERA_WIDTHS = np.array([15, 10, 7, 6, 5, 4, 3, 3, 2, 2, 2])
_FAR = 5  # widths. Beyond it a bump is so tiny as to be slow to multiply.
_FEWEST_VOTES = 100  # A film that the catalogue lacks is taken to be this obscure.
_HOUSEHOLD_NAME = 300_000  # votes, beyond which more fame is no reason to suggest a film
_STEPS, _SETTLED = 12, 0.05
_DECK_FAVOURITES = 50  # Half of the likeliest so many films will have been seen, at a guess.


class _Prior(NamedTuple):
    mean: float
    between_clubs: float
    between_members: float
    columns: int = 1


# In the order of the columns of `_describe`, and then of the ties in `_starting_point`.
_FACTS = {
    "constant": _Prior(0, 10, 10),
    "votes": _Prior(1.5, 0.7, 0.35),
    "rating": _Prior(0, 1, 0.25),
    "era": _Prior(0, 1, 0.5, len(_ERA_AGES)),
    "genres": _Prior(0, 1, 0.4, len(GENRES)),
}
_TIES = {
    "friends": _Prior(1, 0, 0.5),
    "series": _Prior(0.7, 0, 0.3),
    "director": _Prior(0.7, 0, 0.3),
    "club's director": _Prior(0.3, 0, 0.3),
}
_PRIORS = _FACTS | _TIES
_WIDTHS = [prior.columns for prior in _PRIORS.values()]
_NAMES = np.repeat(list(_PRIORS), _WIDTHS)
_MEANS, _BETWEEN_CLUBS, _BETWEEN_MEMBERS, _ = np.repeat(list(_PRIORS.values()), _WIDTHS, axis=0).T
_IS_FACT = np.isin(_NAMES, list(_FACTS))


class Habits(NamedTuple):
    """A fitted regression: a row of `traits` for each film of the pool."""

    traits: Floats
    weights: Floats

    def log_chances(self) -> Floats:
        return np.asarray(log_expit(self.traits @ self.weights))

    def lifts(self, places: Ints) -> Lifts:
        """What sets these films apart from the pool's average one, in log odds."""
        terms = (self.traits[places] - self.traits.mean(axis=0)) * self.weights

        def total(*names: str) -> Floats:
            return np.asarray(terms[:, np.isin(_NAMES, names)].sum(axis=1))

        return Lifts(
            public=total("votes", "rating"),
            era=total("era"),
            genres=terms[:, _NAMES == "genres"],
            friends=total("friends"),
            series=total("series"),
            director=total("director", "club's director"),
        )


def habits_of(pool: Pool, members: Collection[int], seen: Bools) -> Habits:
    """Of a member, or of several as one, who have `seen` some of the pool."""
    friends = pool.audience(without=members)
    traits, start = _starting_point(pool, friends, seen)
    # An obscure film that no friend has seen is in the pool only because they saw it.
    fair = pool.well_known | (friends > 0)
    weights = _regress(traits[fair], seen[fair], start, _BETWEEN_MEMBERS)
    votes = _NAMES == "votes"
    traits[:, votes] = np.minimum(traits[:, votes], fame(np.array(_HOUSEHOLD_NAME)))
    return Habits(traits, weights)


def habits_from_answers(pool: Pool, member: int, seen: Bools, not_seen: Bools) -> Habits:
    """Of a newcomer, whose silence about a film says nothing yet."""
    traits, start = _starting_point(pool, pool.audience(without=[member]), seen)
    constant = _NAMES == "constant"
    start[constant] -= np.median(np.sort(traits @ start)[-_DECK_FAVOURITES:])
    spreads = np.where(constant, 1, _BETWEEN_MEMBERS)
    answered = seen | not_seen
    return Habits(traits, _climb(traits[answered], seen[answered], start, spreads))


def _starting_point(pool: Pool, friends: Ints, seen: Bools) -> tuple[Floats, Floats]:
    """Each film's traits for these people, and the club's weights for them."""
    described, seen_in_club = _describe(pool), seen | (friends > 0)
    club = _regress(described, seen_in_club, _MEANS[_IS_FACT], _BETWEEN_CLUBS[_IS_FACT])
    club_chances = expit(described @ club)
    chances = club_chances * seen.sum() / club_chances.sum()
    directors = pool.family("director")
    ties = [
        np.log1p(friends),
        _keenness(pool.family("series"), seen, chances, doubt=0.5),
        _keenness(directors, seen, chances, doubt=0.5),
        _keenness(directors, seen_in_club, club_chances, doubt=1),
    ]
    return np.column_stack([described, *ties]), np.append(club, _MEANS[~_IS_FACT])


def _describe(pool: Pool) -> Floats:
    eras_away = (pool.year - pool.fact("year")[:, None] - _ERA_AGES) / _ERA_WIDTHS
    described = np.column_stack(
        [
            np.ones(len(pool)),
            fame(np.fmax(pool.fact("votes"), _FEWEST_VOTES)),
            acclaim(pool.fact("rating"), pool.fact("votes")),
            np.exp(-(eras_away.clip(-_FAR, _FAR) ** 2) / 2),
            genre_flags(pool.fact("genres")),
        ]
    )
    return np.where(np.isnan(described), 0, described)


def _keenness(family: Ints, seen: Bools, chances: Floats, doubt: float) -> Floats:
    """The log of how many of each film's relatives were seen, over how many were expected."""
    actual = np.bincount(family, seen)[family] - seen
    expected = np.bincount(family, chances)[family] - chances
    return np.asarray(np.log((actual + doubt) / (expected + doubt)))


def _regress(traits: Floats, seen: Bools, means: Floats, spreads: Floats) -> Floats:
    """The likeliest weights, from a constant that expects as many films as were seen."""
    if not len(seen):
        return means
    start = means.copy()
    start[0] += np.log(seen.sum() + 0.5) - logsumexp(traits @ means)
    return _climb(traits, seen, start, spreads)


def _climb(traits: Floats, seen: Bools, means: Floats, spreads: Floats) -> Floats:
    """Newton's method, under a Gaussian prior."""
    weights, precisions = means.copy(), spreads**-2.0
    # The curvature only steers, and is most of the work: single precision halves that.
    rough = traits.astype(np.float32)
    for _ in range(_STEPS):
        chances = expit(traits @ weights)
        slope = traits.T @ (seen - chances) - precisions * (weights - means)
        weighted = rough * np.sqrt(chances * (1 - chances), dtype=np.float32)[:, None]
        step = np.linalg.solve(weighted.T @ weighted + np.diag(precisions), slope)
        longest = np.abs(step).max()
        weights += step / max(longest, 1)  # Full steps overshoot, and never come back.
        if longest < _SETTLED:
            break
    return weights
