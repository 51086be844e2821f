"""Blind nights, and correcting the club's history."""

from datetime import date, timedelta

from hypothesis import strategies as st
from hypothesis.stateful import precondition, rule

from core.domain.clock import DAY, HOUR
from core.domain.limits import UNDO_DAYS
from tests.harness import NEW_YEAR
from tests.history.oracle import Place
from tests.history.scores import Scores, one_of, out_of_100, people, picks, titles
from tests.history.stage import BOSS, PEOPLE


class Nights(Scores):
    def any_member(self, pick):
        return f"[#{one_of(members, pick)}]" if (members := self.stage.members()) else None

    @rule(who=people, title=titles)
    def start_a_night(self, who, title):
        self.stage.do(who, "night", film=self.stage.named(title), days=2)

    @precondition(lambda self: self.stage.nights("open"))
    @rule(who=people, pick=picks)
    def score_on_the_card(self, who, pick):
        (night, film), score = one_of(self.stage.nights("open"), pick), next(self.scores)
        correctable = self.stage.sealed()
        with self.change(who) as deed:
            self.stage.do(who, "score night", night=night, rating=out_of_100(score), review="Hm")
            self.gave(deed, score, Place(self.stage.member(who), film), correctable)
        self.typed.add(score)
        self.typed_today.add(score)

    @precondition(lambda self: self.stage.nights("open"))
    @rule(pick=picks)
    def reveal(self, pick):
        night, film = one_of(self.stage.nights("open"), pick)
        self.stage.do(BOSS, "reveal", night=night)
        assert not self.oracle.of(film=film) & self.stage.sealed()

    @precondition(lambda self: self.stage.nights("open"))
    @rule(pick=picks)
    def cancel(self, pick):
        night, film = one_of(self.stage.nights("open"), pick)
        with self.change(BOSS) as deed:
            self.oracle.take(deed, self.oracle.of(film=film) & self.stage.sealed())
            self.stage.do(BOSS, "cancel night", night=night, confirmed=True)

    @precondition(lambda self: self.stage.clock() < NEW_YEAR + (UNDO_DAYS - 1) * DAY)
    @rule(hours=st.sampled_from([0, 4, 24]))
    def wait(self, hours):
        today = self.stage.today()
        self.stage.clock.now += hours * HOUR
        if self.stage.today() != today:
            self.typed_today.clear()
        self.stage.run_jobs()

    @rule(who=people, title=titles, picker=picks)
    def record_a_past_night(self, who, title, picker):
        day = date(2020, 1, 1) + timedelta(next(self.numbers))
        with self.change(who):
            self.stage.do(
                who,
                "past-night",
                film=self.stage.named(title),
                date=day,
                picker=self.any_member(picker),
            )

    def missed(self):
        attended = self.stage.rows("SELECT night, member FROM viewing")
        return [
            (who, night, film)
            for night, film in self.stage.nights("revealed")
            for who in PEOPLE
            if (night, self.stage.member(who)) not in attended
        ]

    @precondition(missed)
    @rule(pick=picks)
    def add_a_late_score(self, pick):
        (who, night, film), score = one_of(self.missed(), pick), next(self.scores)
        with self.change(who) as deed:
            self.stage.do(who, "late score", night=night, rating=out_of_100(score))
            self.gave(deed, score, Place(self.stage.member(who), film))
        self.typed_today.add(score)

    @precondition(lambda self: self.stage.nights("open", "revealed"))
    @rule(pick=picks)
    def enter_a_guests_score(self, pick):
        night, film = one_of(self.stage.nights("open", "revealed"), pick)
        score, name = next(self.scores), f"Guest {next(self.numbers)}"
        with self.change(BOSS) as deed:
            rating = out_of_100(score)
            self.stage.do(BOSS, "score for", night=night, name=name, rating=rating, guest=True)
            self.gave(deed, score, Place(self.stage.sheet_name(name), film))

    @precondition(lambda self: self.stage.nights("revealed"))
    @rule(pick=picks, what=st.sampled_from(["date night", "night picker", "remove night"]))
    def correct_a_night(self, pick, what):
        night, _ = one_of(self.stage.nights("revealed"), pick)
        options = {
            "date night": {"date": f"2026-05-{1 + pick % 28:02}"},
            "night picker": {"picker": self.any_member(pick)},
        }
        with self.change(BOSS):
            self.stage.do(BOSS, what, night=night, **options.get(what, {}))
