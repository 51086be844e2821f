import re

import pytest

from core.club import club
from tests.imdb_files import Row, build_catalog


async def working(person, reply):
    return await person.press(reply, "Show working")


def sums(reply):
    """The sums in the working: each one's terms, and its result."""
    lines = re.findall(r"^ *([−+]?[\d.]+)  (.*)", reply.markdown, re.MULTILINE)
    found, terms = [], []
    for figure, label in lines:
        figure = float(figure.replace("−", "-"))
        if label.startswith("="):
            found.append((terms, figure))
            terms = []
        else:
            terms.append(figure)
    return found


async def test_jamies_baseline_for_28_years_later(horror):
    reply = await horror["Jamie"]("predict", "28 Years Later")
    assert "Baseline 4.19 = 4.31 group − 0.31 this film + 0.19 Jamie" in reply
    assert "Worth watching" in reply
    assert "Liz and Justice loved it; Brenda did not" in reply
    assert list(reply.buttons) == ["Rate it", "Watchlist", "Show working"]
    shown = await working(horror["Liz"], reply)
    assert sums(shown)[0] == ([4.31, -0.31, 0.19], 4.19)
    assert "Rated: Liz 5 · Justice 5 · Brenda 2" in shown
    assert re.search(r"Not yet: Jed \d\.\d", shown.text)


async def test_a_reply_reflects_the_rating_just_before_it(horror):
    await horror["Jamie"]("predict", "28 Years Later")
    await horror["Jamie"]("rate", "Sinners 5")
    assert "Baseline 4.31" in await horror["Jamie"]("predict", "28 Years Later")


async def test_theresa_has_rated_nothing_and_is_not_stored_for_asking(horror, query):
    theresa = horror["Theresa"]
    assert "Baseline 4.00" in await theresa("predict", "28 Years Later")
    asked = await horror["Liz"]("predict", "28 Years Later", member=theresa.actor.mention)
    assert "Theresa: about" in asked
    assert "Baseline 4.00" in asked
    assert "Theresa (0 ratings)" in await working(horror["Liz"], asked)
    assert query("SELECT count(*) FROM member") == [(5,)]


async def test_a_friend_can_be_named_after_the_title(horror):
    liz = horror["Liz"]
    for name in ("Jamie", "jamie?", horror["Jamie"].actor.mention):
        assert "Jamie: about" in await liz("predict", f"28 Years Later for {name}")
    assert "Liz: about" in await liz("predict", "28 Years Later for me")
    assert "Baseline 4.19" in await liz.press(
        await liz("predict", "28 Years Later for Jamy"), "Jamie"
    )


async def test_a_title_may_end_in_for_someone(horror, folder):
    build_catalog(folder.root, [Row(1, "A Song for Jamie", 2001)])
    assert "Liz: about" in await horror["Liz"]("predict", "A Song for Jamie")
    assert "Jed: about" in await horror["Liz"]("predict", "A Song for Jamie for Jed")
    assert (await horror["Liz"]("predict", "V for Vendetta")).title == "V for Vendetta"


@pytest.mark.parametrize("has_catalog", [False, True])
async def test_a_film_of_which_nothing_is_known_gets_no_verdict(add_catalog, horror, has_catalog):
    if has_catalog:
        add_catalog()
    reply = await horror["Jamie"]("predict", "asdfgh")
    assert "No verdict: I know nothing about this film" in reply
    assert "Baseline 4.50" in reply
    assert not re.search("Worth watching|to skip|: about", reply.text)


async def test_a_film_already_rated_says_so(horror):
    assert "Jamie has given it 4 already" in await horror["Jamie"]("predict", "The Substance")


async def test_the_usual_score_is_the_one_in_biases(horror):
    jamie = horror["Jamie"]
    await jamie.upload(
        "Date,Name,Year,Letterboxd URI,Rating\n2020-01-01,Cats,2019,,0.5", "ratings.csv"
    )
    assert "Cats" in await jamie("ratings")
    assert "Jamie's usual is 4.50" in await jamie("predict", "28 Years Later")
    assert "Jamie +0.19 4.50 from" in await jamie("biases")


async def test_a_baseline_off_the_scale_is_capped_but_its_sum_stays_exact(horror):
    assert re.search(
        "Baseline 5.69 = .*, capped at 5.00", (await horror["Liz"]("predict", "Sinners")).text
    )


async def test_an_earlier_card_shows_no_working_during_the_films_night(horror):
    reply = await horror["Jamie"]("predict", "28 Years Later")
    await horror["Liz"]("night", "28 Years Later")
    shown = await working(horror["Jamie"], reply)
    assert ("sealed" in shown, sums(shown)) == (True, [])


async def test_a_poor_prospect_is_not_recommended(server):
    await server["Ada"].rate(Cats=1, Morbius=1.5)
    await server["Bo"].rate(Cats=0.5)
    assert "one to skip" in await server["Bo"]("predict", "Morbius")


@pytest.mark.parametrize("scale", [5, 10, 100])
async def test_every_sum_adds_up_as_shown_and_the_range_holds_the_guess(add_catalog, horror, scale):
    add_catalog()
    await horror.boss("admin scale", scale)
    for member in ("Jamie", "Brenda", "Justice", "Theresa"):
        for film in ("Nosferatu", "The Conjuring: Last Rites", "The Godfather"):
            reply = await horror[member]("predict", film)
            baseline, best = sums(await working(horror[member], reply))
            assert [sum(baseline[0]), sum(best[0])] == pytest.approx([baseline[1], best[1]])
            figures = re.search(r"about ([\d.]+)/.*Likely ([\d.]+) to ([\d.]*\d)", reply.text)
            guess, low, high = map(float, figures.groups())
            assert 0 <= low <= guess == best[1] <= high <= scale
            total, terms = re.search(
                r"Baseline (\S+) = (.*)", reply.markdown.replace("*", "")
            ).groups()
            terms = re.findall(r"([−+]? ?\d+\.\d+) \w", terms.partition(", capped")[0])
            assert [float(t.replace("−", "-").replace(" ", "")) for t in terms] == baseline[0]
            assert float(total) == baseline[1]


async def test_the_guess_on_record_comes_from_a_model_that_never_saw_the_rating(horror, query):
    before = re.search(r"about ([\d.]+)", (await horror["Jamie"]("predict", "Nosferatu")).text)[1]
    assert f"I'd have guessed {before}" in await horror["Jamie"]("rate", "Nosferatu 0")
    await horror["Jamie"]("predict", "Nosferatu")
    await horror["Jamie"]("unrate", "Nosferatu")
    assert f"I'd have guessed {before}" in await horror["Jamie"]("rate", "Nosferatu 0")
    assert "guessed" not in await horror["Jamie"]("rate", "Nosferatu 1")
    assert query("SELECT count(guess) FROM viewing") == [(1,)]


async def test_a_fit_that_fails_costs_the_guess_but_not_the_rating(
    horror, clubs, ratings, monkeypatch, caplog
):
    monkeypatch.setattr(club, "fit", lambda *_: 1 / 0)
    assert "gave it 4/5" in await horror["Newcomer"]("rate", "Heat 4")
    assert ratings()["Newcomer", "Heat"] == 4
    assert "division by zero" in caplog.text
    caplog.clear()
