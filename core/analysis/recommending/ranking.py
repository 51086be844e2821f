"""The best films for a member, or for a room.

Merit is in standard deviations of the club's ratings. It adds up how much they would like a film,
how far it is the kind that they choose, and how many friends loved it.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from core.analysis.model import Lifts, Model
from core.analysis.model.arrays import Bools, Floats, Ints
from core.analysis.reasons import Evidence, Listed, NewToAll, Reason
from core.analysis.recommending.habits import habits_of
from core.analysis.recommending.pool import Candidate, Pool
from core.analysis.recommending.screening import Wanted, eligible
from core.analysis.recommending.variety import too_soon, varied

_HABIT = 0.7  # for each unit of the log of the chance that they would choose it
_LOVE = 0.3  # for each unit of the log of one more than the friends who loved it
_LISTED = 0.3
_LETDOWN = 0.25  # under a member's usual
_SEEN = 1.5  # off, if the whole room has seen it
_IN_VIEW = 4  # earlier reasons of a list, which the next should not repeat


class Choice(NamedTuple):
    candidate: Candidate
    scores: list[float]  # for each member, a share: their rating if they have one, else the guess
    seen: list[bool]
    listed: bool
    reason: Reason


def for_member(model: Model, pool: Pool, member: int, wanted: Wanted, limit: int) -> list[Choice]:
    """Films that they have not seen, best first."""
    field = _Field(model, pool, [member], wanted)
    merit = field.liking + field.draw + _LISTED * field.listed
    # No habit makes up for a film that they would find well below their usual.
    usual = model.centre + model.lean([member])[0]
    letdown = field.scores[0] < usual - _LETDOWN * model.unit
    order = np.lexsort([-merit, letdown, too_soon(pool, field.seen[0]) & ~field.listed])
    order = order[(eligible(pool, wanted) & ~field.seen[0])[order]]
    return field.choices(varied(pool, order, limit, exempt=np.zeros(len(pool), bool)))


def for_room(
    model: Model, pool: Pool, members: Sequence[int], wanted: Wanted, limit: int
) -> list[Choice]:
    """From the watchlists first, but what most of the room has seen only as a last resort."""
    field = _Field(model, pool, members, wanted)
    share_seen = field.seen.mean(axis=0)
    stale, fresh = share_seen > 0.5, share_seen < 0.5
    good = field.scores.mean(axis=0) >= model.centre
    # Listing a film has already shown that they would choose it.
    merit = field.liking - _SEEN * share_seen + np.where(field.listed, 0, field.draw)
    in_turn = ~too_soon(pool, ~fresh)
    tiers = [field.listed & ~stale, good & fresh & in_turn, field.listed, in_turn]
    tier = np.select(tiers, range(len(tiers)), default=len(tiers))
    order = np.lexsort([-merit, tier])
    order = order[(eligible(pool, wanted) & (field.listed | ~stale))[order]]
    chosen = varied(pool, order, limit, exempt=field.listed & ~stale)
    return field.choices(sorted(chosen, key=lambda place: tier[place]))


class _Field:
    """How the pool looks to some members. Tables have a row a member and a column a film."""

    def __init__(self, model: Model, pool: Pool, members: Sequence[int], wanted: Wanted) -> None:
        self._model, self._pool, self._members = model, pool, members
        self._evidence = Evidence(pool.ratings, pool.facts, members)
        self.listed = pool.among(wanted.listed)
        self.seen: Bools = np.array([pool.seen_by(member) for member in members])
        self.scores = model.table(members, pool.ids, pool.facts)
        raters, shares = pool.ratings["member"].to_numpy(), pool.ratings["share"].to_numpy()
        rated = pool.places_of(pool.ratings["film"].to_numpy())
        for row, member in enumerate(members):
            self.scores[row, rated[raters == member]] = shares[raters == member]

        # The least happy person counts as much as all together.
        self.liking = (self.scores.mean(axis=0) + self.scores.min(axis=0)) / 2 / model.unit
        self._habits = habits_of(pool, members, self.seen.sum(axis=0) > 0)
        fans = np.bincount(rated[self._evidence.loved_by_friends], minlength=len(pool))
        self._love = _LOVE * np.log1p(fans)
        self.draw: Floats = _HABIT * self._habits.log_chances() + self._love

    def choices(self, places: list[int]) -> list[Choice]:
        if not places:
            return []
        lifts = self._lifts(np.array(places))
        reasons: list[Reason] = []
        for row, place in enumerate(places):
            reasons.append(self._reason(place, lifts.of(row), reasons[-_IN_VIEW:]))
        return [
            Choice(
                self._pool.candidate(place),
                self.scores[:, place].tolist(),
                self.seen[:, place].tolist(),
                bool(self.listed[place]),
                reason,
            )
            for place, reason in zip(places, reasons, strict=True)
        ]

    def _lifts(self, places: Ints) -> Lifts:
        """What each thing about these films added to their merit."""
        liking = self._model.lifts(self._members, self._pool.ids[places], self._pool.facts)
        habit = self._habits.lifts(places)
        both = Lifts(
            *(liked + _HABIT * chosen for liked, chosen in zip(liking, habit, strict=True))
        )
        return both._replace(friends=both.friends + self._love[places])

    def _reason(self, place: int, lifts: Lifts, said: Sequence[Reason]) -> Reason:
        found = self._evidence.in_favour(int(self._pool.ids[place]), lifts, said)
        return found or (Listed() if self.listed[place] else NewToAll())
