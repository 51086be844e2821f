"""Writing a review with a score."""

import pytest

from tests.harness import fields
from tests.imdb_files import imdb_id


@pytest.fixture
def reviews(query):
    return lambda: query("SELECT score, review, spoiler FROM viewing WHERE review != ''")


@pytest.mark.parametrize(
    ("options", "spoiler"),
    [
        ({"film": "Sinners 4.5 loved the music"}, False),
        ({"film": "Sinners 4.5", "review": "loved the music"}, False),
        ({"film": "Sinners 4.5, loved the music", "spoiler": True}, True),
        ({"film": "Sinners 4.5 loved ||the music||"}, True),
    ],
)
async def test_a_review_is_typed_on_or_given_apart(server, reviews, options, spoiler):
    reply = await server["Ada"]("rate", **options)
    assert reply.title == "Sinners"
    assert ("||loved the music||" in reply.markdown) == spoiler
    assert "loved the music" in reply
    assert reviews() == [(4.5, "loved the music", spoiler)]


async def test_the_button_adds_a_review_to_the_card(server, reviews):
    ada = server["Ada"]
    reply = await ada("rate", "Sinners 4")
    assert "someone else's" in await server["Bo"].press(reply, "Review")
    await ada.fill_in(await ada.press(reply, "Review"), review="One\nTwo *three*")
    card = server.current(reply)
    assert "One Two *three*" in card
    assert card.text.startswith(reply.text)
    assert reviews() == [(4, "One\nTwo *three*", False)]
    await ada.press(card, "Undo review")
    assert reviews() == []


async def test_a_review_outlasts_every_question(add_catalog, server, reviews):
    add_catalog()
    ada = server["Ada"]
    question = await ada("rate", "Toy Story 3 made me cry", spoiler=True)
    await ada.press(await ada.press(question, "Rate Toy Story 3 (2010)"), "5")
    await ada.press(await ada("rate", "Forest Gump 3.5 too long"), "Forrest Gump (1994)")
    assert reviews() == [(5, "made me cry", True), (3.5, "too long", False)]


async def test_a_review_moves_to_the_right_film_and_no_button_holds_it(add_catalog, server, query):
    add_catalog()
    reply = await server["Ada"]("rate", "Nosferatu 4 such shadows")
    assert "shadows" not in str(query("SELECT * FROM stash"))
    assert "such shadows" in await server["Ada"].press(reply, "Nosferatu (1922)")
    stored = query("SELECT imdb_id, review FROM viewing JOIN film ON film.id = film")
    assert stored == [(imdb_id("Nosferatu", 1922), "such shadows")]


async def test_a_review_for_a_blind_night_stays_private(server, reviews):
    ada = server["Ada"]
    await ada("night", "Heat")
    reply = await ada("rate", "Heat 4.5 the diner")
    again = await ada.fill_in(await ada.press(reply, "New review"), review="the heist")
    assert (reply.private, again.private, reviews()) == (True, True, [])
    assert "review is sealed" in again


async def test_the_longest_review_can_be_typed_on(server, reviews):
    assert "2,000 characters" in await server["Ada"]("rate", f"Heat 4.5 {'a' * 2001}")
    await server["Ada"]("rate", f"Heat 4.5 {'a' * 2000}")
    assert reviews() == [(4.5, "a" * 2000, False)]


async def test_the_form_opens_with_the_review_as_it_stands(server, query):
    ada = server["Ada"]
    reply = await ada("rate", "Heat 4.5 the diner")
    await ada("rate", "Heat 4.5 the ||heist||")
    assert fields(await ada.press(reply, "Edit review")) == {"review": "the heist", "spoiler": True}
    assert "the " not in str(query("SELECT * FROM stash"))


async def test_the_form_of_a_blind_night_does_not_offer_an_older_review(server):
    ada = server["Ada"]
    await ada("rate", "Heat 4.5 the diner")
    await ada("night", "Heat")
    assert not fields(await ada.press(await ada("rate", "Heat 3"), "Review"))["review"]


async def test_a_score_can_still_move_after_its_review_is_added(add_catalog, server, query):
    add_catalog()
    ada = server["Ada"]
    reply = await ada("rate", "Nosferatu 4")
    await ada.fill_in(await ada.press(reply, "Review"), review="shadows")
    await ada.fill_in(await ada.press(server.current(reply), "Edit review"), review="such shadows")
    assert list(server.current(reply).choices) == list(reply.choices)
    await ada.press(server.current(reply), "Nosferatu (1922)")
    stored = query("SELECT imdb_id, score, review FROM viewing JOIN film ON film.id = film")
    assert stored == [(imdb_id("Nosferatu", 1922), 4, "such shadows")]
