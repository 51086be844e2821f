"""Which spellings are one film, as members meet it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.domain.scores import Score, parse_score
from core.domain.titles import tidy, title_key


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Amélie", "AMELIE"),
        ("Lilo & Stitch", "lilo and stitch"),
        ("WALL·E", "wall-e"),
        ("The Substance", "substance"),
        ("Spider-Man", "spiderman"),
        ("Брат", "брат"),
        ("Κυνόδοντας", "ΚΥΝΟΔΟΝΤΑΣ"),
        ("Dune (1984)", "Dune 1984"),
        ("Dune 1984", "Dune (1984)"),
        ("Dune (1984)", "dune"),
    ],
)
async def test_spellings_of_one_film(server, query, first, second):
    await server["Ada"]("rate", f"{first} 4")
    assert "from 2 ratings" in await server["Bo"]("rate", f"{second} 5")
    assert query("SELECT count(*) FROM film") == [(1,)]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Saw", "Saw II"),
        ("Toy Story", "Toy Story 2"),
        ("Dune (1984)", "Dune (2021)"),
        ("Blade Runner", "Blade Runner 2049"),
        ("Alien", "Aliens"),
        ("ハハ", "パパ"),
        ("$", "…"),
    ],
)
async def test_different_films_are_never_merged(server, query, first, second):
    await server["Ada"]("rate", f"{first} 4")
    reply = await server["Ada"]("rate", f"{second} 5")
    if reply.private:
        await server["Ada"].press(reply, f"New: {second}")
    assert query("SELECT count(DISTINCT film) FROM viewing") == [(2,)]


@pytest.mark.parametrize(
    ("typed", "meant"), [("Siners", "Sinners"), ("conjuring", "The Conjuring: Last Rites")]
)
async def test_a_near_miss_is_asked_about(horror, ratings, typed, meant):
    question = await horror["Theresa"]("rate", f"{typed} 4")
    assert question.private
    assert len(ratings()) == 16
    assert not (await horror["Theresa"].press(question, meant)).private
    assert ratings()["Theresa", meant] == 4


async def test_an_unknown_member_is_asked_about(horror):
    question = await horror["Liz"]("predict", "28 Years Later", member="Jamy")
    assert question.private
    assert "Baseline 4.19" in await horror["Liz"].press(question, "Jamie")


async def test_where_only_the_differs_a_different_film_is_offered(server, ratings):
    await server["Ada"]("rate", "Batman 3")
    reply = await server["Ada"]("rate", "The Batman 5")
    await server["Ada"].press(reply, "A different film")
    await server["Bo"]("rate", "the batman 4")
    await server["Bo"]("rate", "batman 2")
    assert ratings() == {
        ("Ada", "Batman"): 3,
        ("Ada", "The Batman"): 5,
        ("Bo", "The Batman"): 4,
        ("Bo", "Batman"): 2,
    }


async def test_an_undone_typo_is_not_offered_again(server):
    await server["Ada"].press(await server["Ada"]("rate", "Siners 4"), "Undo")
    assert not await server["Ada"].suggestions("predict", "film", "sin")
    assert "gave it" in await server["Ada"]("rate", "Sinners 4")


@pytest.mark.parametrize(
    ("title", "markdown"),
    [
        ("M*A*S*H", r"M\*A\*S\*H"),
        ("@everyone", "@\u200beveryone"),
        ("<@123> [x](https://a.example)", r"\<@123> \[x\](https\://a.example)"),
        ("# Alive", r"\# Alive"),
        ("Liquid A$$ets", "Liquid A$$ets"),
        ("'); DROP TABLE film; --", "'); DROP TABLE film; --"),
    ],
)
async def test_titles_show_as_typed_and_ping_nobody(server, simcord_env, title, markdown):
    reply = await server["Ada"]("rate", title, rating="4")
    assert reply.markdown.startswith(f"## {markdown}\n")
    assert not reply.message.content
    assert (await server["Ada"]("grid")).pictures
    assert simcord_env.bot.allowed_mentions.to_dict() == {"parse": []}


async def test_a_name_cannot_close_a_code_block(server):
    odd = server["a ``` b"]
    await odd("rate", "Heat 4")
    assert (await odd.press(await odd("predict", "Heat"), "Show working")).markdown.count(
        "```"
    ) == 4


async def test_long_titles_fit_discords_limits_and_longer_ones_are_refused(server):
    ada = server["Ada"]
    for letter in "ABCDEFGHIJKL":
        await ada.rate(**{f"{letter}_*" * 83: 4})
    assert len(await ada.suggestions("rate", "film", "")) == 12
    for command in ("leaderboard", "ratings", "grid", "undo"):
        assert len((await ada(command)).markdown) <= 4000
    assert "250 characters" in await ada("rate", "x" * 251, rating="4")


titles = st.text(min_size=1, max_size=40).map(tidy).filter(bool)


@given(st.text("abcéñÖ -:&'1", min_size=1).filter(lambda title: any(map(str.isalpha, title))))
def test_case_and_a_leading_the_never_matter(title):
    assert title_key(title) == title_key(title.upper()) == title_key(f"The {title}")


@given(titles)
def test_every_title_has_a_key(title):
    assert title_key(title)


@given(st.integers(1, 100), st.floats(0, 1), st.integers(1, 100))
def test_a_score_reads_back_from_its_own_text_on_any_scale(top, share, servers_scale):
    score = Score(round(share * top, 2), top)
    assert parse_score(str(score), servers_scale) == score
