"""All the other actions."""

from hypothesis import strategies as st
from hypothesis.stateful import precondition, rule

from tests.history.nights import Nights
from tests.history.scores import Scores, one_of, people, picks, titles
from tests.history.stage import BOSS, PEOPLE


class Everything(Nights):
    @precondition(Scores.rated)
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

    @rule(who=people, rows=st.lists(titles, min_size=2, max_size=3, unique=True))
    def import_own_ratings(self, who, rows):
        cells = {(None, title): next(self.scores) for title in rows}
        lines = [f"{title},{score}" for (_, title), score in cells.items()]
        self.import_(who, ["title,my rating", *lines], cells)

    @precondition(lambda self: self.stage.films())
    @rule(pick=picks)
    def rename_a_film(self, pick):
        film, title = one_of(self.stage.films(), pick), f"Picture {next(self.numbers)}"
        with self.change(BOSS):
            self.stage.do(BOSS, "admin rename-film", film=f"[#{film}]", title=title)

    @precondition(lambda self: self.stage.members("account IS NULL"))
    @rule(who=st.sampled_from(PEOPLE[:-1]), pick=picks)
    def claim_a_name(self, who, pick):
        name = one_of(self.stage.members("account IS NULL"), pick)
        yes, _ = self.stage.do(who, "iam", name=f"[#{name}]").pressables()
        if not self.stage.sealed():
            with self.change(BOSS) as deed:
                self.stage.do(BOSS, yes.call.name, **yes.call.options)
                deed.linked_name, self.oracle.links[name] = name, self.stage.member(who)

    @rule(top=st.sampled_from([5, 10]))
    def set_the_scale(self, top):
        with self.change(BOSS):
            self.stage.do(BOSS, "admin scale", top=top)

    @rule(zone=st.sampled_from(["Europe/Lisbon", "Africa/Accra"]))
    def set_the_time_zone(self, zone):
        with self.change(BOSS):
            self.stage.do(BOSS, "admin timezone", zone=zone)

    @rule(who=st.sampled_from(PEOPLE[:-1]))
    def forget(self, who):
        [member] = self.stage.column("SELECT max(id) FROM member WHERE account = ?", who.account)
        self.stage.do(who, "forget", confirmed=True)
        self.forgot(member)
        assert f'"{who.name}"' not in str(self.stage.rows("SELECT * FROM change_row"))

    # Plans

    @precondition(lambda self: len(self.stage.nights("planned")) < 3)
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
