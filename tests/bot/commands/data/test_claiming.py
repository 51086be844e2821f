"""Members claim their names from the club's sheet."""

import pytest

SHEET = "Film,Ada,Zoë\nHeat,4,5\nAlien,3,2\n"


async def test_a_claim_takes_one_press_of_a_manager(server, ratings):
    await server.boss.upload(SHEET)
    await server["Lovelace"].rate(Heat=2)
    assert list(await server["Lovelace"].suggestions("iam", "name", "")) == ["Ada", "Zoë"]
    claim = await server["Lovelace"]("iam", "ada")
    assert "Manage Server" in await server["Lovelace"].press(claim, "Confirm")
    assert ("Ada", "Alien") in ratings()
    confirmed = await server.boss.press(claim, "Confirm")
    assert not confirmed.private
    assert (ratings()["Lovelace", "Heat"], ratings()["Lovelace", "Alien"]) == (2, 3)
    assert "4.50 (2)" in await server["Lovelace"]("history")
    await server.boss.press(confirmed, "Undo")
    assert ratings()["Ada", "Heat"] == 4


async def test_of_two_claims_to_one_name_only_the_first_is_confirmed(server, ratings):
    await server.boss.upload(SHEET)
    first, second = [await server[name]("iam", "Ada") for name in ("One", "Two")]
    await server.boss.press(first, "Confirm")
    assert "not on this server any more" in await server.boss.press(second, "Confirm")
    assert {name for name, _ in ratings()} == {"One", "Zoë"}


async def test_an_import_offers_a_roll_call(server):
    imported = await server.boss.upload(SHEET)
    roll = await server.boss.press(imported, "Ask everyone to claim their name")
    assert not roll.private
    assert (await server["Zed"].press(roll, "Zoë")).title == "Is Zed the sheet's “Zoë”?"


@pytest.mark.parametrize(
    ("newcomer", "offer"),
    [("ada_92", ["I am Ada"]), ("Zoe Smith", ["I am Zoë"]), ("Adam", []), ("Bo", [])],
)
async def test_a_newcomer_is_offered_the_name_that_resembles_theirs(server, newcomer, offer):
    await server.boss.upload(SHEET)
    for expected in (offer, []):
        reply = await server[newcomer]("rate", "Heat 3")
        assert [label for label in reply.buttons if label.startswith("I am")] == expected


async def test_linking_asks_before_it_drops_a_sealed_score(server, ratings):
    card = await server.boss("night", "Jaws")
    await server.boss.upload("Film,Ada,Zoë\nHeat,4,5\nJaws,1,2\n")
    await server["Lovelace"]("rate", "Jaws 5")
    claim = await server["Lovelace"]("iam", "Ada")
    assert "Wait for its reveal" in await server.boss.press(claim, "Confirm")
    question = await server.boss("admin link", "Ada", account=server["Lovelace"].actor)
    assert "? ? Jaws" in question
    await server.boss.press(question, "Keep the account's")
    assert "Ada" not in server.current(card)
    await server.boss.press(server.current(card), "Reveal")
    assert ratings()["Lovelace", "Jaws"] == 5


async def test_two_spellings_of_a_name_are_joined(server, ratings):
    await server.boss.upload("Film,Ada,Addie,Bo\nHeat,4,,1\nAlien,,2,3\n")
    await server.boss("admin link", "Addie", same_as="Ada")
    assert ratings()["Ada", "Alien"] == 2
