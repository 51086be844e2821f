"""Why a film was chosen, or a guess is high or low, as data for the bot to put into words.

The model says how much each thing lifted a film. A reason is the largest lift that real ratings
bear out, so a member can always check it.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd

from core.analysis.model import Lifts, Model
from core.analysis.model.arrays import Bools, Floats, Ints
from core.analysis.model.features import column, genre_flags, look_up
from core.domain.facts import GENRES
from core.domain.scores import WORTH_WATCHING

_NOTICEABLE, _MARKED_LEAN = 0.05, 0.2  # standard deviations of the club's ratings
_CITED = 2
_ADORED, _MIDDLING, _POOR = 0.9, 0.6, 0.4  # shares of the scale
_PATTERN = 3  # ratings, before they are called a taste
_HABIT = 0.25  # of their ratings, before they are said to watch a lot of something
_MOST_DIFFERENCES = 2  # in genres, between a film and an example for it
_WELL_RATED, _POORLY_RATED = 7.0, 6.5  # on IMDb
_HAS_NO_FLAVOUR = GENRES.index("Drama")  # Half of all films are dramas.


class Cited(NamedTuple):
    member: int
    film: int
    share: float


@dataclass(frozen=True)
class Friends:
    """Other members' ratings of the film itself."""

    favourable: bool
    ratings: list[Cited]  # all that agree, the strongest first
    dissent: tuple[Cited, ...] = ()


@dataclass(frozen=True)
class Kin:
    """Ratings of other films of the same series or director."""

    favourable: bool
    tie: Literal["series", "director"]
    own: bool  # The ratings are by the people in question, and not by the rest of the club.
    ratings: list[Cited]


@dataclass(frozen=True)
class Leaning:
    """A taste for a genre, a decade or both."""

    favourable: bool
    genre: str | None
    decade: int | None
    own: bool
    scored: bool  # It shows in their scores, and not only in what they watch.
    example: Cited | None = None


@dataclass(frozen=True)
class Public:
    favourable: bool
    rating: float


@dataclass(frozen=True)
class Generosity:
    """The member rates everything higher, or lower, than the rest do."""

    favourable: bool


@dataclass(frozen=True)
class Listed:
    """It is on a watchlist."""


@dataclass(frozen=True)
class NewToAll:
    """Nothing in particular speaks for it: it is the best of what they have not seen."""


Reason = Friends | Kin | Leaning | Public | Generosity | Listed | NewToAll
_GENERALITY = {Leaning: 1, Public: 2}


def for_guess(
    model: Model, ratings: pd.DataFrame, facts: pd.DataFrame, member: int, film: int
) -> list[Reason]:
    """Up to two reasons: what friends made of the film, and what else moved the guess most.

    `facts` are those of the rated films and of this one.
    """
    evidence, lifts = Evidence(ratings, facts, [member]), model.lifts([member], [film], facts).of(0)
    found = [each for each in evidence.borne_out(film, lifts) if not isinstance(each[1], Friends)]
    lean = float(model.lean([member])[0]) / model.unit
    if abs(lean) >= _MARKED_LEAN:
        found.append((lean, Generosity(lean > 0)))
    reasons = [reason for _, reason in sorted(found, key=lambda each: -abs(each[0]))]
    opinions = evidence.opinions(film)
    return [opinions, *reasons[:1]] if opinions else reasons[:2]


class Evidence:
    """The club's ratings, as they bear on some of its members."""

    def __init__(
        self, ratings: pd.DataFrame, facts: pd.DataFrame, members: Collection[int]
    ) -> None:
        self._facts = facts
        self._members: Ints = ratings["member"].to_numpy(np.int64)
        self._films: Ints = ratings["film"].to_numpy(np.int64)
        self._shares: Floats = ratings["share"].to_numpy(float)
        self._known = look_up(self._films, facts)
        self._genres = genre_flags(column(self._known, "genres")) > 0
        self._own = np.isin(self._members, list(members))

        # Loved and disliked are by each member's own standards, within what anyone would call so.
        rater = pd.factorize(self._members)[0]
        counts = np.bincount(rater)
        usual = (np.bincount(rater, self._shares) / counts)[rater]
        self._surplus = self._shares - usual
        margin = np.sqrt(np.bincount(rater, self._surplus**2) / counts)[rater] / 2
        self._loved: Bools = self._shares >= (usual + margin).clip(WORTH_WATCHING, _ADORED) - 1e-9
        self._disliked: Bools = self._shares <= (usual - margin).clip(_POOR, _MIDDLING) + 1e-9
        self.loved_by_friends: Bools = self._loved & ~self._own

    def in_favour(self, film: int, lifts: Lifts) -> Reason | None:
        """What lifted the film most, of the most particular kind of reason that did.

        A genre or the public lifts a whole list alike, so it says least about any one film.
        """
        found = [(lift, reason) for lift, reason in self.borne_out(film, lifts) if lift > 0]
        found.sort(key=lambda each: (_GENERALITY.get(type(each[1]), 0), -each[0]))
        return next((reason for _, reason in found), None)

    def opinions(self, film: int) -> Friends | None:
        """Who loved it and who disliked it, the larger side first."""
        sides = filter(None, [self._friends(film, True), self._friends(film, False)])
        match sorted(sides, key=lambda side: -len(side.ratings)):
            case [most, rest]:
                return replace(most, dissent=tuple(rest.ratings))
            case [everyone]:
                return everyone
        return None

    def borne_out(self, film: int, lifts: Lifts) -> Iterator[tuple[float, Reason]]:
        """The reasons for and against one film, each with its lift."""
        known = look_up([film], self._facts)
        flavours = np.where(genre_flags(column(known, "genres"))[0] > 0, lifts.genres, 0)
        flavours[_HAS_NO_FLAVOUR] = 0
        genre = int(np.abs(flavours).argmax())
        friends, series, director = float(lifts.friends), float(lifts.series), float(lifts.director)
        public, era, flavour = float(lifts.public), float(lifts.era), float(flavours[genre])

        found: list[tuple[float, Reason | None]] = [
            (friends, self._friends(film, friends > 0)),
            (series, self._kin(film, known, "series", series > 0)),
            (director, self._kin(film, known, "director", director > 0)),
            (public, _public(known, public > 0)),
            self._strongest_leaning(film, known, genre, flavour, era),
        ]
        return ((lift, reason) for lift, reason in found if reason and abs(lift) >= _NOTICEABLE)

    def _friends(self, film: int, favourable: bool) -> Friends | None:
        agreeing = self._agreeing(favourable) & (self._films == film) & ~self._own
        return Friends(favourable, self._cite(agreeing, favourable)) if agreeing.any() else None

    def _kin(
        self, film: int, known: Floats, tie: Literal["series", "director"], favourable: bool
    ) -> Kin | None:
        related = (column(self._known, tie) == column(known, tie)) & (self._films != film)
        # The club's word counts only where they have none of their own.
        own = bool((related & self._own).any())
        related &= self._own == own
        if not self._leans(related, favourable, fewest=1):
            return None
        cited: dict[int, Cited] = {}
        for rating in self._cite(related & self._agreeing(favourable), favourable):
            cited.setdefault(rating.film, rating)
        return Kin(favourable, tie, own, list(cited.values())[:_CITED])

    def _strongest_leaning(
        self, film: int, known: Floats, genre: int, flavour: float, era: float
    ) -> tuple[float, Leaning | None]:
        options: list[tuple[float, int | None, bool]] = []
        if abs(flavour) >= _NOTICEABLE:
            options.append((flavour, genre, False))
        if abs(era) >= _NOTICEABLE and not np.isnan(column(known, "year")[0]):
            options.append((era, None, True))
        if len(options) == 2 and flavour * era > 0:
            options.append((flavour + era, genre, True))
        # A genre says more than a decade alone does.
        for lift, which, dated in sorted(options, key=lambda o: (o[1] is None, -abs(o[0]))):
            if leaning := self._leaning(film, known, which, dated, lift > 0):
                return lift, leaning
        return 0, None

    def _leaning(
        self, film: int, known: Floats, genre: int | None, dated: bool, favourable: bool
    ) -> Leaning | None:
        decade = column(known, "year")[0] // 10 * 10
        alike = self._films != film
        if genre is not None:
            alike &= self._genres[:, genre]
        if dated:
            alike &= column(self._known, "year") // 10 * 10 == decade
        own = bool((alike & self._own).sum() >= _PATTERN)
        witnesses = self._own if own else np.ones(len(alike), bool)
        alike &= witnesses
        name = None if genre is None else GENRES[genre]
        leaning = Leaning(favourable, name, int(decade) if dated else None, own, scored=False)
        habitual = alike.sum() >= max(_PATTERN, _HABIT * witnesses.sum())
        if (habitual or genre is not None) and self._leans(alike, favourable, _PATTERN):
            example = self._nearest(alike, known, favourable)
            return replace(leaning, scored=True, example=example)
        return leaning if favourable and habitual else None

    def _leans(self, chosen: Bools, favourable: bool, fewest: int) -> bool:
        """Whether these ratings go that way on the whole, and enough of them clearly."""
        if (chosen & self._agreeing(favourable)).sum() < fewest:
            return False
        surplus = self._surplus[chosen].mean()
        if favourable:
            return bool(surplus >= 0 or self._shares[chosen].mean() >= WORTH_WATCHING)
        return bool(surplus <= 0)

    def _nearest(self, chosen: Bools, known: Floats, favourable: bool) -> Cited | None:
        """Of these ratings, one of a film that is much like this one and that most agree on."""
        rows, genres = np.flatnonzero(chosen), genre_flags(column(known, "genres")) > 0
        differences = (self._genres[rows] != genres).sum(axis=1)
        film, agrees = pd.factorize(self._films[rows])[0], self._agreeing(favourable)[rows]
        accord = (np.bincount(film, agrees) / np.bincount(film))[film]
        fitting = agrees & (accord > 0.5) & (differences <= _MOST_DIFFERENCES)
        strength = self._shares[rows] if favourable else -self._shares[rows]
        order = np.lexsort([-strength, -accord, differences])
        return next((self._cited(row) for row in rows[order[fitting[order]]].tolist()), None)

    def _agreeing(self, favourable: bool) -> Bools:
        return self._loved if favourable else self._disliked

    def _cite(self, chosen: Bools, favourable: bool) -> list[Cited]:
        cited = [self._cited(row) for row in np.flatnonzero(chosen).tolist()]
        return sorted(cited, key=lambda rating: rating.share, reverse=favourable)

    def _cited(self, row: int) -> Cited:
        return Cited(int(self._members[row]), int(self._films[row]), float(self._shares[row]))


def _public(known: Floats, favourable: bool) -> Public | None:
    rating = float(column(known, "rating")[0])
    borne_out = rating >= _WELL_RATED if favourable else rating <= _POORLY_RATED
    return Public(favourable, rating) if borne_out else None
