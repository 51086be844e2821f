import asyncio

import pytest

from bot.framework.command import Caller, call
from bot.framework.dispatch import dispatch
from tests.imdb_files import imdb_id


@pytest.mark.parametrize(
    ("typed", "title", "shown"),
    [
        ("Sinners 5", "Sinners", "5/5"),
        ("Sinners 4.5", "Sinners", "4.5/5"),
        ("Sinners 4,5", "Sinners", "4.5/5"),
        ("Sinners 9/10", "Sinners", "9/10 (4.5/5)"),
        ("Sinners ★★★★½", "Sinners", "4.5/5"),
        ("Sinners 4.5!", "Sinners", "4.5/5"),
        ("the godfather five stars", "the godfather", "5/5"),
        ("Sinners - 0", "Sinners", "0/5"),
        ("Dune (1984) 3", "Dune (1984)", "3/5"),
        ("1917 4", "1917", "4/5"),
        ("Blade Runner 2049 4.5", "Blade Runner 2049", "4.5/5"),
        ("28 Years Later 4", "28 Years Later", "4/5"),
        ("Apollo 13 4", "Apollo 13", "4/5"),
        ("Sinners (2025) · 5", "Sinners (2025)", "5/5"),
        ("千と千尋の神隠し 5", "千と千尋の神隠し", "5/5"),
    ],
)
async def test_a_title_and_score_typed_as_one_piece(server, typed, title, shown):
    reply = await server["Ada"]("rate", typed)
    assert reply.title == title
    assert f"Ada gave it {shown}" in reply
    assert not reply.private


async def test_stars_are_a_score_for_a_film_that_is_known(server):
    await server["Ada"]("rate", "Sinners 5")
    assert "gave it 3/5" in await server["Bo"]("rate", "Sinners ★★★")


async def test_rating_again_replaces_and_undo_brings_back(server, ratings):
    ada = server["Ada"]
    await ada("rate", "Sinners 3")
    reply = await ada("rate", "sinners", rating="5")
    assert "replaces 3/5" in reply
    assert ratings() == {("Ada", "Sinners"): 5}
    assert "Undone" in await ada.press(reply, "Undo")
    assert ratings() == {("Ada", "Sinners"): 3}


async def test_undo_leaves_a_later_edit_alone_even_one_back_to_the_same_score(server, ratings):
    ada = server["Ada"]
    first = await ada("rate", "Sinners 3")
    await ada("rate", "Sinners 4")
    await ada("rate", "Sinners 3")
    assert "changed again since" in await ada.press(first, "Undo")
    assert ratings() == {("Ada", "Sinners"): 3}


async def test_undo_lasts_thirty_days_and_has_a_list(server, clock, ratings):
    ada = server["Ada"]
    old = await ada("rate", "Sinners 3")
    clock.pass_days(31)
    await ada("rate", "Heat 4")
    assert "over 30 days old" in await ada.press(old, "Undo")
    await ada.press(await ada("undo"), "Rating Heat")
    assert ratings() == {("Ada", "Sinners"): 3}


async def test_others_rate_with_a_click_or_a_form(server, ratings):
    reply, bo, cy = await server["Ada"]("rate", "Sinners 5"), server["Bo"], server["Cy"]
    assert "★★★★ Bo gave it 4/5" in await bo.press(await bo.press(reply, "Rate it too"), "4")
    form = await cy.press(await cy.press(reply, "Rate it too"), "Exact score…")
    assert "★★★½ Cy gave it 3.5/5" in await cy.fill_in(form, "3,5")
    assert ratings() == {("Ada", "Sinners"): 5, ("Bo", "Sinners"): 4, ("Cy", "Sinners"): 3.5}


async def test_a_button_keeps_its_scale_when_the_servers_changes(server):
    reply = await server["Bo"]("rate", "Sinners")
    await server.boss("admin scale", 10)
    assert "gave it 4/5 (8/10)" in await server["Bo"].press(reply, "4")


@pytest.mark.parametrize("title", ["Sinners", "Apollo 13", "Blade Runner 2049", "1917"])
async def test_without_a_score_it_asks_for_one(server, ratings, title):
    question = await server["Ada"]("rate", title)
    assert question.private
    assert not ratings()
    answer = await server["Ada"].press(question, "4")
    assert not answer.private
    assert ratings() == {("Ada", title): 4}


@pytest.mark.parametrize(
    "options",
    [
        {"film": "Sinners 7"},
        {"film": "Heat 7"},
        {"film": "Heat 5.5"},
        {"film": "Heat", "rating": "-1"},
        {"film": "Heat", "rating": "6"},
        {"film": "Heat", "rating": "nan"},
    ],
)
async def test_a_score_off_the_scale_is_refused_naming_it(server, ratings, options):
    await server["Bo"]("rate", "Sinners 5")
    reply = await server["Ada"]("rate", **options)
    assert reply.private
    assert "from 0 to 5" in reply
    assert len(ratings()) == 1


async def test_a_number_that_could_be_title_or_score_is_asked_about(server, ratings):
    await server["Bo"]("rate", "Toy Story 3 5")
    ada = server["Ada"]
    await ada.press(await ada("rate", "Toy Story 3"), "Give 3 to “Toy Story”")
    await ada.press(await ada.press(await ada("rate", "Toy Story 3"), "Rate Toy Story 3"), "4")
    assert ratings() == {
        ("Bo", "Toy Story 3"): 5,
        ("Ada", "Toy Story"): 3,
        ("Ada", "Toy Story 3"): 4,
    }


async def test_unrate_removes_one_rating_and_can_be_undone(server, ratings):
    ada = server["Ada"]
    await ada.rate(Sinners=5, Heat=4)
    reply = await ada("unrate", "heat")
    assert ratings() == {("Ada", "Sinners"): 5}
    assert "You have not rated" in await server["Bo"]("unrate", "Sinners")
    await ada.press(reply, "Undo")
    assert len(ratings()) == 2


async def test_suggestions_keep_the_score_and_work_as_value_or_label(server, ratings):
    await server["Ada"]("rate", "Sinners (2025) 5")
    suggestions = await server["Bo"].suggestions("rate", "film", "sinners 4")
    label = "Sinners (2025) · 4"
    await server["Bo"]("rate", suggestions[label])
    await server["Cy"]("rate", label)
    assert ratings() == {("Ada", "Sinners"): 5, ("Bo", "Sinners"): 4, ("Cy", "Sinners"): 4}


async def test_enter_never_accepts_a_mere_guess(server):
    await server["Ada"]("rate", "Aliens 5")
    suggestions = await server["Bo"].suggestions("rate", "film", "Alien 4")
    assert list(suggestions)[:2] == ["Alien 4", "Aliens · 4"]


async def test_enter_never_drops_a_review_or_a_name(horror):
    for command, line in [("rate", "Sinners 4.5 loved it"), ("predict", "Sinners for Jamie")]:
        assert await horror["Bo"].suggestions(command, "film", line) == {line: line}


@pytest.mark.parametrize("options", [{"film": "sinners 8"}, {"film": "Sinners", "rating": "8"}])
async def test_a_score_above_the_scale_is_offered_out_of_ten(horror, options):
    question = await horror["Jamie"]("rate", **options)
    assert "gave it 8/10 (4/5)" in await horror["Jamie"].press(
        question, next(iter(question.buttons))
    )


async def test_stars_on_a_longer_scale_are_asked_about(server):
    await server.boss("admin scale", 10)
    question = await server["Ada"]("rate", "Heat four stars")
    assert "gave it 4/5 (8/10)" in await server["Ada"].press(question, "Give 4/5 to “Heat”")
    assert "gave it 8/10" in await server["Bo"]("rate", "Heat 8 stars")


async def test_ratings_that_arrive_together_are_all_kept_on_one_film(clubs, query):
    calls = [
        dispatch(clubs, 1, Caller(n, f"m{n}"), call("rate", film="Heat 4")) for n in range(1, 41)
    ]
    assert not any(card.mistake for card in await asyncio.gather(*calls))
    assert query("SELECT count(*), count(DISTINCT film) FROM viewing") == [(40, 1)]


async def test_buttons_work_after_a_restart(server, restart, ratings):
    reply = await server["Ada"]("rate", "Sinners 5")
    question = await server["Bo"]("rate", "Siners 3")
    await restart()
    await server["Bo"].press(question, "Sinners")
    await server["Ada"].press(reply, "Undo")
    assert ratings() == {("Bo", "Sinners"): 3}


@pytest.mark.parametrize("typed", ["sinners", "tt{}"])
async def test_a_question_names_the_film_properly(add_catalog, server, typed):
    add_catalog()
    title = typed.format(f"{imdb_id('Sinners', 2025):07}")
    assert "Give 8/10 to Sinners (2025)" in (await server["Ada"]("rate", f"{title} 8")).buttons


async def test_a_score_just_after_a_missed_night_can_join_its_verdict(server, query):
    night = await server["Ada"]("night", "Heat")
    await server["Ada"]("rate", "Heat 5")
    await server["Ada"].press(night, "Reveal")
    label, bo = "Count it in the night's verdict", server["Bo"]
    assert label not in (await server["Ada"]("rate", "Heat 4")).buttons
    await bo.press(await bo("rate", "Heat 3 too long"), label)
    of_the_night = query("SELECT score, review FROM viewing WHERE night ORDER BY score")
    assert of_the_night == [(3, "too long"), (5, "")]
