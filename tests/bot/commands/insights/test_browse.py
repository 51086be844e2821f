"""Boards, lists, pictures and tastes."""

import re

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from wcwidth import width

from bot import commands
from bot.cards.card import Table
from bot.cards.layout import WIDTH, table_lines
from core.analysis import boards
from core.domain.titles import tidy


def first_place(reply):
    return re.search(r"1\. (.*?) (Fair bias|IMDb|\d+ to \d|\d\.\d\d/)", reply.text)[1]


def wide_sheet(members, films, score):
    rows = [[f"Film {f}", *(str(score(m, f)) for m in range(len(members)))] for f in range(films)]
    return "\n".join(",".join(row) for row in [["Film", *members], *rows])


@pytest.mark.parametrize(
    ("board", "first"),
    [
        ("worst", "The Conjuring: Last Rites"),
        ("divisive", "The Conjuring: Last Rites"),
        ("active", "Justice"),
        ("generous", "Justice"),
        ("harshest", "Brenda"),
    ],
)
async def test_each_board(horror, board, first):
    assert first_place(await horror["Liz"]("leaderboard", board=board)) == first


async def test_a_lone_five_does_not_beat_six_that_average_4_8(server):
    await server["Ada"].rate(Lone=5)
    for n, score in enumerate([5, 5, 5, 5, 4.4, 4.4]):
        await server[f"m{n}"].rate(Loved=score)
    assert "1. Loved 4.80/5 from 6 ratings 2. Lone 5.00/5 from 1 rating" in await server["Ada"](
        "leaderboard"
    )


@given(st.lists(st.floats(0, 1), max_size=40))
def test_nor_does_it_whatever_else_the_group_has_rated(others):
    films = [1] + [2] * 6 + list(range(3, 3 + len(others)))
    ratings = pd.DataFrame({"film": films, "share": [1] + [0.96] * 6 + others})
    order = boards.best(ratings).index.tolist()
    assert order.index(2) < order.index(1)


@pytest.mark.parametrize("scores", [(5, 4.5, 4, 1), (1, 4, 4.5, 5), (4, 3.5, 3.5, 3.5)])
async def test_an_average_that_ends_in_a_half_is_rounded_up(server, scores):
    for name, score in zip(("Ada", "Bo", "Cy", "Di"), scores, strict=True):
        await server[name].rate(Heat=score)
    for command in (("film", "Heat"), ("leaderboard",), ("biases",)):
        assert "3.63/5" in await server["Ada"](*command)


async def test_film_and_ratings(horror):
    film = await horror["Liz"]("film", "28 years later")
    assert "4.00/5 from 3 ratings It ranks 5 of 6 films rated here." in film
    assert "Liz ★★★★★ 5 Justice ★★★★★ 5 Brenda ★★ 2" in film
    theirs = await horror["Liz"]("ratings", "brenda")
    assert "2.33/5 from 3 ratings Nosferatu ★★★★ 4" in theirs
    assert "Nosferatu" in theirs.pictures[0]
    assert "each score" in (await horror["Liz"].press(theirs, "Histogram")).pictures[0]


async def test_pages_show_every_row_once_whoever_turns_them(server, restart):
    await server.boss.upload(wide_sheet(["Ada", "Bo"], 40, lambda m, f: 1 + (f + m) % 5))
    page, titles = await server.boss("ratings", "Ada"), []
    await restart()
    while titles.extend(re.findall(r"Film \d+", page.text)) or "Next ›" in page.buttons:
        page = await server["Cy"].press(page, "Next ›")
    assert sorted(titles) == sorted(f"Film {n}" for n in range(40))
    assert "Page 5 of 5" in page
    assert "Ada's ratings" in page


ANSWERS_WITHOUT_OPTIONS = [
    command.name
    for command in commands.typed()
    if not command.for_managers and not any(parameter.required for parameter in command.typed)
]


@pytest.mark.parametrize("ratings_so_far", [{}, {"Heat": 5}])
async def test_an_empty_or_tiny_server_gets_an_answer_to_everything(server, ratings_so_far):
    await server["Ada"].rate(**ratings_so_far)
    for name in ANSWERS_WITHOUT_OPTIONS:
        for person in (server["Ada"], server.boss):
            reply = await person(name)
            assert reply.text
            assert "nan" not in reply.text.lower().split()
    assert ("/rate" in await server["Bo"]("predict", "Heat")) == (not ratings_so_far)


async def test_help_leads_with_three_commands_and_credits_imdb(server):
    reply = await server["Ada"]("help")
    assert re.findall(r"/(\w+)", reply.text)[:3] == ["rate", "predict", "recommend"]
    assert "Information courtesy of IMDb (https://www.imdb.com). Used with permission." in reply
    assert "/admin" not in reply
    assert "/admin" in await server.boss("help")


@given(
    st.lists(
        st.tuples(st.sampled_from(["4", "−0.31"]), st.text().map(tidy)), min_size=1, max_size=4
    )
)
def test_no_table_is_wider_than_a_phone(rows):
    assert all(width(line) <= WIDTH for line in table_lines(Table(rows)))
