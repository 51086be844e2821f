"""/biases, /grid, /taste and /accuracy."""

import io
import re

from PIL import Image

DIARY = "Date,Name,Year,Letterboxd URI,Rating\n2020-01-01,Cats,2019,,0.5\n2020-01-02,Up,2009,,1"


def wide_sheet(members, films, score):
    rows = [[f"Film {f}", *(str(score(m, f)) for m in range(len(members)))] for f in range(films)]
    return "\n".join(",".join(row) for row in [["Film", *members], *rows])


async def test_biases_run_from_generous_to_harsh_with_each_figure_once(horror):
    reply = await horror["Jamie"]("biases")
    assert "4.31/5" in reply
    assert "Jamie +0.19 4.50 from 2 ratings" in reply
    assert re.findall(r"(\w+) \S+ \S+ from", reply.text) == [
        "Justice",
        "Liz",
        "Jamie",
        "Jed",
        "Brenda",
    ]
    assert reply.pictures == ["The most generous first: Justice, Liz, Jamie, Jed, Brenda"]
    films = await horror["Jed"].press(reply, "Biases of films")
    assert "28 Years Later −0.31 · 4.00/5 from 3 ratings" in films
    assert (await horror["Jed"]("biases", "films")).text == films.text


async def test_someone_who_only_watches_classics_is_not_generous(server):
    classics = [f"Classic {n},4.5,4.5,4.5,4.5" for n in range(8)]
    duds = [f"Dud {n},2,2,2," for n in range(8)]
    await server.boss.upload("\n".join(["Film,Ada,Bo,Cy,Snob", *classics, *duds]))
    reply = await server.boss("biases")
    bias, fair = re.search(r"Snob (\S+) 4.50 from 8 ratings · fair (\S+)", reply.text).groups()
    assert float(bias) > 1
    assert abs(float(fair.replace("−", "-"))) < 0.2


async def test_one_rating_does_not_make_anyone_the_most_generous(server):
    await server["Ada"].rate(Heat=3, Alien=4)
    await server["Bo"].rate(Heat=2, Alien=1)
    await server["Once"].rate(Heat=5)
    reply = await server["Ada"]("biases")
    assert re.findall(r"(\w+) \S+ \S+ from", reply.text) == ["Ada", "Bo", "Once"]
    assert "Once" not in reply.pictures[0]


async def test_an_import_changes_nothing_until_its_scope_is_chosen(horror):
    jamie, names = horror["Jamie"], ("biases", "grid", "accuracy", "recap")
    before = [await jamie(name) for name in names]
    await jamie.upload(DIARY, "ratings.csv")
    for name, old in zip(names, before, strict=True):
        new = await jamie(name)
        assert new.text == old.text
        if name != "grid":  # its guesses learn from everything
            assert new.pictures == old.pictures
        wider = await jamie.press(new, "Everything")
        assert "imports included" in wider.text + wider.pictures[0]
        assert name == "recap" or "Counts 18 ratings" in wider
    assert "Counts 16 ratings given here" in await jamie.press(await jamie("taste"), "Rated here")


async def test_a_scope_without_scores_says_so(horror):
    assert "No night has any scores" in await horror["Jed"]("accuracy", counting="nights")


async def test_the_grid_holds_twelve_members_and_marks_its_guesses(server):
    def score(member, film):
        return 1 + (member * film + film // (member + 1)) % 5 if (member + film) % 3 else ""

    names = [f"Νίκος 山田 {chr(97 + n) * 2}" for n in range(14)]
    await server.boss.upload(wide_sheet(names, 30, score))
    reply = await server.boss("grid")
    assert max(Image.open(io.BytesIO(await reply.file("picture-1.png"))).size) < 1100
    assert "2 more members" in reply
    first_row = re.search(r"Film \d+: (.*?)\. ", reply.pictures[0])[1].split()
    assert len(first_row) == 12
    assert {cell.startswith("(") for cell in first_row} == {True, False}
    assert "Films 13 to 24 of 30" in await server["Ada"].press(reply, "Next ›")


async def test_the_grid_keeps_its_guesses_for_an_open_night_to_itself(horror):
    await horror["Liz"]("night", "Sinners")
    assert re.search(
        r"Sinners: \(\?\) 5 \(\?\) \(\?\) 5\.", (await horror["Liz"]("grid")).pictures[0]
    )


async def test_taste_takes_harshness_out(server):
    scores = [lambda f: 3 + f % 3, lambda f: 1 + f % 3, lambda f: 5 - f % 3]
    names = ["Ada", "Harsh", "Contrary"]
    await server.boss.upload(wide_sheet(names, 15, lambda m, f: scores[m](f)))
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
    loved, disliked = ("Alien", "The Thing", "Get Out"), ("Casablanca", "Amelie", "Forrest Gump")
    for title in loved + disliked:
        await server["Ada"]("rate", title, rating="5" if title in loved else "2")
    assert "Favourite genres Horror · 5.00 over 3 films" in await server["Ada"]("taste")


async def test_accuracy_has_both_parts_the_live_record_and_a_chart(server):
    await server.rate_like_the_horror_club()
    reply = await server["Jamie"]("accuracy")
    assert "from 11 ratings and was tested on 5" in reply
    assert re.search(r"Raw average .* Baseline .*% improvement .* Best guess", reply.text)
    assert "Over 16 ratings that I guessed in advance" in reply
    assert reply.pictures


async def test_accuracy_says_when_there_are_too_few_ratings(server):
    await server["Ada"].rate(Heat=4, Alien=5)
    assert "Too few ratings" in await server["Ada"]("accuracy")
