"""An undo restores what it names, or refuses and keeps its record."""

import pytest

SHEET = "Film,Augusta,Bo\nHeat,4,5\nAlien,3,2\n"


@pytest.fixture
def undoes(server):
    async def press(person, reply):
        return "Undone" in await person.press(reply, "Undo")

    return press


async def merge(server, film, into):
    reply = await server.boss("admin merge-films", film, into=into)
    return await server.boss.press(reply, "Merge") if "Merge" in reply.buttons else reply


async def cancel(person, night):
    return await person.press(await person.press(night, "Cancel"), "Discard and cancel")


async def test_the_first_of_two_merges(server, ratings, undoes):
    await server["Ada"].rate(Alpha=1, Bravo=2, Delta=3)
    before = ratings()
    first, second = await merge(server, "Alpha", "Bravo"), await merge(server, "Bravo", "Delta")
    assert "Merging Bravo into Delta” would" in await server.boss.press(first, "Undo")
    assert ratings() == {("Ada", "Delta"): 3}
    assert await undoes(server.boss, second)
    assert await undoes(server.boss, first)
    assert ratings() == before


async def test_the_first_of_two_renames(server, ratings, undoes):
    await server["Ada"].rate(Alpha=1)
    first = await server.boss("admin rename-film", "Alpha", title="Bravo")
    second = await server.boss("admin rename-film", "Bravo", title="Delta")
    assert not await undoes(server.boss, first)
    assert await undoes(server.boss, second)
    assert await undoes(server.boss, first)
    assert ratings() == {("Ada", "Alpha"): 1}


async def test_a_sealed_score_after_its_reveal(server, ratings, undoes):
    night = await server.boss("night", "Heat")
    sealed = await server["Ada"].press(night, "2")
    await server.boss.press(server.current(night), "Reveal")
    assert not await undoes(server["Ada"], sealed)
    assert ratings() == {("Ada", "Heat"): 2}


async def test_a_night_that_is_brought_back_replaces_no_later_score(server, ratings, undoes):
    night = await server.boss("night", "Heat")
    await server["Ada"].press(night, "2")
    cancelled = await cancel(server.boss, server.current(night))
    await server["Ada"].rate(Heat=5)
    assert await undoes(server.boss, cancelled)
    assert "2.00" in await server.boss.press(await server.boss("night", "Heat"), "Reveal")
    assert ratings() == {("Ada", "Heat"): 5}


async def test_an_unrating_and_then_the_merge_that_followed_it(server, ratings, undoes):
    await server["Ada"].rate(Alpha=1)
    await server["Bo"].rate(Alpha=2, Bravo=3)
    before = ratings()
    unrated = await server["Ada"]("unrate", "Alpha")
    merged = await merge(server, "Alpha", "Bravo")
    assert "has been merged" in await server["Ada"].press(unrated, "Undo")
    assert await undoes(server.boss, merged)
    assert await undoes(server["Ada"], unrated)
    assert ratings() == before


async def test_a_wrong_link_that_a_later_sheet_has_followed(server, ratings, undoes):
    await server.boss.upload(SHEET)
    before = ratings()
    linked = await server.boss("admin link", "Augusta", account=server["Cy"].actor)
    imported = await server.boss.upload(SHEET + "Cats,1,1\n")
    assert "undone first" in await server.boss.press(linked, "Undo")
    assert await undoes(server.boss, imported)
    assert await undoes(server.boss, linked)
    assert ratings() == before


async def test_two_names_that_were_linked_to_one_account(server, ratings, undoes):
    await server.boss.upload(SHEET)
    await server.boss("admin link", "Augusta", account=server["Cy"].actor)
    before = ratings()
    question = await server.boss("admin link", "Bo", account=server["Cy"].actor)
    assert await undoes(server.boss, await server.boss.press(question, "Keep the sheet's"))
    assert ratings() == before


async def test_a_link_outlasts_the_undoing_of_its_accounts_first_rating(server, ratings, undoes):
    rated = await server["Cy"]("rate", "Cats 1")
    imported = await server.boss.upload(SHEET)
    await server.boss("admin link", "Augusta", account=server["Cy"].actor)
    assert await undoes(server.boss, imported)
    assert await undoes(server["Cy"], rated)
    await server.boss.upload(SHEET)
    assert ratings()["Cy", "Heat"] == 4


async def test_a_link_that_is_undone_does_not_return_with_a_deleted_member(server, ratings, undoes):
    imported = await server.boss.upload(SHEET)
    linked = await server.boss("admin link", "Augusta", account=server["Cy"].actor)
    assert await undoes(server.boss, imported)
    deleted = await server.boss.press(await server.boss("admin delete-member", "Cy"), "Delete")
    assert await undoes(server.boss, linked)
    assert await undoes(server.boss, deleted)
    await server.boss.upload(SHEET)
    assert ratings()["Augusta", "Heat"] == 4


async def test_a_score_that_was_unrated_while_merged_comes_back_to_its_own_film(
    server, ratings, undoes
):
    await server["Ada"].rate(Alpha=4)
    await server["Bo"].rate(Bravo=2)
    merged = await server.boss("admin merge-films", "Alpha", into="Bravo")
    unrated = await server["Ada"]("unrate", "Bravo")
    assert await undoes(server.boss, merged)
    assert await undoes(server["Ada"], unrated)
    assert ratings() == {("Ada", "Alpha"): 4, ("Bo", "Bravo"): 2}
