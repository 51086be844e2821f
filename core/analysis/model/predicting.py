"""A fitted model, and the questions it answers. Every answer is in shares of the scale."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from core.analysis.model import features, priors
from core.analysis.model.arrays import Bools, Floats, Ints, places
from core.analysis.model.kin import Kinship
from core.domain.facts import GENRES

_APPEAL = len(priors.FEATURES)  # The column of the first hidden factor, after the features.
_NEWCOMER = -1  # The last row of the members' beliefs.
_AT_ONCE = 8192  # Guesses. Each takes over a kilobyte while it is being worked out.


class Guesses(NamedTuple):
    """Best guesses and their 80% ranges, with 0 ≤ low ≤ guess ≤ high ≤ 1."""

    guess: Floats
    low: Floats
    high: Floats


class Parts(NamedTuple):
    """What a guess is the sum of. No part corrects another, so each can be read by itself."""

    usual: float  # what a typical member gives a typical film of this club
    film: float  # what this film adds, for a typical member
    lean: float  # the member's generosity
    taste: float  # this member with this kind of film


class Lifts(NamedTuple):
    """What each thing about a film adds to it, with a row a film."""

    public: Floats  # its rating and fame
    era: Floats
    genres: Floats  # a column a genre
    friends: Floats  # the club's ratings of it
    series: Floats
    director: Floats

    def of(self, row: int) -> "Lifts":
        """Those of one film."""
        return Lifts(*(lift[row] for lift in self))


class Beliefs(NamedTuple):
    """A row for each of the sorted `ids`, and a last row for any other id."""

    ids: Ints
    means: Floats
    variances: Floats


class _Films(NamedTuple):
    place: Ints
    known: Floats
    traits: Floats  # features, then hidden factors


@dataclass(frozen=True, eq=False)
class Model:
    """guess[u, f] = centre + unit × (members[u] · traits[f] + taste for f's kin + own pick)

    The guess is then bent to stay on the scale. An unknown member is a newcomer. An unknown film is
    judged by its row of `facts`, if it has one.
    """

    centre: float
    unit: float
    typical: Floats
    members: Beliefs
    noise: Floats
    films: Beliefs
    raters: Ints
    kinships: dict[str, Kinship]
    own_pick: float

    def predict(
        self, members: ArrayLike, films: ArrayLike, facts: pd.DataFrame, picked: ArrayLike = False
    ) -> Guesses:
        """Guess what each member would give the film in the same position.

        `picked` says of each pair whether the member picked that film for the club.
        """
        members, films = np.asarray(members), np.asarray(films)
        own = np.broadcast_to(np.asarray(picked, bool), len(films))
        batches = [slice(start, start + _AT_ONCE) for start in range(0, len(films) or 1, _AT_ONCE)]
        guesses = [self._guess(members[b], films[b], facts, own[b]) for b in batches]
        return Guesses(*np.hstack(guesses))

    def table(self, members: ArrayLike, films: ArrayLike, facts: pd.DataFrame) -> Floats:
        """Guesses with a row for each member and a column for each film."""
        who, seen = places(self.members.ids, members), self._look_at(films, facts)
        scores = self.members.means[who] @ seen.traits.T + self._kin_taste(who[:, None], seen)
        return self._share(scores)

    def explain(self, member: int, film: int, facts: pd.DataFrame) -> Parts:
        who, seen = places(self.members.ids, [member]), self._look_at([film], facts)
        typical, own = self.members.means[_NEWCOMER], self.members.means[who[0]]
        traits = seen.traits[0]
        whole = own @ traits + self._kin_taste(who, seen)[0]
        film_part, lean = typical[1:] @ traits[1:], own[0] - typical[0]
        moves = np.array([film_part, lean, whole - typical @ traits - lean])

        # Near an end of the scale, every part gives way by the same proportion.
        usual, guess = self._share(np.array([typical[0], whole]))
        worth = (guess - usual) / moves.sum() if abs(moves.sum()) > 1e-9 else self.unit
        return Parts(float(usual), *(worth * moves).tolist())

    def lifts(self, members: ArrayLike, films: ArrayLike, facts: pd.DataFrame) -> Lifts:
        """What sets each film apart from the club's typical one, on average over the members.

        Unlike other answers, these are in standard deviations of the club's ratings.
        """
        who, seen = places(self.members.ids, members), self._look_at(films, facts)
        weights = self.members.means[who].mean(axis=0)
        terms = weights * seen.traits
        by_kin = {
            fact: weights[_APPEAL] * kinship.appeal(seen.place, seen.known)
            + kinship.taste(who[:, None], seen.known).mean(axis=0)
            for fact, kinship in self.kinships.items()
        }
        return Lifts(
            public=terms[:, features.columns(features.PUBLIC)].sum(axis=1),
            era=terms[:, features.columns(["year"])].sum(axis=1),
            genres=terms[:, features.columns(GENRES)],
            friends=self.films.means[seen.place] @ weights[_APPEAL:],
            series=by_kin["series"],
            director=by_kin["director"],
        )

    def lean(self, members: ArrayLike) -> Floats:
        """How much more than a typical member each would give the club's typical film."""
        constants = self.members.means[:, 0]
        leans: Floats = self.unit * (constants - constants[_NEWCOMER])
        return leans[places(self.members.ids, members)]

    def _guess(self, members: Ints, films: Ints, facts: pd.DataFrame, picked: Bools) -> Guesses:
        who, seen = places(self.members.ids, members), self._look_at(films, facts)
        weights, doubts = self.members.means[who], self.members.variances[who]
        scores = np.vecdot(weights, seen.traits) + self._kin_taste(who, seen)
        guess = self._share(np.where(picked, scores + self.own_pick, scores))
        variance = (
            self.noise[who]
            + np.vecdot(doubts, seen.traits**2)
            + np.vecdot((weights**2 + doubts)[:, _APPEAL:], self.films.variances[seen.place])
        )
        narrowed = np.exp(-priors.NARROWING * (guess - self.centre) / self.unit)
        reach = self.unit * np.sqrt(variance) * narrowed
        low, high = guess - priors.BELOW * reach, guess + priors.ABOVE * reach
        return Guesses(guess, low.clip(0, 1), high.clip(0, 1))

    def _look_at(self, films: ArrayLike, facts: pd.DataFrame) -> _Films:
        place, known = places(self.films.ids, films), features.look_up(films, facts)
        # In the fit, the rating to be explained counted among a film's raters. So it does here.
        described = features.describe(known, self.raters[place] + 1)
        factors = self.films.means[place]
        for kinship in self.kinships.values():
            factors[:, 0] += kinship.appeal(place, known)
        return _Films(place, known, np.hstack([features.centred(described, self.typical), factors]))

    def _kin_taste(self, who: Ints, seen: _Films) -> Floats:
        tastes = [kinship.taste(who, seen.known) for kinship in self.kinships.values()]
        return np.asarray(np.sum(tastes, axis=0))

    def _share(self, scores: Floats) -> Floats:
        """Put scores on the scale. A guess is an average, so it nears an end and never meets it."""
        shares = self.centre + self.unit * scores
        top = min(priors.BEND * self.unit, 1 - self.centre)
        bottom = min(priors.BEND * self.unit, self.centre)
        return shares - _excess(shares - (1 - top), top) + _excess(bottom - shares, bottom)


def _excess(overshoot: Floats, room: float) -> Floats:
    """What must come off an overshoot, however large, for the rest to fit in the room."""
    over = overshoot.clip(min=0)
    return np.asarray(over**2 / (over + room))
