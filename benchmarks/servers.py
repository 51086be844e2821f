"""Servers that hold the real groups' ratings, and what their members might type."""

import csv
from collections import Counter
from dataclasses import replace
from datetime import UTC, date, datetime
from functools import cached_property

from bot.console.demo import fill
from bot.console.parsing import parse
from core.catalog import Catalog
from core.catalog.build import build
from core.club import upkeep
from core.club.club import Clubs
from core.domain.titles import split_year, title_key
from core.files.contents import Contents, FilmRow, MemberRow, NightRow, ViewingRow
from core.imports.request import identify_films
from tests.process.payloads import name_of
from tests.process.standin import server_id

CLUB = server_id(1)
SMALL_GROUPS = "four-friends", "two-seasons", "cinephiles", "classroom", "graders"
SHEET_NAME = "Unlinked"  # each group's last member, who has no account


def read(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def catalogue_in(folder, data):
    folder.create()
    build(str(data / "imdb"), folder.catalog)
    return Catalog(folder.catalog)


class Group:
    """A real group, as a club's sheet. Member `n` of a server has account server + n."""

    def __init__(self, data, name, catalog):
        self.name, self._catalog = name, catalog
        self.rows = (
            _movielens(data) if name == "movielens" else read(next(data.glob(f"*/{name}.csv")))
        )
        members, films, nights, today = {}, {}, {}, datetime.now(UTC).date()
        for row in self.rows:
            members.setdefault(row["member"], len(members))
            films.setdefault(_film(row), len(films))
        viewings = []
        for row in self.rows:
            member, film = members[row["member"]], films[_film(row)]
            day = date.fromisoformat(row["date"]) if row.get("date") else today
            nights[film] = NightRow(film, day, members.get(row.get("picker")))
            score, scale = float(row["rating"]), float(row["scale"])
            viewings.append(ViewingRow(member, film, score, scale, day, "sheet", night=film))
        self.contents = Contents(
            "club sheet",
            personal=False,
            scale=viewings[0].scale,
            members=[MemberRow(name) for name in members],
            films=list(films),
            nights=sorted(nights.values()),
            viewings=viewings,
        )
        self._rated = {(viewing.member, viewing.film) for viewing in viewings}
        self.accounts = len(members) - 1

    def __str__(self):
        size = f"{len(self.contents.members)} members, {len(self.contents.ratings):,} ratings"
        return f"{self.name} ({size})"

    @cached_property
    def identified(self):
        return identify_films(self.contents, self._catalog)

    @cached_property
    def _unmistakable(self):
        """The films whose title the bot need not ask about."""
        films = [identity.film for identity in self.identified]
        keys = [title_key(film.title) for film in films]
        alike = Counter(keys) + Counter(film.imdb_id for film in films if film.imdb_id)
        return [
            place
            for place, film in enumerate(films)
            if alike[keys[place]] == 1 and alike[film.imdb_id] <= 1
        ]

    def film(self, random):
        return str(self.identified[random.choice(self._unmistakable)].film)

    def gap(self, random):
        """A member, and a film of the group's that the data has no rating of theirs for."""
        for _ in range(10_000):
            member, film = random.randrange(self.accounts), random.choice(self._unmistakable)
            if (member, film) not in self._rated:
                return member, str(self.identified[film].film)
        raise ValueError(f"Everyone in {self.name} has rated everything.")

    async def import_to(self, club):
        accounts = range(club.server, club.server + self.accounts)
        members = [*(MemberRow(name_of(a), a) for a in accounts), MemberRow(SHEET_NAME)]
        await fill(club, replace(self.contents, members=members))


async def settle(folder, groups):
    """Give each server its group, as a bot that has run for a while would hold it."""
    async with Clubs(folder, Catalog(folder.catalog)) as clubs:
        for server, group in groups.items():
            await group.import_to(await clubs.club(server))
        await upkeep.link_films(clubs)


def send(discord, server, account, line):
    """A command, written as in the console."""
    command, options = parse(line)
    numbers = {p.name: p.kind for p in command.typed if p.kind in (int, float)}
    typed = {name: numbers.get(name, str)(text) for name, text in options.items() if text}
    return discord.slash(server, account, command.name, **typed)


def _film(row):
    return FilmRow(row["title"], int(row["year"] or 0) or None, row.get("imdb_id"))


def _movielens(data):
    ids = {row["movieId"]: int(row["imdbId"]) for row in read(data / "movielens/links.csv")}
    films = {
        row["movieId"]: split_year(row["title"])._asdict() | {"imdb_id": ids[row["movieId"]]}
        for row in read(data / "movielens/movies.csv")
    }
    return [
        films[row["movieId"]] | {"member": row["userId"], "rating": row["rating"], "scale": 5}
        for row in read(data / "movielens/ratings.csv")
    ]
