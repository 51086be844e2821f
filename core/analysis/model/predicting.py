"""A fitted model, and the questions it answers. Every answer is in shares of the scale."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from core.analysis.model import features, priors
from core.analysis.model.arrays import Floats, Ints, places
from core.analysis.model.series import Effects, member_series, series_of

_APPEAL = len(priors.FEATURES)  # The column of the first hidden factor, after the features.
_NEWCOMER = -1
_AT_ONCE = 8192  # Guesses. Each takes over a kilobyte while it is being worked out.


class Guesses(NamedTuple):
    """Best guesses and their 80% ranges, with 0 ≤ low ≤ guess ≤ high ≤ 1."""

    guess: Floats
    low: Floats
    high: Floats


class Parts(NamedTuple):
    """What a guess is the sum of, before it is clipped to the scale."""

    usual: float  # what a typical member gives a typical film of this club
    public: float  # what the film's public facts add, for a typical member
    club: float  # what the club's ratings of the film, or else of its series, add
    lean: float  # the member's generosity
    taste: float  # the rest: this member with this kind of film


class Beliefs(NamedTuple):
    """A row for each of the sorted `ids`, and a last row for any other id."""

    ids: Ints
    means: Floats
    variances: Floats


class _Films(NamedTuple):
    traits: Floats  # features, then hidden factors
    variances: Floats  # of the hidden factors
    series: Ints


@dataclass(frozen=True, eq=False)
class Model:
    """guess[u, f] = centre + unit × (members[u] · traits[f] + series_taste[u, series of f])

    An unknown member is a newcomer. An unknown film is judged by its row of `facts`, if it has one.
    """

    centre: float
    unit: float
    typical: Floats
    members: Beliefs
    noise: Floats
    films: Beliefs
    raters: Floats
    series_appeal: Effects
    series_taste: Effects

    def predict(self, members: ArrayLike, films: ArrayLike, facts: pd.DataFrame) -> Guesses:
        """Guess what each member would give the film in the same position."""
        members, films = np.asarray(members), np.asarray(films)
        parts = [slice(start, start + _AT_ONCE) for start in range(0, len(films) or 1, _AT_ONCE)]
        return Guesses(*np.hstack([self._guess(members[p], films[p], facts) for p in parts]))

    def table(self, members: ArrayLike, films: ArrayLike, facts: pd.DataFrame) -> Floats:
        """Guesses with a row for each member and a column for each film."""
        who, seen = places(self.members.ids, members), self._look_at(films, facts)
        scores = self.members.means[who] @ seen.traits.T
        return self._share(scores, who[:, None], seen.series).clip(0, 1)

    def explain(self, member: int, film: int, facts: pd.DataFrame) -> Parts:
        who, seen = places(self.members.ids, [member]), self._look_at([film], facts)
        whole = self._share(self.members.means[who] @ seen.traits[0], who, seen.series)
        terms = self.unit * seen.traits[0] * self.members.means[_NEWCOMER]
        # How many members rated a film is the club's doing, though it is fitted as a feature.
        club = terms[_APPEAL:].sum() + terms[features.RATERS]
        public = terms[1:_APPEAL].sum() - terms[features.RATERS]
        parts = [self.centre + terms[0], public, club, self.lean([member])[0]]
        return Parts(*map(float, [*parts, whole[0] - sum(parts)]))

    def lean(self, members: ArrayLike) -> Floats:
        """How much more than a typical member each would give the club's typical film."""
        constants = self.members.means[:, 0].astype(float)
        leans: Floats = self.unit * (constants - constants[_NEWCOMER])
        return leans[places(self.members.ids, members)]

    def _guess(self, members: Ints, films: Ints, facts: pd.DataFrame) -> Guesses:
        who, seen = places(self.members.ids, members), self._look_at(films, facts)
        weights, doubts = self.members.means[who].astype(float), self.members.variances[who]
        guess = self._share(np.vecdot(weights, seen.traits), who, seen.series).clip(0, 1)
        variance = (
            self.noise[who]
            + np.vecdot(doubts, seen.traits**2)
            + np.vecdot((weights**2 + doubts)[:, _APPEAL:], seen.variances)
        )
        narrowed = np.exp(-priors.NARROWING * (guess - self.centre) / self.unit)
        reach = self.unit * np.sqrt(variance) * narrowed
        low, high = guess - priors.BELOW * reach, guess + priors.ABOVE * reach
        return Guesses(guess, low.clip(0, 1), high.clip(0, 1))

    def _look_at(self, films: ArrayLike, facts: pd.DataFrame) -> _Films:
        place, known = places(self.films.ids, films), features.look_up(films, facts)
        # In the fit, the rating to be explained counted among a film's raters. So it does here.
        described = features.describe(known, self.raters[place] + 1)
        series, factors = series_of(known), self.films.means[place]
        unrated = place == len(self.films.ids)
        factors[unrated, 0] = self.series_appeal.of(series[unrated])
        traits = np.hstack([features.centred(described, self.typical), factors])
        return _Films(traits, self.films.variances[place], series)

    def _share(self, scores: Floats, who: Ints, series: Ints) -> Floats:
        return self.centre + self.unit * (scores + self.series_taste.of(member_series(who, series)))
