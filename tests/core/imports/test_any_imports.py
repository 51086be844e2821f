"""What holds whatever is imported, in whatever order."""

import random
from dataclasses import replace
from datetime import date, timedelta

import pytest

from bot.framework.command import Caller
from core import files
from core.club import exporting, ratings, undoing
from core.domain.occasions import is_personal
from core.domain.records import NEW, Film, Member
from core.domain.scores import Score
from core.files.contents import Contents, FilmRow, MemberRow, NightRow, ViewingRow
from core.imports.apply import apply
from core.imports.plan import preview
from core.imports.request import Options, Request, identify_films

ADA = Caller(1, "Ada", manager=True, member=Member(NEW, "Ada", 1))
FILMS = [FilmRow("Heat", 1995), FilmRow("Alien", 1979)]
# Around the test clock's New Year: some a day apart, some weeks, and one in the future.
DAYS = [date(2027, 1, 1) + timedelta(days) for days in (-900, -41, -40, -10, -1, 0, 900)]


def diary(chance):
    contents = Contents("Letterboxd export", True, 5, [MemberRow("")], FILMS)
    for film in range(len(FILMS)):
        for day in sorted(chance.sample(DAYS, chance.randrange(4))):
            score, review = chance.choice([None, 2, 3, 4]), chance.choice(["", "", f"On {day}"])
            contents.viewings.append(ViewingRow(0, film, score, 5, day, "diary", review))
        if chance.random() < 0.4:
            day = chance.choice([None, DAYS[-2]])
            contents.viewings.append(ViewingRow(0, film, chance.randint(2, 4), 5, day, "export"))
    return contents


def sheet(chance):
    contents = Contents("club sheet", False, 5, [MemberRow("Ada", 1), MemberRow("Bo")], FILMS)
    for film in range(len(FILMS)):
        for day in sorted(chance.sample(DAYS, chance.randrange(3))) or [None]:
            night = len(contents.nights)
            contents.nights.append(NightRow(film, day, chance.choice([None, 0, 1])))
            contents.viewings += [
                ViewingRow(member, film, chance.randint(2, 4), 5, day, "sheet", night=night)
                for member in chance.sample([0, 1], chance.randint(1, 2))
            ]
    return contents


def request(club, contents, **options):
    return Request(contents, identify_films(contents, club.catalog), ADA.member, Options(**options))


def scores(contents):
    return {(r.member, contents.films[r.film].title): r.score for r in contents.ratings}


def clubs_own(contents):
    return [
        (v.member, contents.films[v.film].title, v.score, v.watched_on, v.night)
        for v in contents.viewings
        if not is_personal(v)
    ]


@pytest.mark.parametrize("seed", [3, 28, 48, 195, 255, 361, *range(400, 406)])
async def test_imports_repeat_undo_and_keep_to_their_own(clubs, seed):
    chance, club = random.Random(seed), await clubs.club(1)
    for _ in range(8):
        if chance.random() < 0.3:
            film = Film(NEW, *chance.choice(FILMS)[:2])
            await ratings.rate(club, ADA, film, Score(chance.randint(2, 4), 5))
        contents, replacing = chance.choice([diary, sheet])(chance), chance.random() < 0.4
        asked = request(club, contents, replace=replacing)
        if (await preview(club, asked)).changes_nothing:
            continue
        before = await exporting.of_server(club)
        change, _ = await apply(club, ADA, asked)
        after = await exporting.of_server(club)

        assert (await preview(club, asked)).changes_nothing
        assert len(after.viewings) >= len(before.viewings)
        if contents.personal:
            assert clubs_own(after) == clubs_own(before)
        if contents.personal and replacing:
            ada = after.members.index(MemberRow("Ada", 1))
            for (_, title), score in scores(contents).items():
                assert scores(after)[ada, title] == score
        if chance.random() < 0.2:
            await undoing.undo(club, ADA, change)
            assert await exporting.of_server(club) == before

    exported = await exporting.of_server(club)
    read = files.read(files.server_csv(exported), "server.csv")
    assert (await preview(club, request(club, read))).changes_nothing
    empty = await clubs.club(2)
    await apply(empty, ADA, request(empty, read))
    moved = await exporting.of_server(empty)
    assert replace(moved, viewings=[]) == replace(read, viewings=[])
    assert sorted(moved.viewings, key=lambda v: (v.member, v.film)) == read.viewings
