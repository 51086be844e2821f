"""Mean-field coordinate ascent for the model

    score[u, f] = weights[u] · features[f] + loadings[u] · factors[f] + own pick + noise[u]

Each step sets one group of unknowns to its best Gaussian belief, given the others. Every sum over
ratings is a matrix product, so a sweep takes time in proportion to their number.
"""

from typing import Any

import numpy as np
from scipy.sparse import csr_array

from core.analysis.model import priors
from core.analysis.model.arrays import Bools, Floats, Ints, inverses, outers, paired_dots
from core.analysis.model.pooling import PooledWeights

_SWEEPS = 6  # More make no better guesses.
_DENSE = 12_000  # Up to this many members × films, a full table is quicker than a sparse one.
_FEWEST_FACTORS, _MOST_FACTORS, _MEMBERS_PER_FACTOR = 3, 8, 30
_LOUDEST = 200  # Members whose disagreements give the taste factors their start.


class Inference:
    """The beliefs about one club, while they are being fitted. Ratings come sorted by member."""

    def __init__(
        self,
        member: Ints,
        film: Ints,
        scores: Floats,
        picked: Bools,
        features: Floats,
        beliefs: Floats,
        members: int,
    ) -> None:
        self.member, self.film, self.features = member, film, features
        self.picked, self.own_pick = picked, priors.OWN_PICK
        self.scores = scores - self.own_pick * picked
        self.starts = member.searchsorted(np.arange(members + 1))
        self.seen = self._by_member(np.ones(len(scores)))
        self.seen_by = self.seen.T
        self.feature_moments = np.stack(
            [self.seen @ (features * x[:, None]) for x in features.T], 1
        )

        factors = min(_FEWEST_FACTORS + members // _MEMBERS_PER_FACTOR, _MOST_FACTORS)
        hidden = [priors.APPEAL] + [priors.TASTE] * (factors - 1)
        self.weights = PooledWeights(beliefs, members)
        self.loadings = PooledWeights(np.array(hidden), members)
        self.noise = np.full(members, priors.NOISE**2)
        self.unexplained = self._beyond_features()

    def run(self) -> None:
        for sweep in range(_SWEEPS):
            if sweep == 1:
                self._start_tastes()
            self._update_films()
            self._update_members()
            if self.picked.any():
                self._update_own_pick()

    def residuals(self) -> Floats:
        """What is left of each score once the model has had its say."""
        return self.unexplained - self._by_factors()

    def _beyond_features(self) -> Floats:
        return self.scores - paired_dots(self.weights.means, self.member, self.features, self.film)

    def _by_factors(self) -> Floats:
        return paired_dots(self.loadings.means, self.member, self.factors, self.film)

    def _by_member(self, values: Floats) -> Any:
        """One value for each rating, as a table of members by films."""
        members, films = len(self.starts) - 1, len(self.features)
        if members * films > _DENSE:
            return csr_array((values, self.film, self.starts), (members, films))
        table = np.zeros((members, films))
        table[self.member, self.film] = values
        return table

    def _update_films(self) -> None:
        trust, weights, x = 1 / self.noise, self.weights, self.features
        loadings = self.loadings.means
        moments = (outers(loadings) + self.loadings.covariances) * trust[:, None, None]
        self.factor_covariances = inverses(_summed(self.seen_by, moments), np.ones(len(loadings.T)))
        trusted = np.column_stack([trust, trust[:, None] * loadings])
        pulls, totals = self._by_member(self.unexplained).T @ trusted, self.seen_by @ trusted
        factors = np.einsum("fij,fj->fi", self.factor_covariances, pulls[:, 1:])

        # Factors and the club's weights can explain the same things, and would take dozens of
        # sweeps to settle which does. So the factors give way to where the weights are heading.
        give = np.einsum("fij,fj->fi", self.factor_covariances, totals[:, 1:])
        firmness = totals[:, 0] - np.einsum("fi,fi->f", totals[:, 1:], give)
        left = pulls[:, 0] - np.einsum("fi,fi->f", totals[:, 1:], factors)
        shift = np.linalg.solve(
            x.T * firmness @ x + np.diag(1 / weights.doubt),
            x.T @ left - (weights.club - weights.expected) / weights.doubt,
        )
        self.factors = factors - give * (x @ shift)[:, None]

    def _update_members(self) -> None:
        member, weights, loadings = self.member, self.weights, self.loadings
        trust = 1 / self.noise[:, None]
        pull = self._by_member(self.scores - self._by_factors()) @ self.features
        weights.update(trust[:, None] * self.feature_moments, trust * pull)
        self.unexplained = self._beyond_features()

        moments = outers(self.factors)
        moments += self.factor_covariances
        moments = _summed(self.seen, moments)
        pull = self._by_member(self.unexplained) @ self.factors
        loadings.update(trust[:, None] * moments, trust * pull)

        # The expected squared error: that of the means, and what uncertainty adds to it.
        errors = (
            np.bincount(member, self.unexplained**2, len(trust))
            - 2 * np.vecdot(loadings.means, pull)
            + np.einsum("uij,uij->u", outers(loadings.means) + loadings.covariances, moments)
            + np.einsum("uij,uij->u", weights.covariances, self.feature_moments)
        )
        weight = priors.NOISE_RATINGS
        usual = (errors.sum() + weight * priors.NOISE**2) / (len(member) + weight)
        self.noise = (errors + weight * usual) / (np.diff(self.starts) + weight)

    def _update_own_pick(self) -> None:
        """Learn what pickers add to their own films, and keep it out of the scores."""
        extras = self.residuals()[self.picked] + self.own_pick
        total = extras.sum() + priors.OWN_PICKS * priors.OWN_PICK
        change = float(total / (len(extras) + priors.OWN_PICKS)) - self.own_pick
        self.own_pick += change
        self.scores[self.picked] -= change
        self.unexplained[self.picked] -= change

    def _start_tastes(self) -> None:
        """Point the taste factors along the main ways in which members disagree.

        A random start would make the answer depend on how members are numbered. So would choosing
        between equals, which is why members and directions that tie for last place all stay out.
        """
        residuals, tastes = self.residuals(), self.loadings.means[:, 1:]
        loudness = self._by_member(residuals**2).sum(1)
        loud = np.flatnonzero(_lead(loudness, _LOUDEST) > 1e-9)
        table = self._by_member(residuals)[loud]
        overlaps = table @ table.T @ np.eye(len(loud))  # The identity makes a sparse table dense.
        strengths, directions = np.linalg.eigh(overlaps)
        sizes = np.sqrt(_lead(strengths, tastes.shape[1]) / (strengths + 1) * len(loud))
        start = (directions * sizes)[:, ::-1][:, : tastes.shape[1]]
        tastes[loud, : start.shape[1]] = start * priors.TASTE.between_members


def _summed(table: Any, matrices: Floats) -> Floats:
    """For each row of the table, the sum of the matrices of its columns."""
    sums: Floats = table @ matrices.reshape(len(matrices), -1)
    return sums.reshape(-1, *matrices.shape[1:])


def _lead(values: Floats, count: int) -> Floats:
    """By how much the `count` largest values lead the rest, which get 0."""
    runner_up = float(np.sort(values)[:-count].max(initial=0))
    return (values - runner_up).clip(min=0)
