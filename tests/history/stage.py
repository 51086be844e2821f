"""A bot on a real database, driven one command at a time, and what its file then holds."""

import asyncio
import re
import sqlite3
from collections import Counter
from contextlib import AsyncExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.cards.card import Upload
from bot.console.outbox import Outbox
from bot.framework.command import Caller, call
from bot.framework.dispatch import dispatch
from bot.jobs.scheduler import Scheduler
from core.domain.clock import DAY
from core.store.folder import DataFolder
from core.store.store import Store
from tests.core.store.front import opened
from tests.harness import Clock
from tests.history.oracle import Place

SERVER = 1


class Person(Caller):
    def __repr__(self):
        return self.name


BOSS = Person(9, "Boss", manager=True, channel=1)
PEOPLE = [Person(n, name, channel=1) for n, name in enumerate(["Ada", "Bo", "Cy"], 1)] + [BOSS]

_SCORES = """SELECT score, member, film FROM viewing WHERE score NOT NULL
    UNION ALL SELECT score, member, film FROM sealed JOIN night ON night.id = night"""
_IN_ORDER = "ORDER BY given_at, revision, viewing.id"
_RATINGS = f"SELECT member, film, score FROM viewing WHERE score NOT NULL {_IN_ORDER}"
_EXPORTED = {
    "settings": "SELECT scale, time_zone FROM server",
    "members": "SELECT name, account, state, guest FROM member WHERE state != 'absent'",
    "viewings": f"""SELECT name, account, title, score, scale, viewing.watched_on, source, review,
        spoiler, night.id NOT NULL, night.watched_on,
        count(score) OVER (PARTITION BY member, viewing.film {_IN_ORDER}) * (score NOT NULL)
        FROM viewing JOIN member ON member.id = member JOIN film ON film.id = viewing.film
        LEFT JOIN night ON night.id = night""",
    "nights": """SELECT title, watched_on, name FROM night JOIN film ON film.id = film
        LEFT JOIN member ON member.id = picker WHERE night.state = 'revealed'""",
    "watchlists": """SELECT title, name, shared FROM watchlist JOIN film ON film.id = film
        LEFT JOIN member ON member.id = member""",
}
# Rows that stay behind for an undo to point at are no part of what members see.
_SHOWN = {
    "server": "SELECT id, scale, time_zone, channel FROM server",
    "member": "SELECT * FROM member WHERE state != 'absent'",
    "film": "SELECT * FROM film_in_use",
}


class _Silence(Outbox):
    """Cards are made as for the terminal, and not shown."""

    def _show(self, club, what, card):
        pass


def _rounded(row):
    """An undo keeps a guess to fifteen digits."""
    return tuple(round(value, 9) if isinstance(value, float) else value for value in row)


def _unnumbered(row):
    """The second Ada is exported as she is shown: "Ada (2)"."""
    return re.sub(r" \(\d\)'", "'", str(row))


class Stage:
    def __init__(self):
        self.clock, self._runner, self._open = Clock(), asyncio.Runner(), AsyncExitStack()
        folder = DataFolder(Path(self._open.enter_context(TemporaryDirectory())))
        self.clubs = self._runner.run(self._open.enter_async_context(opened(folder, self.clock)))
        self._file = self._open.enter_context(closing(sqlite3.connect(folder.database)))
        self._runner.run(self._store_the_server())

    async def _store_the_server(self):
        async with self.clubs.writer(SERVER) as sql:
            await Store(sql).advance(0)

    def close(self):
        with self._runner:
            self._runner.run(self._open.aclose())

    def attempt(self, caller, made):
        """The answer, which may be a refusal but is never a bug's."""
        card = self._runner.run(dispatch(self.clubs, SERVER, caller, made))
        assert "Something went wrong" not in str(card), made
        return card

    def do(self, caller, command, /, **options):
        card = self.attempt(caller, call(command, **options))
        assert not card.mistake, (command, options, card.blocks)
        return card

    def preview(self, caller, data, **options):
        """The call behind its Import button, or None if the file has nothing new."""
        file = Upload("ratings.csv", len(data), lambda: asyncio.sleep(0, data))
        card = self.attempt(caller, call("import", **options)._replace(upload=file))
        confirm = [button.call for button in card.pressables() if button.label == "Import"]
        assert confirm or "Nothing" in str(card.blocks), card.blocks
        return next(iter(confirm), None)

    def run_jobs(self):
        self._runner.run(Scheduler(self.clubs, _Silence(None)).run_due())
        assert not self.rows("SELECT kind FROM job WHERE failures")

    def today(self):
        return self.clock() // DAY  # both zones in use keep UTC in January

    def rows(self, statement, *values):
        return self._file.execute(statement, values).fetchall()

    def column(self, statement, *values):
        return [value for value, *_ in self.rows(statement, *values)]

    def places(self):
        rows = self.rows(_SCORES)
        assert len({score for score, *_ in rows}) == len(rows), "a score is there twice"
        return {score: Place(member, film) for score, member, film in rows}

    def ratings(self):
        return {Place(member, film): score for member, film, score in self.rows(_RATINGS)}

    def everything(self):
        """All that an undo answers for, as {(table, id): values}."""
        return {
            (table, id): _rounded(values)
            for table in self.clubs.database.relations.undoable
            for id, *values in self.rows(_SHOWN.get(table, f"SELECT * FROM {table}"))
        }

    def as_exported(self):
        """All that the server's export answers for, without the ids."""
        return {
            what: Counter(map(_unnumbered, self.rows(statement)))
            for what, statement in _EXPORTED.items()
        }

    # Looking things up

    def films(self):
        return self.column("SELECT id FROM film_in_use ORDER BY id")

    def films_of(self, *states):
        return [film for _, film in self.nights(*states)]

    def idle_films(self):
        busy = self.films_of("planned", "open")
        return [film for film in self.films() if film not in busy]

    def films_called(self, title):
        """Those in use that have this title, then those that had it."""
        return self.column(
            """SELECT id FROM film_in_use WHERE title = ?1
            OR id IN (SELECT film FROM film_alias WHERE title = ?1) ORDER BY title != ?1""",
            title,
        )

    def film(self, title):
        return next(iter(self.films_called(title)), None)

    def named(self, title):
        return f"[#{film}]" if (film := self.film(title)) else f"{title} (as typed)"

    def nights(self, *states):
        rows = self.rows("SELECT id, film, state FROM night ORDER BY id")
        return [(night, film) for night, film, state in rows if state in states]

    def members(self, condition="true"):
        return self.column(f"SELECT id FROM member WHERE state != 'absent' AND {condition}")

    def member(self, person):
        return next(iter(self.members(f"account = {person.account}")), 0)

    def sheet_name(self, name):
        """The member that a sheet's name first made, even if it is linked or renamed since."""
        [*_, id] = self.column(
            """SELECT id FROM member WHERE account_name = ?1 AND (state != 'absent'
                OR merged_into IN (SELECT member FROM member_alias WHERE name = ?1))
            ORDER BY merged_into NOT NULL, id""",
            name,
        )
        return id

    def turns(self):
        return self.column(
            """SELECT member FROM turn JOIN member ON member.id = member
            WHERE state = 'active' ORDER BY place"""
        )

    def sealed(self):
        return set(self.column("SELECT score FROM sealed"))
