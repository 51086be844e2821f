"""/recommend, /pick and /deck, and the answers that they remember."""

import re

import pytest

from core.catalog import Catalog
from core.domain.facts import genre_names


@pytest.fixture
async def club(add_catalog, server):
    add_catalog()
    await server.seed_the_horror_club()
    return server


def films(seen, verb="Seen it"):
    return [label.removeprefix(f"{verb}: ") for label in seen.choices if label.startswith(verb)]


async def test_the_horror_club_gets_horror_with_posters_and_reasons(club, folder):
    jamie = club["Jamie"]
    first = await jamie("recommend")
    second = await jamie.press(first, "More")
    listed = films(first) + films(second)
    entries = [Catalog(folder.catalog).match(film).candidates[0] for film in listed]
    assert len(set(listed)) == 10
    assert sum("Horror" in genre_names(entry.genres) for entry in entries) >= 6
    assert len(first.thumbnails) == 5
    assert "Jed and Justice loved it" in first
    assert "5.0 ★" not in first.text + second.text
    assert films(await jamie.press(second, "Back")) == films(first)


async def test_a_reason_speaks_to_the_member_or_about_them(club):
    await club["Jamie"]("rate", "The Godfather 5")
    own = await club["Jamie"]("recommend", director="coppola")
    friends = await club["Liz"]("recommend", member="Jamie", director="coppola")
    assert "you gave The Godfather 5" in own
    assert "Jamie gave The Godfather 5" in friends
    assert "Francis Ford Coppola" in own
    assert films(own) == ["The Godfather Part II (1974)"]


async def test_the_closest_match_is_named_once(server):
    await server["Ada"].rate(A=5, B=1, C=4, D=2)
    await server["Bo"].rate(A=5, B=1, C=4, D=2, Heat=5, Up=5)
    await server["Cy"].rate(A=1, B=5, C=2, D=4, Heat=5)
    listing = await server["Ada"]("recommend")
    assert listing.text.count("Bo, your closest match, loved it") == 1
    assert len(films(listing)) == 2


async def test_not_for_me_is_private_remembered_counted_by_pick_and_reversible(club, restart):
    jamie, liz = club["Jamie"], club["Liz"]
    listing = await jamie("recommend", decade="1980s", genre="Horror")
    assert films(listing) == ["The Thing (1982)"]
    answer = await jamie.press(listing, "Not for me: The Thing")
    assert answer.private
    assert not films(club.current(listing))

    await restart()
    room = {"decade": "80s", "genre": "Horror"}
    assert not films(await liz("pick", members="Liz, Jamie", **room))
    assert films(await liz("pick", members="Liz, Jed", **room)) == ["The Thing (1982)"]
    turned_down = await jamie.press(await jamie("recommend"), "Turned down")
    assert "can be suggested again" in await jamie.press(turned_down, "Bring back")
    assert films(await liz("pick", members="Liz, Jamie", **room)) == ["The Thing (1982)"]


async def test_an_answer_is_the_pressers_own_and_goes_with_undo_or_forget(club, query):
    jamie, liz = club["Jamie"], club["Liz"]
    listing = await jamie("recommend")
    answer = await liz.press(listing, f"Not for me: {films(listing)[0]}")
    assert films(club.current(listing)) == films(listing)
    assert query("SELECT name FROM answer JOIN member ON member.id = member") == [("Liz",)]
    await liz.press(answer, "Undo")
    assert not query("SELECT * FROM answer")
    await liz.press(listing, f"Not for me: {films(listing)[0]}")
    await liz.press(await liz("forget"), "Delete it all")
    assert not query("SELECT * FROM answer")


async def test_seen_it_takes_a_score_or_none_and_moves_no_bias(club, query):
    jamie, before = club["Jamie"], (await club["Liz"]("biases")).text
    listing = await jamie("recommend", director="Michael Mann")
    answer = await jamie.press(listing, "Seen it: Heat")
    heat = "SELECT score FROM viewing JOIN film ON film.id = film WHERE title = 'Heat'"
    assert query(heat) == [(None,)]
    assert not films(club.current(listing))
    assert "seen by Jamie" in await jamie("pick", members="Liz, Jamie", director="Michael Mann")

    scored = await jamie.fill_in(await jamie.press(answer, "Other…"), "4.5")
    assert query(heat) == [(4.5,)]
    assert re.findall(r"[+−]\d\.\d\d", (await jamie("biases")).text) == re.findall(
        r"[+−]\d\.\d\d", before
    )
    await jamie.press(scored, "Undo")
    assert films(await jamie("recommend", director="Michael Mann")) == ["Heat (1995)"]


async def test_a_film_goes_from_a_list_to_the_watchlist_and_the_top_of_pick(club):
    listing = await club["Jamie"]("recommend", director="Michael Mann")
    await club["Jamie"].press(listing, "Watchlist: Heat")
    assert not films(club.current(listing), "Watchlist")
    shortlist = await club["Liz"]("pick")
    assert films(shortlist)[0] == "Heat (1995)"
    assert "On the watchlist" in shortlist


async def test_pick_says_who_would_mind_most_and_passes_over_what_most_have_seen(club):
    await club["Liz"]("watchlist add", "The Substance")
    shortlist = await club["Liz"]("pick")
    assert len(re.findall(r"★ · Brenda \d\.\d", shortlist.text)) == 4
    assert "The Substance (2024)" not in films(shortlist)
    assert len(films(shortlist)) == 4


async def test_a_film_whose_night_is_open_is_not_guessed_at(club):
    await club["Liz"]("night", "Heat")
    for command in ("recommend", "pick"):
        assert not films(await club["Jamie"](command, director="Michael Mann"))


@pytest.mark.parametrize("decade", ["1970s", "70s", "the '70s", "1974", "1970's"])
async def test_a_decade_is_read_as_people_type_it(club, decade):
    reply = await club["Jamie"]("recommend", decade=decade)
    assert {film[-5:-2] for film in films(reply)} == {"197"}


async def test_filters_explain_themselves(horror, add_catalog):
    jamie = horror["Jamie"]
    assert "takes the film catalogue" in await jamie("recommend", gems=True)
    add_catalog()
    assert "such as 1970s" in await jamie("recommend", decade="groovy")
    assert "no director called “Nobody”" in await jamie("pick", director="Nobody")
    assert "James Wan" in await jamie.suggestions("recommend", "director", "jam")
    assert films(await jamie("recommend", gems=True)) == ["Hoop Dreams (1994)"]


async def test_the_deck_takes_a_newcomer_to_their_first_list(club, ratings):
    theresa = club["Theresa"]
    card = await theresa.press(await theresa("recommend"), "Teach me your taste")
    asked = []
    for number in range(20):
        assert card.private
        assert f"Card {number + 1} of 20" in card
        asked.append(card.title)
        card = await theresa.press(card, ["4", "Not seen", "5", "Seen, no score"][number % 4])
    assert len(set(asked)) == 20
    assert card.title == "Films for Theresa"
    assert not set(films(card)) & {*asked[::4], *asked[2::4], *asked[3::4]}
    assert sum(name == "Theresa" for name, _ in ratings()) == 10
    assert "Teach me your taste" not in card.buttons
    assert (await theresa("deck")).title not in asked


@pytest.mark.parametrize(("command", "options"), [("recommend", {}), ("predict", {"film": "Heat"})])
async def test_the_deck_is_offered_only_to_whoever_it_would_teach(club, command, options):
    own = await club["Theresa"](command, **options)
    friends = await club["Liz"](command, **options, member="Theresa")
    assert "Teach me your taste" in own.buttons
    assert "Teach me your taste" not in friends.buttons


async def test_a_slip_in_the_deck_can_be_taken_back(club, ratings):
    theresa, before = club["Theresa"], ratings()
    first = await theresa("deck")
    second = await theresa.press(first, "1")
    assert second.title != first.title
    assert (await theresa.press(second, "Back")).text == first.text
    assert ratings() == before


async def test_an_empty_server_is_told_how_to_start(server):
    assert "/rate" in await server["Ada"]("recommend")
    assert "/rate" in await server["Ada"]("deck")
    assert "/watchlist add" in await server["Ada"]("pick")


async def test_predict_gives_its_reasons(club):
    reply = await club["Brenda"]("predict", "Sinners")
    assert "Jed and Justice loved it." in reply
    assert "Brenda rates more harshly than the others." in reply
    divided = await club["Jamie"]("predict", "28 Years Later")
    assert "Liz and Justice loved it; Brenda did not like it." in divided
    await club["Jamie"].rate(Heat=4, Up=5)
    await club["Jamie"]("rate", "The Godfather 1")
    assert "gave The Godfather (1972) only 1" in await club["Jamie"](
        "predict", "The Godfather Part II"
    )


async def test_pick_says_when_some_of_the_room_loved_a_film(horror):
    shortlist = await horror["Jamie"]("pick")
    assert re.search(
        r"Sinners .{0,30} (Jed and Justice|Justice and Jed) loved it (?!·)", shortlist.text
    )
    assert "seen by Justice and Brenda" in shortlist
