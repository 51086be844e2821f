"""The reason for a recommendation or a guess, as one short sentence without its full stop."""

from collections.abc import Sequence
from functools import cached_property
from typing import assert_never

from bot.cards.layout import shorten
from bot.cards.wording import Figures, listed
from core.analysis import taste
from core.analysis.reasons import (
    Cited,
    Friends,
    Generosity,
    Kin,
    Leaning,
    Listed,
    NewToAll,
    Public,
    Reason,
)
from core.analysis.snapshot import Snapshot
from core.domain.records import Member

_NAMED = 2  # friends, before the rest are counted
_LONG_NAME, _LONG_TITLE = 20, 40
_CLOSE = 0.2  # the least likeness at which someone is called a closest match
_FEELINGS = "loved it", "did not like it"
_PLURALS = {
    "Animation": "animation",
    "Biography": "biopics",
    "Comedy": "comedies",
    "Documentary": "documentaries",
    "Film-Noir": "film noir",
    "History": "historical films",
    "Horror": "horror",
    "Musical": "musicals",
    "Mystery": "mysteries",
    "Romance": "romances",
    "Sci-Fi": "sci-fi",
    "Sport": "sports films",
    "Thriller": "thrillers",
    "Western": "westerns",
}


class Reasons:
    """Words the reasons of one reply, which concern one member or, with None, a room."""

    def __init__(self, snapshot: Snapshot, member: Member | None, *, as_you: bool = False) -> None:
        self._snapshot, self._member, self._as_you = snapshot, member, as_you
        self._figures = Figures(snapshot.scale)

    def word(self, reason: Reason) -> str:
        match reason:
            case Friends():
                return self._friends(reason)
            case Kin():
                return self._kin(reason)
            case Leaning():
                return self._leaning(reason)
            case Public(favourable, rating):
                return f"The public gives it {'' if favourable else 'only '}{rating:.1f} on IMDb"
            case Generosity(favourable):
                manner = "more generously" if favourable else "more harshly"
                return f"{self._they('rate', 'rates')} {manner} than the others"
            case Listed():
                return "On the watchlist"
            case NewToAll():
                return "Among the best that are left"
        assert_never(reason)

    def _friends(self, reason: Friends) -> str:
        felt, dissented = _FEELINGS if reason.favourable else _FEELINGS[::-1]
        if reason.dissent:
            return (
                f"{self._names(reason.ratings)} {felt}; {self._names(reason.dissent)} {dissented}"
            )
        match = self._closest_match
        if match is not None and any(rating.member == match for rating in reason.ratings):
            self._closest_match = None  # Once in a list is enough.
            whose = "your" if self._as_you else f"{self._subject}'s"
            return f"{self._name(match)}, {whose} closest match, {felt}"
        if len(reason.ratings) == 1:
            [rating] = reason.ratings
            return f"{self._name(rating.member)} gave it {self._figures.given(rating.share)}"
        return f"{self._names(reason.ratings)} {felt}"

    def _names(self, ratings: Sequence[Cited]) -> str:
        names = [self._name(rating.member) for rating in ratings[: _NAMED + 1]]
        if len(ratings) > len(names):
            names[_NAMED] = f"{len(ratings) - _NAMED} others"
        return listed(names)

    def _kin(self, reason: Kin) -> str:
        rater = reason.ratings[0].member
        ratings = [rating for rating in reason.ratings if rating.member == rater]
        only = "" if reason.favourable else "only "
        scores = [only + self._figures.given(rating.share) for rating in ratings]
        # A series is told by its titles, so a relative may be a remake, or only a namesake.
        is_series = reason.tie == "series"
        titles = [self._title(rating, dated=is_series) for rating in ratings]
        if len(set(scores)) == 1:
            given = f"{listed(titles)} {scores[0]}"
        else:
            given = listed(
                [f"{title} {score}" for title, score in zip(titles, scores, strict=True)]
            )
        is_you = reason.own and self._as_you
        if is_series:
            return f"{'You' if is_you else self._name(rater)} gave {given}"
        return f"Same director: {'you' if is_you else self._name(rater)} gave {given}"

    def _leaning(self, reason: Leaning) -> str:
        films = _PLURALS.get(reason.genre, f"{reason.genre.lower()} films") if reason.genre else ""
        if reason.decade:
            films = f"{reason.decade}s {films or 'films'}"
        if not reason.scored:
            verbs = "watch a lot of", "watches a lot of"
        elif reason.favourable:
            verbs = "like", "likes"
        else:
            verbs = "tend to dislike", "tends to dislike"
        who = self._they(*verbs) if reason.own else f"The club {verbs[1]}"
        example = f", such as {self._title(reason.example)}" if reason.example else ""
        return f"{who} {films}{example}"

    def _they(self, plural: str, singular: str) -> str:
        return f"You {plural}" if self._as_you else f"{self._subject} {singular}"

    @property
    def _subject(self) -> str:
        return short_name(self._member) if self._member else "The room"

    def _name(self, member: int) -> str:
        return shorten(self._snapshot.members[member].name, _LONG_NAME)

    def _title(self, rating: Cited, *, dated: bool = False) -> str:
        """Always with its year if it ends in a number, which a score would run into."""
        film = self._snapshot.films[rating.film]
        title = shorten(film.title, _LONG_TITLE)
        return f"{title} ({film.year})" if film.year and (dated or title[-1].isdigit()) else title

    @cached_property
    def _closest_match(self) -> int | None:
        if self._member is None:
            return None
        shared = taste.shared_films(self._snapshot.ratings("everything"), self._member.id)
        likeness = taste.likeness(shared)["likeness"]
        if len(likeness) < 2 or likeness.iloc[0] < _CLOSE:
            return None
        return int(likeness.index[0])


def short_name(member: Member) -> str:
    """For the member whom a card is about, since it names them several times."""
    if len(member.name) <= _LONG_NAME:
        return member.name
    return shorten(member.name.split()[0], _LONG_NAME)
