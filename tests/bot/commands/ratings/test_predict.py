import io
import re

import pytest
from PIL import Image

from core.analysis import fitted
from core.club import rating


def sums(reply):
    """The two sums of a prediction: each one's lines, and its result."""
    lines = re.findall(r"^ *([−+]?\d+\.\d+)  (.*)", reply.markdown, re.MULTILINE)
    found, terms = [], []
    for figure, label in lines:
        figure = float(figure.replace("−", "-"))
        if label.startswith("="):
            found.append((terms, figure))
            terms = []
        terms.append(figure)
    return found


async def test_jamies_baseline_for_28_years_later(horror):
    reply = await horror["Jamie"]("predict", "28 Years Later")
    assert "(baseline 4.19)" in reply
    assert sums(reply)[0] == ([4.31, -0.31, 0.19], 4.19)
    assert "Worth watching" in reply
    assert "Jamie's usual 4.5" in reply
    assert "Rated: Liz 5 · Justice 5 · Brenda 2" in reply
    assert re.search(r"Not yet: Jed \d\.\d", reply.text)


async def test_a_reply_reflects_the_rating_just_before_it(horror):
    await horror["Jamie"]("predict", "28 Years Later")
    await horror["Jamie"]("rate", "Sinners 5")
    assert "(baseline 4.31)" in await horror["Jamie"]("predict", "28 Years Later")


async def test_theresa_has_rated_nothing_and_is_not_stored_for_asking(horror, query):
    theresa = horror["Theresa"]
    assert "(baseline 4.00)" in await theresa("predict", "28 Years Later")
    asked = await horror["Liz"]("predict", "28 Years Later", member=theresa.actor.mention)
    assert "Theresa: about" in asked
    assert "(baseline 4.00)" in asked
    assert query("SELECT count(*) FROM member") == [(5,)]


async def test_a_film_nobody_rated_and_one_already_rated(horror):
    unrated = await horror["Jamie"]("predict", "Heat")
    assert "(baseline 4.50)" in unrated
    assert "Nobody here has rated it" in unrated
    assert "Jamie has given it 4 already" in await horror["Jamie"]("predict", "The Substance")


async def test_a_baseline_off_the_scale_is_capped_but_its_sum_stays_exact(horror):
    reply = await horror["Liz"]("predict", "Sinners")
    assert "(baseline 5.00, capped)" in reply
    assert sums(reply)[0][1] == 5.69


async def test_a_poor_prospect_is_not_recommended(server):
    await server["Ada"].rate(Cats=1, Morbius=1.5)
    await server["Bo"].rate(Cats=0.5)
    assert "one to skip" in await server["Bo"]("predict", "Morbius")


@pytest.mark.parametrize("scale", [5, 10, 100])
async def test_every_sum_adds_up_as_shown_and_the_range_holds_the_guess(add_catalog, horror, scale):
    add_catalog()
    await horror.boss("admin scale", scale)
    for member in ("Jamie", "Brenda", "Justice", "Theresa"):
        for film in ("Nosferatu", "The Conjuring: Last Rites", "The Godfather", "Home Video"):
            reply = await horror[member]("predict", film)
            both = sums(reply)
            assert [sum(terms) for terms, _ in both] == pytest.approx([end for _, end in both])
            assert len(both) == 2
            guess, low, high = map(
                float,
                re.search(r"about ([\d.]+)/.*Likely ([\d.]+) to ([\d.]+)", reply.text).groups(),
            )
            assert 0 <= low <= guess <= high <= scale


async def test_biases_of_members_from_generous_to_harsh(horror):
    reply = await horror["Jamie"]("biases")
    assert "4.31/5" in reply
    rows = re.findall(r"(\d\.\d\d) ([+−]\d\.\d\d) [+−]\d\.\d\d (\d) +(\w+)", reply.markdown)
    assert [name for *_, name in rows] == ["Justice", "Liz", "Jamie", "Jed", "Brenda"]
    assert rows[2] == ("4.50", "+0.19", "2", "Jamie")
    assert Image.open(io.BytesIO(await reply.file("picture-1.png"))).format == "PNG"
    films = await horror["Jed"].press(reply, "Biases of films")
    assert "28 Years Later −0.31 · 4.00/5 from 3 ratings" in films


async def test_someone_who_only_watches_classics_is_not_generous(server):
    rows = [f"Classic {n},4.5,4.5,4.5,4.5" for n in range(8)] + [
        f"Dud {n},2,2,2," for n in range(8)
    ]
    await server.boss.upload("\n".join(["Film,Ada,Bo,Cy,Snob", *rows]))
    bias, fair = re.search(
        r"4.50 (\S+) (\S+) +8 +Snob", (await server.boss("biases")).text
    ).groups()
    assert float(bias) > 1
    assert abs(float(fair.replace("−", "-"))) < 0.2


async def test_recommend_leaves_out_what_was_rated_and_keeps_to_a_genre(add_catalog, horror):
    assert "28 Years Later Rated by Liz 5" in await horror["Jamie"]("recommend")
    assert "takes the film catalogue" in await horror["Jamie"]("recommend", genre="Comedy")
    add_catalog()
    await horror["Jamie"]("rate", "Amelie 5")
    reply = await horror["Jamie"]("recommend", genre="Comedy")
    assert reply.text.count("Comedy") >= 6
    assert "Amélie" not in reply
    assert reply.text.count("Toy Story") == 1


async def test_the_guess_on_record_comes_from_a_model_that_never_saw_the_rating(horror, query):
    before = re.search(r"about ([\d.]+)", (await horror["Jamie"]("predict", "Nosferatu")).text)[1]
    assert f"I'd have guessed {before}" in await horror["Jamie"]("rate", "Nosferatu 0")
    await horror["Jamie"]("predict", "Nosferatu")
    await horror["Jamie"]("unrate", "Nosferatu")
    assert f"I'd have guessed {before}" in await horror["Jamie"]("rate", "Nosferatu 0")
    assert "guessed" not in await horror["Jamie"]("rate", "Nosferatu 1")
    assert query("SELECT count(*) FROM forecast") == [(17,)]


@pytest.mark.parametrize(("large", "stored_by_then"), [(5000, 16), (16, 17)])
async def test_a_rating_waits_for_a_guess_only_where_a_fit_is_quick(
    horror, clubs, query, monkeypatch, large, stored_by_then
):
    expected = re.search(r"about ([\d.]+)", (await horror["Jamie"]("predict", "Nosferatu")).text)[1]
    await clubs.drop_derived(horror.guild.id)
    fit, fits = fitted.fit, []

    def watched_fit(ratings, facts):
        fits.append((len(ratings), query("SELECT count(*) FROM viewing")[0][0]))
        return fit(ratings, facts)

    monkeypatch.setattr(fitted, "fit", watched_fit)
    monkeypatch.setattr(rating, "LARGE", large)
    reply = await horror["Jamie"]("rate", "Nosferatu 0")
    await clubs.workers.idle()
    assert (f"I'd have guessed {expected}" in reply) == (stored_by_then == 16)
    assert fits == [(16, stored_by_then)]
    [(guess,)] = query("SELECT guess * 5 FROM forecast ORDER BY id DESC LIMIT 1")
    assert f"{guess:.1f}" == expected


async def test_a_fit_that_fails_costs_the_guess_but_not_the_rating(
    horror, clubs, ratings, monkeypatch, caplog
):
    monkeypatch.setattr(fitted, "fit", lambda *_: 1 / 0)
    assert "gave it 4/5" in await horror["Newcomer"]("rate", "Heat 4")
    assert ratings()["Newcomer", "Heat"] == 4
    await clubs.workers.idle()
    assert "division by zero" in caplog.text
    caplog.clear()


async def test_accuracy_has_both_parts_the_live_record_and_a_chart(horror):
    reply = await horror["Jamie"]("accuracy")
    assert "from 11 ratings and was tested on 5" in reply
    assert re.search(r"Raw average .* Baseline .*% improvement .* Best guess", reply.text)
    assert "Over 16 ratings that I guessed in advance" in reply
    assert "range held" in reply
    assert reply.pictures


async def test_accuracy_says_when_there_are_too_few_ratings(server):
    await server["Ada"].rate(Heat=4, Alien=5)
    assert "Too few ratings" in await server["Ada"]("accuracy")
