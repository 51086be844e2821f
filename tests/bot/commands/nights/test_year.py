"""A year of weekly nights for nine members, after one /plan."""

import random
from collections import Counter
from contextlib import AsyncExitStack
from datetime import date, datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

from bot.cards.card import Entries
from core.domain.clock import DAY, HOUR
from tests.bot.commands.nights.long_runs import MEMBERS, NAMES, Bot

ZONE = ZoneInfo("Europe/London")
FIRST_FRIDAY, WEEKS = date(2027, 1, 8), 52
VOTES, PASSES, SKIPPED, OUTAGE = range(5, WEEKS, 10), (7, 22, 37), 18, 30


def start_of(week):
    day = FIRST_FRIDAY + timedelta(weeks=week)
    return datetime(day.year, day.month, day.day, 20, tzinfo=ZONE).timestamp()


class Year:
    """Plays the members, and keeps its own account of whose turn it is and of what they saw."""

    def __init__(self, bot, clock):
        self.bot, self.clock, self.chance = bot, clock, random.Random(15)
        self.queue, self.turns, self.history = list(NAMES), Counter(), []

    async def play(self, week, night):
        bot, start = self.bot, start_of(week)
        await bot.run_until(start - 4 * DAY)
        if week == SKIPPED:
            await bot.ask("Ada", "cancel night", night=night)
            return
        away = self.chance.sample(NAMES, 3)
        coming = [name for name in NAMES if name not in away[:2]]
        for name in NAMES:
            await bot.ask(name, "reply", night=night, reply="in" if name in coming else "out")
        choose = self._vote if week in VOTES else self._take_a_turn
        film, picker = await choose(week, night, coming)

        await bot.run_until(start - 2 * DAY)
        if week == OUTAGE:
            self.clock.pass_days(3)
        if week == OUTAGE or week % 4 == 0:
            await bot.restart()
        await bot.run_until(max(start, self.clock.now) + 2 * HOUR)
        raters = [name for name in coming if not (week % 3 == 1 and name == away[2])]
        scores = {name: self.chance.randint(1, 5) for name in raters}
        for name, score in scores.items():
            await bot.ask(name, "score night", night=night, rating=score)
        await bot.run_until(start + 2.5 * DAY)
        self.history.append((str(FIRST_FRIDAY + timedelta(weeks=week)), film, picker, scores))
        self._check_posts(week, night, coming, raters)

    async def _take_a_turn(self, week, night, coming):
        picker = next(name for name in self.queue if name in coming)
        if week in PASSES:
            await self.bot.ask(picker, "pass turn")
            self._use_turn(picker)
            picker = next(name for name in self.queue if name in coming)
        await self.bot.run_until(self.clock.now)
        called = [post.card for post in self.bot.posted(night) if post.topic == "picker"]
        assert called[-1].pings == [MEMBERS[picker].account]
        await self.bot.ask(picker, "pick film", night=night, film=f"Film {week} (as typed)")
        self._use_turn(picker)
        return f"Film {week}", picker

    def _use_turn(self, name):
        self.queue.remove(name)
        self.queue.append(name)
        self.turns[name] += 1

    async def _vote(self, week, night, coming):
        loser, winner, *others = coming
        await self.bot.ask("Ada", "choose by", night=night, way="vote")
        await self.bot.ask(loser, "suggest film", night=night, film=f"Dud {week} (as typed)")
        ballot = await self.bot.ask(
            winner, "suggest film", night=night, film=f"Hit {week} (as typed)"
        )
        [hit] = [tick.value for tick in ballot.menus[0].ticks if tick.ticked]
        for name in others:
            await self.bot.ask(name, "vote", night=night, films=hit)
        return f"Hit {week}", winner

    def _check_posts(self, week, night, coming, raters):
        posts = [post for post in self.bot.posted(night) if post.topic != "picker"]
        expected = ["card"] if week else []
        if week not in VOTES:
            expected += ["film"]
        if week != OUTAGE:
            expected += ["reminder", "reminder"]
        expected += ["start"] if raters == coming else ["start", "nudge"]
        assert [post.topic for post in posts] == [*expected, "reveal"], week
        accounts = {
            "reminder": [MEMBERS[name].account for name in coming],
            "nudge": [MEMBERS[name].account for name in coming if name not in raters],
        }
        for post in posts:
            assert list(post.card.pings) == accounts.get(post.topic, [])


async def test_a_year_of_weekly_nights(folder, clock, query, caplog):
    async with AsyncExitStack() as running:
        bot = Bot(folder, clock, running)
        year = Year(bot, clock)
        await bot.restart()
        await bot.ask("Ada", "admin timezone", zone="London")
        for name in NAMES:
            await bot.ask(name, "join turns")
        await bot.ask("Ada", "plan", when="8 January 8pm", repeat="weekly")
        for week in range(WEEKS):
            await year.play(week, night=week + 1)
        latest = await bot.ask("Bo", "history")

    assert not caplog.records
    starts = [start_of(week) for week in range(WEEKS + 1)]
    assert {later - earlier - 7 * DAY for earlier, later in pairwise(starts)} == {-HOUR, 0, HOUR}
    assert [at for (at,) in query("SELECT starts_at FROM plan ORDER BY night")] == starts
    listed = [event.starts_at for event in bot.channel.events.values()]
    assert listed == [start for week, start in enumerate(starts) if week != SKIPPED]
    calls = [(p.night, *p.card.pings) for p in bot.channel.posts if p.topic == "picker"]
    assert len(set(calls)) == len(calls)

    assert set(year.turns) == set(NAMES)
    assert max(year.turns.values()) - min(year.turns.values()) <= 1
    stored = query(
        """SELECT night.watched_on, title, picker.name, rater.name, score FROM viewing
        JOIN night ON night.id = viewing.night JOIN film ON film.id = night.film
        JOIN member AS picker ON picker.id = picker JOIN member AS rater ON rater.id = member"""
    )
    assert sorted(stored) == sorted(
        (day, film, picker, *score)
        for day, film, picker, scores in year.history
        for score in scores.items()
    )
    [entries] = [block for block in latest.blocks if isinstance(block, Entries)]
    assert entries.page.total == len(year.history) == WEEKS - 1
    assert year.history[-1][1] in entries.rows[0].title
