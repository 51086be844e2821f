"""The actions that give, move and remove scores, and undoing."""

import itertools

from hypothesis import strategies as st
from hypothesis.stateful import initialize, precondition, rule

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


class Scores(Referee):
    def __init__(self):
        super().__init__()
        self.scores = (tenths / 10 for tenths in itertools.count(100))
        self.numbers = itertools.count(1)
        self.typed_today = set()

    @initialize(who=people, title=titles)
    def begin(self, who, title):
        self.import_a_sheet(TITLES[:2], NAMES[:2])
        self.rate(who, title)

    @rule(who=people, title=titles)
    def rate(self, who, title):
        for_nights = set(self.stage.column("SELECT score FROM viewing WHERE night"))
        score, correctable = next(self.scores), self.typed_today - for_nights | self.stage.sealed()
        with self.change(who) as deed:
            self.stage.do(who, "rate", film=self.stage.named(title), rating=out_of_100(score))
            place = Place(self.stage.member(who), self.stage.film(title))
            self.gave(deed, score, place, correctable)
        self.typed.add(score)
        self.typed_today.add(score)
        if score not in self.stage.sealed():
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

    @rule(
        rows=st.lists(titles, min_size=2, max_size=3, unique=True),
        names=st.lists(st.sampled_from(NAMES), min_size=2, unique=True),
    )
    def import_a_sheet(self, rows, names):
        cells = {(name, title): next(self.scores) for title in rows for name in names}
        lines = [f"{name},{title},{score}" for (name, title), score in cells.items()]
        self.import_(BOSS, ["member,title,rating", *lines], cells)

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
