"""Boards, lists, pictures and tastes."""

import io
import re

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from wcwidth import width

from bot import commands
from bot.cards.card import Table
from bot.cards.layout import WIDTH, table_lines
from bot.charts import Grid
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


async def test_the_grid_marks_guesses_and_stays_small_on_a_large_server(server, monkeypatch):
    drawn, draw = [], Grid.draw
    monkeypatch.setattr(Grid, "draw", lambda grid: drawn.append(grid) or draw(grid))
    names = [f"Νίκος 山田 🎬 {'long' * 8} {chr(97 + n) * 2}" for n in range(26)]
    await server.boss.upload(
        wide_sheet(
            names, 60, lambda m, f: 1 + (m * f * f + f // (m + 1)) % 5 if (m + f) % 3 else ""
        )
    )
    reply = await server.boss("grid")
    assert max(Image.open(io.BytesIO(await reply.file("picture-1.png"))).size) < 1100
    assert "18 more members" in reply
    assert {cell.rated for row in drawn[0].cells for cell in row} == {True, False}
    assert all(1 <= float(cell.text) <= 5 for row in drawn[0].cells for cell in row)
    assert "Films 13 to 24 of 60" in await server["Ada"].press(reply, "Next ›")


ANSWERS_WITHOUT_OPTIONS = [
    command.name
    for command in commands.typed()
    if not any(parameter.required for parameter in command.typed)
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


async def test_taste_takes_harshness_out(server):
    scores = [lambda f: 3 + f % 3, lambda f: 1 + f % 3, lambda f: 5 - f % 3]
    await server.boss.upload(
        wide_sheet(["Ada", "Harsh", "Contrary"], 15, lambda m, f: scores[m](f))
    )
    portrait = await server.boss("taste", member="Ada")
    assert "Closest match: Harsh Very alike: +0.75 over 15 films" in portrait
    assert "Opposite: Contrary Opposites: −0.75 over 15 films" in portrait
    pair = await server.boss.press(portrait, "Compare with Harsh")
    assert "Ada scores them 2.00 higher" in pair
    assert pair.pictures


async def test_taste_is_honest_about_few_films(horror):
    assert "they share 1 film, and that is too few" in await horror["Jamie"]("taste", other="Liz")


async def test_favourite_genres(add_catalog, server):
    add_catalog()
    for title in (
        "Alien 5",
        "The Thing 5",
        "Get Out 5",
        "Casablanca 2",
        "Amelie 2",
        "Forrest Gump 2",
    ):
        await server["Ada"]("rate", title[:-2], rating=title[-1])
    assert "Favourite genres ``` avg n 5.00 3 Horror ```" in await server["Ada"]("taste")


async def test_recap_counts_a_rating_in_the_year_it_was_given(server, monkeypatch):
    from bot.charts import Poster

    drawn, draw = [], Poster.draw
    monkeypatch.setattr(Poster, "draw", lambda poster: drawn.append(poster) or draw(poster))
    await server.boss.upload(
        "Date,Film,Picked by,Ada,Bo\n2026-02-14,Heat,Ada,5,5\n2026-03-20,Cats,Bo,2,1\n"
        "2026-03-27,Mother,Bo,5,1\n2025-12-30,Alien,Bo,1,1\n,Undated,Bo,5,5"
    )
    await server["Cy"].upload(
        "Date,Name,Year,Letterboxd URI,Rating\n2026-05-01,Solo,2018,u,5", "ratings.csv"
    )
    await server.boss("recap", year=2026)
    assert drawn[0].totals[:2] == [("3", "films"), ("6", "ratings")]
    assert drawn[0].by_month[:4] == [0, 1, 2, 0]
    assert {award: winner for award, winner, _ in drawn[0].awards} == {
        "Best film": "Heat",
        "Worst film": "Cats",
        "Most divisive": "Mother",
        "Harshest critic": "Bo",
        "Best picker": "Ada",
    }
    await server["Cy"].rate(Heat=4, Cats=5)
    await server.boss("recap", member="Cy")
    assert drawn[1].description == "Cy's 2027"
    assert {"My best call", "My worst call", "Hottest take"} < {
        award[0] for award in drawn[1].awards
    }
    assert "Try 2025, 2026, 2027" in await server.boss("recap", year=1999)


@given(
    st.lists(
        st.tuples(st.sampled_from(["4", "−0.31"]), st.text().map(tidy)), min_size=1, max_size=4
    )
)
def test_no_table_is_wider_than_a_phone(rows):
    assert all(width(line) <= WIDTH for line in table_lines(Table(rows)))
