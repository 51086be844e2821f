"""A linear regression for each member, in which members learn from one another."""

import numpy as np

from core.analysis.model import priors
from core.analysis.model.arrays import Floats, diagonals, inverses


class PooledWeights:
    """Beliefs about weights that scatter around the club's.

        weights[u] ~ N(club, scatter),   club ~ N(expected, doubt)

    A member with few ratings stays near the club, and one with many is free to differ.
    """

    def __init__(self, beliefs: Floats, members: int) -> None:
        """`beliefs` has a `Prior` for each weight."""
        self.expected, between_clubs, between_members = beliefs.T
        self.doubt, self.expected_scatter = between_clubs**2, between_members**2
        self.club, self.scatter = self.expected, self.expected_scatter
        self.club_covariance = np.diag(self.doubt)
        self.means = np.tile(self.club, (members, 1))
        self.covariances = np.tile(np.diag(self.scatter), (members, 1, 1))

    def update(self, information: Floats, pull: Floats) -> None:
        """Learn from each member's XᵀX and Xᵀy, both divided by that member's noise variance."""
        count, tie = len(pull), 1 / self.scatter
        self.covariances = inverses(information, tie)
        alone = np.matvec(self.covariances, pull)
        total = self.covariances.sum(0)

        # Members are integrated out, so the club and they are solved together in one step.
        precision = np.diag(1 / self.doubt + count * tie) - total * np.outer(tie, tie)
        self.club_covariance = np.linalg.inv(precision)
        evidence = self.expected / self.doubt + tie * alone.sum(0)
        self.club = self.club_covariance @ evidence
        self.means = alone + self.covariances @ (tie * self.club)

        strays = ((self.means - self.club) ** 2).sum(0) + total.diagonal()
        weight = priors.SCATTER_MEMBERS
        self.scatter = (strays + weight * self.expected_scatter) / (count + weight)

    def variances(self) -> Floats:
        """Of each member's weights, with the part of the club's doubt that they inherit."""
        own = diagonals(self.covariances)
        inherited: Floats = (own / self.scatter) ** 2 * self.club_covariance.diagonal()
        return own + inherited
