"""Where each score ought to be. No two scores in a run are equal, so each can be followed."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Place(NamedTuple):
    member: int
    film: int


@dataclass
class Deed:
    """What one action did, and so what undoing it must take back."""

    gave: set[float] = field(default_factory=set)
    took: set[float] = field(default_factory=set)
    merged_film: int | None = None
    linked_name: int | None = None


class Oracle:
    def __init__(self):
        self.alive: set[float] = set()
        self._given_at: dict[float, Place] = {}
        self._given_to: dict[float, int] = {}  # after following the links of that time
        self.merges: dict[int, int] = {}  # film into film
        self.links: dict[int, int] = {}  # name to account

    def places(self):
        return {score: self._place(score) for score in self.alive}

    def of(self, member=None, film=None):
        return {
            score
            for score, place in self.places().items()
            if member in (None, place.member) and film in (None, place.film)
        }

    def has_moved(self, score):
        return self._place(score) != self._given_at[score]

    def give(self, deed, score, place):
        self._given_at[score] = place
        self._given_to[score] = self._place(score).member
        self.alive.add(score)
        deed.gave.add(score)

    def correct(self, deed, old, new):
        """A correction belongs wherever the score that it corrects was given."""
        self.take(deed, {old})
        self.give(deed, new, self._given_at[old])

    def take(self, deed, scores):
        self.alive -= scores
        deed.took |= scores

    def leave(self, scores):
        """An undone import said that it left these. They stay with whomever it gave them to."""
        for score in scores:
            self._given_at[score] = self._given_at[score]._replace(member=self._given_to[score])

    def forget(self, member, deeds):
        theirs = {score for score in self._given_at if self._place(score).member == member}
        self.alive -= theirs
        for deed in deeds:
            deed.gave -= theirs
            deed.took -= theirs
        self.links = {name: to for name, to in self.links.items() if to != member}

    def undo(self, deed):
        self.alive = self.alive - deed.gave | deed.took
        self.merges.pop(deed.merged_film, None)
        self.links.pop(deed.linked_name, None)

    def _place(self, score):
        member, film = self._given_at[score]
        return Place(_follow(self.links, member), _follow(self.merges, film))


def _follow(moves, id):
    return _follow(moves, moves[id]) if id in moves else id
