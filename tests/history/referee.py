"""Following a run of actions, and judging each state and each undo."""

from collections import defaultdict
from contextlib import closing, contextmanager
from typing import NamedTuple

from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from bot.framework.command import Caller, call
from tests.history.oracle import Deed, Oracle
from tests.history.stage import BOSS, Stage

# Films and members stay while anything needs them. An alias goes with the merge that made it.
_UNACCOUNTED = ("film", "member", "film_alias", "member_alias")


class Done(NamedTuple):
    change: int
    by: Caller
    deed: Deed
    is_import: bool
    before: dict
    after: dict


class Referee(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.stage, self.oracle = Stage(), Oracle()
        self.done: list[Done] = []
        self.latest_disturbed = 0  # changes up to this one have had an earlier one undone
        self.typed: set[float] = set()  # scores that members gave as their latest

    def teardown(self):
        self.stage.close()

    @contextmanager
    def change(self, by, is_import=False):
        """Around an action that must leave exactly one thing to undo."""
        before, deed = self.stage.everything(), Deed()
        known = self.stage.column("SELECT id FROM change")
        yield deed
        [change] = set(self.stage.column("SELECT id FROM change")) - set(known)
        self.done.append(Done(change, by, deed, is_import, before, self.stage.everything()))

    def gave(self, deed, score, place, correctable=frozenset()):
        """A score was given. It may have taken the place of one of theirs that is correctable."""
        corrected = (self.oracle.of(*place) & correctable) - self.stage.places().keys()
        assert len(corrected) <= 1
        if corrected:
            self.oracle.correct(deed, corrected.pop(), score)
        else:
            self.oracle.give(deed, score, place)

    def forgot(self, member):
        """No undo may bring back what was theirs, so no earlier state is owed in full."""
        self.oracle.forget(member, [done.deed for done in self.done])
        self.done = [done._replace(before={}, after={}) for done in self.done]

    @invariant()
    def every_score_is_where_it_belongs(self):
        places = self.stage.places()
        assert places == self.oracle.places()
        assert {place.member for place in places.values()} <= set(self.stage.members())
        assert not self.stage.rows("PRAGMA foreign_key_check")

    @invariant()
    def a_rating_is_the_latest_score(self):
        scores, sealed = defaultdict(set), self.stage.sealed()
        for score, place in self.oracle.places().items():
            if score not in sealed:
                scores[place].add(score)
        ratings = self.stage.ratings()
        for place, given in scores.items():
            if given <= self.typed and not any(map(self.oracle.has_moved, given)):
                assert ratings[place] == max(given)

    @rule()
    def export_reads_back(self):
        if not self.stage.ratings():
            return
        [file] = self.stage.do(BOSS, "export", what="server").files
        with closing(Stage()) as fresh:
            fresh.clock.now = self.stage.clock.now
            confirm = fresh.preview(BOSS, file.data)
            fresh.do(BOSS, confirm.name, **confirm.options)
            here, there = self.stage.as_exported(), fresh.as_exported()
        for what, rows in here.items():
            assert rows == there[what], (what, rows - there[what], there[what] - rows)

    def undo(self, done):
        found, record = self.stage.everything(), self.stage.rows("SELECT * FROM change_row")
        nothing_since = found == done.after and done.change > self.latest_disturbed
        card = self.stage.attempt(done.by, call("undo", change=done.change))
        now = self.stage.everything()
        if card.mistake:
            assert not (nothing_since and done == self.done[-1]), card.blocks
            assert (now, self.stage.rows("SELECT * FROM change_row")) == (found, record)
            return
        if done != self.done[-1]:
            self.latest_disturbed = self.done[-1].change
        self.done.remove(done)
        if nothing_since:
            assert now == done.before, now.items() ^ done.before.items()
        if not done.is_import:
            assert done.deed.gave <= self.oracle.alive
            _assert_taken_back(done, now)
        elif "I left" in str(card.blocks):
            there = self.stage.places().keys()
            self.oracle.leave(done.deed.gave & there)
            done.deed.gave -= there
            done.deed.took &= there
        self.oracle.undo(done.deed)
        self.every_score_is_where_it_belongs()


def _assert_taken_back(done, now):
    """What it added is gone, what it removed is there, and what it altered is as it was."""
    for key in done.before.keys() | done.after.keys():
        table, _ = key
        if key in done.before and key in done.after:
            for was, became, is_ in zip(done.before[key], done.after[key], now.get(key, ())):  # noqa: B905
                assert was in (became, is_), (key, was, is_)
        elif table not in _UNACCOUNTED:
            assert (key in now) == (key in done.before), key
