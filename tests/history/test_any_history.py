"""Long runs of every action by several members, undone in any order.

No score vanishes or moves, every "Undone" is true, and the server's export reads back equal.
`pytest tests/history --hypothesis-profile=thorough` plays many more.
"""

import itertools
from datetime import date, timedelta

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    initialize,
    precondition,
    rule,
    run_state_machine_as_test,
)

from core import files
from tests.history.oracle import Place
from tests.history.referee import Referee
from tests.history.stage import BOSS, PEOPLE

TITLES = ["Heat", "Alien", "Casablanca", "Vertigo", "Parasite"]
NAMES = ["Augusta", "Wim", "Zoë"]

people, picks = st.sampled_from(PEOPLE), st.integers(0, 59)
titles = st.sampled_from(TITLES)


def one_of(choices, pick):
    return choices[pick % len(choices)]


def out_of_100(score):
    return f"{score}/100"


class Club(Referee):
    def __init__(self):
        super().__init__()
        self.scores = (10 + step / 4 for step in itertools.count())
        self.numbers = itertools.count(1)
        self.typed_today = set()

    def any_member(self, pick):
        return f"[#{one_of(members, pick)}]" if (members := self.stage.members()) else None

    # Ratings

    @initialize(who=people, title=titles)
    def begin(self, who, title):
        self.import_a_sheet(TITLES[:2], NAMES[:2])
        self.rate(who, title)

    @rule(who=people, title=titles)
    def rate(self, who, title):
        score, correctable = next(self.scores), self.typed_today | self.stage.sealed()
        with self.change(who) as deed:
            self.stage.do(who, "rate", film=self.stage.named(title), rating=out_of_100(score))
            place = Place(self.stage.member(who), self.stage.film(title))
            self.gave(deed, score, place, correctable)
        self.typed.add(score)
        if score not in self.stage.sealed():
            self.typed_today.add(score)
            assert self.stage.ratings()[place] == score

    def rated(self):
        return [
            (who, film)
            for who in PEOPLE
            for film in self.stage.films()
            if self.oracle.of(self.stage.member(who), film)
        ]

    @precondition(rated)
    @rule(pick=picks)
    def unrate(self, pick):
        who, film = one_of(self.rated(), pick)
        theirs = self.oracle.of(self.stage.member(who), film)
        with self.change(who) as deed:
            self.oracle.take(deed, theirs & self.stage.sealed() or theirs)
            self.stage.do(who, "unrate", film=f"[#{film}]")

    @precondition(rated)
    @rule(pick=picks, text=st.sampled_from(["Loved it", '=1+1, "or so"\nThe end']))
    def review(self, pick, text):
        who, film = one_of(self.rated(), pick)
        is_open = film in self.stage.films_of("open")
        if not is_open or self.oracle.of(self.stage.member(who), film) & self.stage.sealed():
            with self.change(who):
                self.stage.do(who, "review", film=f"[#{film}]", review=text, spoiler=pick < 20)

    @precondition(lambda self: self.stage.films())
    @rule(who=people, pick=picks)
    def answer_a_recommendation(self, who, pick):
        film, member = one_of(self.stage.films(), pick), self.stage.member(who)
        if (member, film) in self.stage.rows("SELECT member, film FROM answer"):
            command = "bring back"
        elif (member, film) in self.stage.rows("SELECT member, film FROM viewing") or pick % 2:
            command = "not for me"
        else:
            command = "seen it"
        with self.change(who):
            self.stage.do(who, command, film=f"[#{film}]")

    @rule(who=people, title=titles)
    def list_or_unlist(self, who, title):
        if self.stage.rows(
            "SELECT 1 FROM watchlist WHERE shared AND film = ?", self.stage.film(title)
        ):
            with self.change(BOSS):
                self.stage.do(BOSS, "watchlist remove", film=self.stage.named(title))
        else:
            with self.change(who):
                self.stage.do(who, "watchlist add", film=self.stage.named(title))

    # Imports

    @rule(
        rows=st.lists(titles, min_size=2, max_size=3, unique=True),
        names=st.lists(st.sampled_from(NAMES), min_size=2, unique=True),
    )
    def import_a_sheet(self, rows, names):
        cells = {(name, title): next(self.scores) for title in rows for name in names}
        lines = [f"{name},{title},{score}" for (name, title), score in cells.items()]
        self.import_(BOSS, ["member,title,rating", *lines], cells)

    @rule(who=people, rows=st.lists(titles, min_size=2, max_size=3, unique=True))
    def import_own_ratings(self, who, rows):
        cells = {(None, title): next(self.scores) for title in rows}
        lines = [f"{title},{score}" for (_, title), score in cells.items()]
        self.import_(who, ["title,rating", *lines], cells)

    def import_(self, who, lines, cells):
        """Which scores give way is the importer's choice. It must take none but theirs."""
        before, data = self.stage.everything(), "\n".join(lines).encode()
        if not (confirm := self.stage.preview(who, data, scale=100)):
            assert self.stage.everything() == before
            return
        with self.change(who, is_import=True) as deed:
            self.stage.do(who, confirm.name, **confirm.options)
            arrived = self.stage.places()
            for (name, title), score in cells.items():
                if place := arrived.get(score):
                    owner = self.stage.sheet_name(name) if name else self.stage.member(who)
                    assert place.film in self.stage.films_called(title)
                    assert place.member == self.oracle.links.get(owner, owner)
                    self.gave(deed, score, Place(owner, place.film), set(self.oracle.alive))

    # Nights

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

    @rule(hours=st.sampled_from([0, 4, 24]))
    def wait(self, hours):
        today = self.stage.today()
        self.stage.clock.now += hours * 3600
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

    # Plans

    @rule(way=st.sampled_from(["turns", "vote", "draw"]), weekly=st.booleans())
    def plan(self, way, weekly):
        if weekly:
            self.set_the_time_zone("Africa/Accra")
        when, repeat = f"in {180 + next(self.numbers)} minutes", "weekly" if weekly else None
        self.stage.do(BOSS, "plan", when=when, choosing=way, repeat=repeat)

    @precondition(lambda self: self.stage.nights("planned"))
    @rule(who=people, pick=picks, reply=st.sampled_from(["in", "maybe", "out"]))
    def reply(self, who, pick, reply):
        night, _ = one_of(self.stage.nights("planned"), pick)
        self.stage.do(who, "reply", night=night, reply=reply)

    @precondition(lambda self: self.stage.nights("planned"))
    @rule(pick=picks, title=titles, start=st.booleans())
    def settle_the_film(self, pick, title, start):
        night, _ = one_of(self.stage.nights("planned"), pick)
        if self.stage.film(title) not in self.stage.films_of("open"):
            self.stage.do(BOSS, "pick film", night=night, film=self.stage.named(title))
            if start:
                self.stage.do(BOSS, "start early", night=night)

    def ballots(self):
        return self.stage.column(
            """SELECT night FROM plan JOIN night ON night.id = night
            WHERE choosing = 'vote' AND state = 'planned' AND film IS NULL"""
        )

    @precondition(ballots)
    @rule(who=people, pick=picks, title=titles)
    def suggest(self, who, pick, title):
        night = one_of(self.ballots(), pick)
        if self.stage.film(title) in [None, *self.stage.idle_films()]:
            self.stage.do(who, "suggest film", night=night, film=self.stage.named(title))

    @precondition(lambda self: self.stage.nights("planned"))
    @rule(pick=picks)
    def cancel_a_plan(self, pick):
        night, _ = one_of(self.stage.nights("planned"), pick)
        with self.change(BOSS):
            self.stage.do(BOSS, "cancel night", night=night, confirmed=True)

    @rule(who=people)
    def join_the_turns_or_pass(self, who):
        order, member = self.stage.turns(), self.stage.member(who)
        if member in order[:-1]:
            with self.change(who):
                self.stage.do(who, "pass turn")
        elif member not in order + self.stage.members("state = 'retired'"):
            self.stage.do(who, "join turns")

    # Managers

    @precondition(lambda self: len(self.stage.idle_films()) > 1)
    @rule(pick=picks, other=picks)
    def merge(self, pick, other):
        film = one_of(self.stage.idle_films(), pick)
        into = one_of([id for id in self.stage.idle_films() if id != film], other)
        staying = {place: s for place, s in self.stage.ratings().items() if place.film == into}
        with self.change(BOSS) as deed:
            films = {"film": f"[#{film}]", "into": f"[#{into}]"}
            self.stage.do(BOSS, "admin merge-films", **films, confirmed=True)
            deed.merged_film, self.oracle.merges[film] = film, into
        assert staying.items() <= self.stage.ratings().items()

    @precondition(lambda self: self.stage.films())
    @rule(pick=picks)
    def rename_a_film(self, pick):
        film, title = one_of(self.stage.films(), pick), f"Picture {next(self.numbers)}"
        with self.change(BOSS):
            self.stage.do(BOSS, "admin rename-film", film=f"[#{film}]", title=title)

    @precondition(lambda self: self.stage.idle_films())
    @rule(pick=picks)
    def delete_a_film(self, pick):
        film = one_of(self.stage.idle_films(), pick)
        with self.change(BOSS) as deed:
            self.oracle.take(deed, self.oracle.of(film=film))
            self.stage.do(BOSS, "admin delete-film", film=f"[#{film}]", confirmed=True)

    @precondition(
        lambda self: self.stage.members("account IS NULL") and self.stage.members("account")
    )
    @rule(pick=picks, other=picks, keep=st.sampled_from(["sheet", "account"]))
    def link(self, pick, other, keep):
        name = one_of(self.stage.members("account IS NULL"), pick)
        account = one_of(self.stage.members("account"), other)
        winner, loser = (name, account) if keep == "sheet" else (account, name)
        outvoted = self.stage.column(
            """SELECT score FROM sealed WHERE member = ?
            AND night IN (SELECT night FROM sealed WHERE member = ?)""",
            loser,
            winner,
        )
        staying = {p.film: score for p, score in self.stage.ratings().items() if p.member == winner}
        with self.change(BOSS) as deed:
            self.stage.do(BOSS, "admin link", name=f"[#{name}]", account=f"[#{account}]", keep=keep)
            self.oracle.take(deed, set(outvoted))
            deed.linked_name, self.oracle.links[name] = name, account
        assert all(self.stage.ratings()[account, film] == score for film, score in staying.items())

    @precondition(lambda self: self.stage.members("account IS NULL"))
    @rule(who=st.sampled_from(PEOPLE[:-1]), pick=picks)
    def claim_a_name(self, who, pick):
        name = one_of(self.stage.members("account IS NULL"), pick)
        yes, _ = self.stage.do(who, "iam", name=f"[#{name}]").pressables()
        if not self.stage.sealed():
            with self.change(BOSS) as deed:
                self.stage.do(BOSS, yes.call.name, **yes.call.options)
                deed.linked_name, self.oracle.links[name] = name, self.stage.member(who)

    @precondition(lambda self: self.stage.members())
    @rule(pick=picks, what=st.sampled_from(["retire", "rename", "delete"]))
    def correct_a_member(self, pick, what):
        member = one_of(self.stage.members(), pick)
        options = {"rename": {"name": f"Pat {next(self.numbers)}"}, "delete": {"confirmed": True}}
        with self.change(BOSS) as deed:
            if what == "delete":
                self.oracle.take(deed, self.oracle.of(member))
            command = f"admin {what}-member"
            self.stage.do(BOSS, command, member=f"[#{member}]", **options.get(what, {}))

    @rule(top=st.sampled_from([5, 10]))
    def set_the_scale(self, top):
        with self.change(BOSS):
            self.stage.do(BOSS, "admin scale", top=top)

    @rule(zone=st.sampled_from(["Europe/Lisbon", "Africa/Accra"]))
    def set_the_time_zone(self, zone):
        with self.change(BOSS):
            self.stage.do(BOSS, "admin timezone", zone=zone)

    # Taking back

    @rule(who=st.sampled_from(PEOPLE[:-1]))
    def forget(self, who):
        [member] = self.stage.column("SELECT max(id) FROM member WHERE account = ?", who.account)
        self.stage.do(who, "forget", confirmed=True)
        self.forgot(member)
        assert f'"{who.name}"' not in str(self.stage.rows("SELECT * FROM change_row"))

    @precondition(lambda self: self.done)
    @rule(times=st.integers(1, 4))
    def undo_the_latest(self, times):
        for _ in range(min(times, len(self.done))):
            self.undo(self.done[-1])

    @precondition(lambda self: self.done)
    @rule(back=st.lists(st.integers(1, 8), min_size=1, max_size=3))
    def undo_out_of_order(self, back):
        for steps in back:
            if steps < len(self.done):
                self.undo(self.done[-1 - steps])


def test_any_history(monkeypatch):
    async def read_here(*arguments):
        return files.read(*arguments)

    monkeypatch.setattr(files, "read_apart", read_here)  # a process for each file would be slow
    thorough = settings.get_current_profile_name() == "thorough"
    plan = settings(
        max_examples=500 if thorough else 20,
        stateful_step_count=60,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.generate, Phase.shrink] if thorough else [Phase.generate],
    )
    run_state_machine_as_test(Club, settings=plan)
