"""When two records are of one occasion: the same viewing, or the same night.

A film seen once can arrive several times: by /rate or at a night, in an export, and in a feed.
"""

from collections.abc import Callable, Sequence
from datetime import date
from math import isclose
from typing import Protocol, TypeVar

from core.domain.records import GIVEN_HERE, Source

New = TypeVar("New")
Old = TypeVar("Old")
Distance = tuple[int, ...]

_DIARIES: tuple[Source, ...] = ("diary", "feed")
_DAYS_TO_LOG = 3  # in which someone who has seen a film rates it, or puts it in their diary
_CANDIDATES = 50  # keeps thousands of viewings of one film from each being compared with all


class Seen(Protocol):
    """A viewing, whether it is stored or in a file."""

    @property
    def score(self) -> float | None: ...
    @property
    def scale(self) -> float: ...
    @property
    def watched_on(self) -> date | None: ...
    @property
    def source(self) -> Source: ...
    @property
    def review(self) -> str: ...
    @property
    def night(self) -> int | None: ...


Stored = TypeVar("Stored", bound=Seen)


def same_viewings(new: Sequence[Seen], stored: Sequence[Stored]) -> dict[int, Stored]:
    """Of one member's viewings of one film: for each place in `new`, the stored one that it is.

    Two are one if they are dated within a few days, whatever their scores. Two diary entries
    have to share the day. A score that says nothing of when is one with any equal score.
    """
    copies: dict[object, list[int]] = {}
    for place, viewing in enumerate(stored):
        copies.setdefault(_particulars(viewing), []).append(place)
    found = {
        place: waiting.pop(0)
        for place, viewing in enumerate(new)
        if (waiting := copies.get(_particulars(viewing)))
    }
    return closest_pairs(new, stored, _viewings_apart, found)


def closest_pairs(
    new: Sequence[New],
    stored: Sequence[Old],
    distance: Callable[[New, Old], Distance | None],
    settled: dict[int, int] | None = None,
) -> dict[int, Old]:
    """Pair them off, the closest first. `settled` has the places of pairs that are known."""
    pairs = dict(settled or {})
    taken = set(pairs.values())
    free = [place for place in range(len(stored)) if place not in taken][-_CANDIDATES:]
    possible = [
        (apart, ours, theirs)
        for ours in range(len(new))
        if ours not in pairs
        for theirs in free
        if (apart := distance(new[ours], stored[theirs])) is not None
    ]
    for _, ours, theirs in sorted(possible):
        if ours not in pairs and theirs not in taken:
            pairs[ours] = theirs
            taken.add(theirs)
    return {ours: stored[theirs] for ours, theirs in pairs.items()}


def scores_agree(one: Seen, other: Seen) -> bool:
    """On whatever scales. A viewing with no score contradicts nothing."""
    if one.score is None or other.score is None:
        return True
    return isclose(one.score / one.scale, other.score / other.scale, abs_tol=1e-6)


def is_personal(viewing: Seen) -> bool:
    """Whether it counts only for its member, and in none of the club's own figures."""
    return viewing.night is None and viewing.source not in GIVEN_HERE


def is_diary_entry(viewing: Seen) -> bool:
    """Whether its date is the day of watching, and not just that of rating."""
    return viewing.source in _DIARIES and viewing.watched_on is not None


def _viewings_apart(new: Seen, old: Seen) -> Distance | None:
    agree = scores_agree(new, old)
    if new.watched_on and old.watched_on:
        days = abs((new.watched_on - old.watched_on).days)
        if days <= (0 if is_diary_entry(new) and is_diary_entry(old) else _DAYS_TO_LOG):
            return days, not agree, new.source != old.source
    # A score given here cannot take on a diary's date, so it does not swallow that entry.
    is_timeless = _is_timeless(new) or (_is_timeless(old) and is_personal(old))
    two_reviews = new.review and old.review and new.review != old.review
    if agree and is_timeless and not two_reviews:
        return (
            _DAYS_TO_LOG + 1,
            (new.score is None) != (old.score is None),
            new.review != old.review,
        )
    return None


def _is_timeless(viewing: Seen) -> bool:
    return viewing.watched_on is None or viewing.source == "export"


def _particulars(viewing: Seen) -> object:
    return viewing.watched_on, viewing.score, viewing.scale, viewing.source, viewing.review
