"""Why a film was chosen, or a guess is high or low, as data for the bot to put into words.

The model says how much each thing lifted a film. A reason is the largest lift that real ratings
bear out, so a member can always check it.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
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
_FEWEST_FILMS = 2  # among them: three people who love one film have no taste for its genre
_HABIT = 0.25  # of their ratings, before they are said to watch a lot of something
_MOST_DIFFERENCES = 2  # in genres, between a film and an example for it
_WELL_RATED, _POORLY_RATED = 7.0, 6.5  # on IMDb
_HAS_NO_FLAVOUR = GENRES.index("Drama")  # Half of all films are dramas.

Tie = Literal["series", "director"]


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
    tie: Tie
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


def for_guess(
    model: Model,
    ratings: pd.DataFrame,
    facts: pd.DataFrame,
    member: int,
    film: int,
    bias: float = 0,
) -> list[Reason]:
    """Up to two reasons: what friends made of the film, and what else moved the guess most.

    `facts` are those of the rated films and of this one. `bias` is the member's in the baseline,
    which is shown beside the reasons, so none may contradict it.
    """
    evidence, lifts = Evidence(ratings, facts, [member]), model.lifts([member], [film], facts).of(0)
    found = evidence.about_the_film(film, lifts)
    lean = float(model.lean([member])[0]) / model.unit
    if abs(lean) >= _MARKED_LEAN and lean * bias >= 0:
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

    def in_favour(self, film: int, lifts: Lifts, said: Sequence[Reason] = ()) -> Reason | None:
        """What lifted the film most, of the most particular kind of reason that did.

        A genre or the public lifts a whole list alike, so it says least about any one film, and
        nothing if it has just been `said` of another.
        """
        known = look_up([film], self._facts)
        friends = self._friends(film, True) if lifts.friends >= _NOTICEABLE else None
        particular = [(float(lifts.friends), friends), *self._kinships(film, known, lifts)]
        if lifted := [(lift, reason) for lift, reason in particular if reason and lift > 0]:
            return max(lifted, key=lambda each: each[0])[1]
        # Those of a room who have seen it lifted it with their own scores.
        if (fans := self._loved & self._own & (self._films == film)).any():
            return Friends(True, self._cite(fans, True))

        tastes = [reason for reason in said if isinstance(reason, Leaning)]
        cited = [taste.example.film for taste in tastes if taste.example]
        general: list[Reason] = []
        for lift, leaning in self._leanings(film, known, lifts, cited):
            if lift > 0:
                if not any(_staleness(leaning, said)):
                    return leaning  # None could be better, and each takes a pass over the ratings.
                general.append(leaning)
        if lifts.public >= _NOTICEABLE and (public := _public(known, True)):
            general.append(public)
        return min(general, key=lambda reason: _staleness(reason, said), default=None)

    def opinions(self, film: int) -> Friends | None:
        """Who loved it and who disliked it, the larger side first."""
        sides = filter(None, [self._friends(film, True), self._friends(film, False)])
        match sorted(sides, key=lambda side: -len(side.ratings)):
            case [most, rest]:
                return replace(most, dissent=tuple(rest.ratings))
            case [everyone]:
                return everyone
        return None

    def about_the_film(self, film: int, lifts: Lifts) -> list[tuple[float, Reason]]:
        """The reasons for and against it that are not friends' ratings of it, with their lifts."""
        known, lift = look_up([film], self._facts), float(lifts.public)
        found: list[tuple[float, Reason]] = [
            *self._kinships(film, known, lifts),
            *islice(self._leanings(film, known, lifts), 1),
        ]
        if abs(lift) >= _NOTICEABLE and (public := _public(known, lift > 0)):
            found.append((lift, public))
        return found

    def _kinships(self, film: int, known: Floats, lifts: Lifts) -> Iterator[tuple[float, Kin]]:
        ties: dict[Tie, float] = {"series": float(lifts.series), "director": float(lifts.director)}
        for tie, lift in ties.items():
            if abs(lift) >= _NOTICEABLE and (kin := self._kin(film, known, tie, lift > 0)):
                yield lift, kin

    def _friends(self, film: int, favourable: bool) -> Friends | None:
        agreeing = self._agreeing(favourable) & (self._films == film) & ~self._own
        return Friends(favourable, self._cite(agreeing, favourable)) if agreeing.any() else None

    def _kin(self, film: int, known: Floats, tie: Tie, favourable: bool) -> Kin | None:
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

    def _leanings(
        self, film: int, known: Floats, lifts: Lifts, cited: Collection[int] = ()
    ) -> Iterator[tuple[float, Leaning]]:
        """One for each of its genres, the strongest first, and then one for its decade alone.

        Films that are `cited` already are no examples.
        """
        flavours = np.where(genre_flags(column(known, "genres"))[0] > 0, lifts.genres, 0)
        flavours[_HAS_NO_FLAVOUR] = 0
        era = float(lifts.era)
        if abs(era) < _NOTICEABLE or np.isnan(column(known, "year")[0]):
            era = 0
        for genre in np.argsort(-np.abs(flavours), kind="stable").tolist():
            flavour = float(flavours[genre])
            if abs(flavour) < _NOTICEABLE:
                break
            if flavour * era > 0 and (
                both := self._leaning(film, known, genre, True, era > 0, cited)
            ):
                yield flavour + era, both
            elif alone := self._leaning(film, known, genre, False, flavour > 0, cited):
                yield flavour, alone
        if era and (decade := self._leaning(film, known, None, True, era > 0, cited)):
            yield era, decade

    def _leaning(
        self,
        film: int,
        known: Floats,
        genre: int | None,
        dated: bool,
        favourable: bool,
        cited: Collection[int],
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
        if len(np.unique(self._films[alike])) < _FEWEST_FILMS:
            return None
        habitual = alike.sum() >= max(_PATTERN, _HABIT * witnesses.sum())
        scored = (habitual or genre is not None) and self._leans(alike, favourable, _PATTERN)
        if not (scored or (favourable and habitual)):
            return None
        example = self._nearest(alike & ~np.isin(self._films, list(cited)), known, favourable)
        name = None if genre is None else GENRES[genre]
        return Leaning(favourable, name, int(decade) if dated else None, own, bool(scored), example)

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


def _staleness(reason: Reason, said: Sequence[Reason]) -> tuple[int, bool, int]:
    """Least for what is new word for word, then for a genre, then for one that is seldom named."""
    if not isinstance(reason, Leaning):
        return said.count(reason), True, len(said)
    named = sum(isinstance(each, Leaning) and each.genre == reason.genre for each in said)
    return said.count(reason), reason.genre is None, named


def _public(known: Floats, favourable: bool) -> Public | None:
    rating = float(column(known, "rating")[0])
    borne_out = rating >= _WELL_RATED if favourable else rating <= _POORLY_RATED
    return Public(favourable, rating) if borne_out else None
