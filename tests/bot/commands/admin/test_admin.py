from itertools import permutations

import pytest

SHEET = "Film,Ada,Zoë\nHeat,4,5\nAlien,3,\nCats,1,2\n"


async def test_changing_the_scale_rewrites_nothing(horror, ratings):
    before = ratings()
    reply = await horror.boss("admin scale", 10)
    assert "8.00/10 from 3 ratings" in await horror["Jamie"]("film", "28 Years Later")
    assert ratings() == before
    assert "8.5/10" in await horror["Jamie"]("rate", "Heat 8.5")
    await horror.boss.press(reply, "Undo")
    assert "4.25/5 from 1 rating" in await horror["Jamie"]("film", "Heat")


async def test_a_renamed_film_is_still_found_by_its_old_title(horror):
    reply = await horror.boss("admin rename-film", "Nosferatu", title="The Vampire (2024)")
    assert (await horror["Jed"]("film", "nosferatu")).title == "The Vampire (2024)"
    assert "merge-films" in await horror.boss("admin rename-film", "Sinners", title="Frankenstein")
    await horror.boss.press(reply, "Undo")
    assert (await horror["Jed"]("film", "nosferatu")).title == "Nosferatu"


async def test_merging_keeps_both_scores_asks_and_can_be_undone(server, ratings):
    await server["Ada"]("rate", "Se7en 4")
    await server["Ada"].rate(Seven=5)
    await server["Bo"].rate(Se7en=3)
    before = ratings()
    question = await server.boss("admin merge-films", "Se7en", into="Seven")
    assert "1 member rated both" in question
    assert ratings() == before
    merged = await server.boss.press(question, "Merge")
    assert ratings() == {("Ada", "Seven"): 5, ("Bo", "Seven"): 3}
    assert "Before: 4 on 1 Jan 2027" in await server["Ada"]("film", "Seven")
    await server["Cy"]("rate", "Se7en 2")
    await server.boss.press(merged, "Undo")
    assert ratings() == before | {("Cy", "Seven"): 2}


@pytest.mark.parametrize(
    ("film", "into"), list(permutations(["Heat", "Our Holiday", "The Thing"], 2))
)
async def test_undoing_a_merge_gives_each_film_its_own_link_back(
    add_catalog, server, ratings, query, film, into
):
    add_catalog()
    for name, title in (("Ada", "Heat"), ("Bo", "Our Holiday (as typed)"), ("Cy", "The Thing")):
        await server[name]("rate", title, rating="4")
    before = ratings(), query("SELECT * FROM film")
    await server.boss.press(await server.boss("admin merge-films", film, into=into), "Undo")
    assert (ratings(), query("SELECT * FROM film")) == before


async def test_a_merge_whose_link_has_a_new_holder_is_undone_once_that_is(
    add_catalog, server, query
):
    add_catalog()
    await server["Ada"]("rate", "Heat 4")
    await server["Bo"]("rate", "The Thing 3")
    merged = await server.boss("admin merge-films", "Heat", into="The Thing")
    rated = await server["Cy"]("rate", "Heat (1995) 5")
    assert "left it as it is" in await server.boss.press(merged, "Undo")
    await server["Cy"].press(rated, "Undo")
    assert "Undone" in await server.boss.press(merged, "Undo")
    assert query("SELECT film, score FROM viewing ORDER BY film") == [(1, 4), (2, 3)]


@pytest.mark.parametrize(
    ("command", "target", "lost"),
    [("admin delete-film", "The Substance", 4), ("admin delete-member", "Justice", 6)],
)
async def test_deleting_says_how_many_asks_and_can_be_undone(
    horror, ratings, command, target, lost
):
    before = ratings()
    assert "Nothing was changed" in await horror.boss.press(
        await horror.boss(command, target), "Cancel"
    )
    question = await horror.boss(command, target)
    assert f"discards {lost} ratings" in question
    deleted = await horror.boss.press(question, "Delete")
    assert len(ratings()) == 16 - lost
    await horror["Justice"]("rate", "The Substance 1")
    await horror.boss.press(deleted, "Undo")
    assert ratings() == before | {("Justice", "The Substance"): 1}


async def test_a_retired_member_keeps_their_ratings_and_returns_by_rating(horror, query):
    await horror.boss("admin retire-member", "Jed")
    reply = await horror["Jamie"]("predict", "28 Years Later")
    assert "4.19" in reply
    assert "Jed" not in reply
    await horror["Jed"]("rate", "Heat 4")
    assert query("SELECT state FROM member WHERE name = 'Jed'") == [("active",)]


async def test_a_managers_name_for_a_member_lasts(horror):
    await horror.boss("admin rename-member", "Jed", name="Jedidiah")
    assert "Jedidiah gave it" in await horror["Jed"]("rate", "Heat 4")
    assert "already" in await horror.boss("admin rename-member", "Liz", name="jamie")


async def test_a_new_nickname_is_followed(server):
    ada = server["Ada"]
    await ada.rate(Heat=4)
    server.guild.remove_member(ada.actor)
    ada.actor = server.guild.add_member(ada.actor.user, nick="Countess")
    assert "Countess ★★★★ 4" in await ada("film", "Heat")


@pytest.mark.parametrize(("keep", "heat"), [("Keep the sheet's", 4), ("Keep the account's", 2)])
async def test_linking_shows_clashes_and_can_be_undone(server, ratings, keep, heat):
    await server.boss.upload(SHEET)
    await server["Lovelace"].rate(Heat=2, Cats=1)
    before = ratings()
    question = await server.boss("admin link", "Ada", account=server["Lovelace"].actor)
    assert "differ on 1 film" in question
    assert "4 2 Heat" in question
    linked = await server.boss.press(question, keep)
    theirs = {film: score for (name, film), score in ratings().items() if name != "Zoë"}
    assert theirs == {"Heat": heat, "Alien": 3, "Cats": 1}
    assert "from 3 ratings" in await server["Lovelace"]("ratings")
    await server.boss.press(linked, "Undo")
    assert ratings() == before


async def test_a_sheets_name_and_an_account_of_that_name_are_told_apart_until_linked(server):
    await server["Ada"].rate(Dune=5)
    imported = await server.boss.upload(SHEET)
    assert list(await server.boss.suggestions("ratings", "member", "ad")) == ["Ada", "Ada (sheet)"]
    await server.boss.press(imported, "Link Ada to @Ada")
    assert "from 4 ratings" in await server["Ada"]("ratings")


async def test_links_renames_and_merges_are_remembered_for_next_months_sheet(server, ratings):
    sheet = SHEET + "Aliens (director's cut),5,4\n"
    await server.boss.upload(sheet)
    await server.boss("admin link", "Ada", account=server["Lovelace"].actor)
    await server.boss("admin rename-member", "Zoë", name="Zo")
    await server.boss("admin rename-film", "Heat", title="Heat! The Movie (1995)")
    merge = await server.boss("admin merge-films", "Aliens (director's cut)", into="Alien")
    await server.boss.press(merge, "Merge")
    before = ratings()
    assert "Import" not in (await server.boss.preview(sheet)).buttons
    await server.boss.upload(sheet + "Dune,2,3\n")
    assert ratings() == before | {("Lovelace", "Dune"): 2, ("Zo", "Dune"): 3}
