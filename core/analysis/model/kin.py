"""What the rated films of a series, or of a director, say about its others.

This is learnt after the fit, from what the fit left over.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from core.analysis.model import priors
from core.analysis.model.arrays import Floats, Ints, places
from core.analysis.model.features import column


@dataclass(frozen=True, eq=False)
class Families:
    """Films that share one fact. Those of no known family have a last place to themselves."""

    fact: str
    ids: Ints

    @classmethod
    def among(cls, known: Floats, fact: str) -> Self:
        values = column(known, fact)
        return cls(fact, np.unique(values[~np.isnan(values)]).astype(np.int64))

    def place_of(self, known: Floats) -> Ints:
        values = column(known, self.fact)
        return np.where(np.isnan(values), len(self.ids), places(self.ids, np.nan_to_num(values)))

    def totals(self, family: Ints, values: Floats) -> Floats:
        """The sum for each family, and 0 in the last place."""
        return np.append(np.bincount(family, values, len(self.ids))[: len(self.ids)], 0.0)

    def with_member(self, member: Ints, family: Ints) -> Ints:
        """One number for each pair of a member's place and a family's."""
        return member * (len(self.ids) + 1) + family


@dataclass(frozen=True, eq=False)
class Kinship:
    families: Families
    appeal_of_family: Floats
    appeal_of_rated: Floats  # by the film's place, with a last one for any other film
    pairs: Ints
    taste_of_pair: Floats

    @classmethod
    def learn(
        cls,
        fact: str,
        known: Floats,
        appeals: Floats,
        doubts: Floats,
        member: Ints,
        film: Ints,
        residuals: Floats,
    ) -> Self:
        """`known`, `appeals` and their variances have a row a film, and the rest a row a rating."""
        families, prior = Families.among(known, fact), priors.KIN[fact]
        family = families.place_of(known)
        related = family < len(families.ids)

        # A rated film hears only from its relatives, and only as far as it is still in doubt.
        appeal, evidence = families.totals(family, appeals), families.totals(family, 1 - doubts)
        others_appeal = np.where(related, appeal[family] - appeals, 0)
        others_evidence = np.where(related, evidence[family] - (1 - doubts), 0)
        of_rated = doubts * others_appeal / (others_evidence + prior.films)

        counted = related[film]
        pairs, pair, counts = np.unique(
            families.with_member(member, family[film])[counted],
            return_inverse=True,
            return_counts=True,
        )
        tastes = np.bincount(pair, residuals[counted]) / (counts + prior.ratings)
        of_family = appeal / (evidence + prior.films)
        return cls(families, of_family, np.append(of_rated, 0), pairs, np.append(tastes, 0))

    def appeal(self, film: Ints, known: Floats) -> Floats:
        """What its relatives add to each film's first hidden factor."""
        unrated = film == len(self.appeal_of_rated) - 1
        inherited = self.appeal_of_family[self.families.place_of(known)]
        return np.where(unrated, inherited, self.appeal_of_rated[film])

    def taste(self, member: Ints, known: Floats) -> Floats:
        """How much more than expected each member has liked the film's family."""
        pair = self.families.with_member(member, self.families.place_of(known))
        return self.taste_of_pair[places(self.pairs, pair)]
