"""A planned night when the bot sleeps, or loses a card, a channel or a member."""

import pytest

from tests.harness import Seen

POSTING = ("POST", "/channels/*/messages")


async def test_waking_just_before_the_start_sends_one_reminder(week):
    await week.sign_up(await week.plan(film="Heat"), "Bo")
    [reminder] = await week.sleep_until("01-08 19:30")
    assert "Movie night starts" in reminder


async def test_a_night_that_was_slept_through_can_still_be_rated(week, server, restart):
    await week.sign_up(await week.plan(film="Heat"), "Ada", "Bo")
    await restart()
    [start] = await week.sleep_until("01-11 09:00")
    assert "If you watched it" in start
    for name in ("Ada", "Bo"):
        await server[name].press(start, "4")
    [reveal] = week.posts()
    assert "Night of 8 Jan 2027" in reveal


async def test_a_long_sleep_leaves_no_pile_of_nights(week, server):
    card = await week.plan(film="Heat", repeat="weekly")
    await week.sign_up(card, "Bo")
    [following] = await week.sleep_until("03-03 09:00")
    assert f"<t:{week.at('03-05 20:00')}:F>" in following
    assert "passed without being rated" in server.current(card)


async def test_sleeping_past_the_deadline_loses_no_reveal_and_sends_no_nudge(week, server):
    await week.sign_up(await week.plan(film="Heat"), "Ada", "Bo")
    *_, start = await week.run_until("01-08 22:00")
    await server["Ada"].press(start, "4")
    [reveal] = await week.sleep_until("02-01 09:00")
    assert "4.00/5" in reveal


async def test_a_reminder_that_the_network_held_up_is_dropped_once_stale(week, simcord_env):
    await week.sign_up(await week.plan(film="Heat"), "Bo")
    simcord_env.inject_error(*POSTING, status=503, code=0)
    assert await week.run_until("01-07 20:00") == []
    assert await week.sleep_until("01-08 12:00") == []


async def test_a_deleted_card_is_posted_again(week, server, simcord_env):
    card = await week.plan(film="Heat")
    simcord_env.backend.delete_message(server.channel.id, card.message.id)
    [again] = await week.run_until("01-08 00:00")
    await week.sign_up(again, "Bo")
    await week.run_until("01-08 20:00")
    assert "Still to rate: Bo" in server.current(again)


async def test_a_deleted_channel_is_reported_once_and_stalls_nothing(week, server, simcord_env):
    ada = server["Ada"]
    await week.sign_up(await week.plan(film="Heat", repeat="weekly"), "Bo")
    simcord_env.backend.delete_channel(server.channel.id)
    server.channel = server.guild.create_text_channel("cinema")
    await week.run_until("01-09 12:00")
    [told] = map(Seen, ada.actor.user.dm_channel.history())
    assert "is gone, or closed to me" in told

    await week.run_until("01-10 12:00")
    panel = await ada.press(await ada.press(await ada("nights"), "Show"), "Manage")
    await week.sign_up(await ada.press(panel, "Post it here"), "Bo")
    *_, following = await week.run_until("01-17 00:00")
    assert f"<t:{week.at('01-22 20:00')}:F>" in following


async def test_a_picker_who_has_left_or_is_forgotten_is_passed_over(week, server):
    bo, cy, di = (server[name] for name in ("Bo", "Cy", "Di"))
    for person in (bo, cy, di):
        await person.press(await person("turns"), "Join")
    server.guild.remove_member(bo.actor)
    card = await week.plan()
    assert [post.pinged for post in week.posts()] == [{cy.actor.id}]
    await cy.press(card, "In")
    await cy.press(await cy("forget"), "Delete it all")
    assert [post.pinged for post in week.posts()] == [{di.actor.id}]
    assert "Cy" not in server.current(card)


async def test_a_planned_film_cannot_be_deleted_from_under_its_series(week, server):
    await week.plan(film="Heat", repeat="weekly")
    answer = await server.boss("admin delete-film", "Heat")
    assert "A night is planned for Heat" in answer


@pytest.mark.parametrize("deleted", ["night", "film"])
async def test_a_series_outlives_a_night_that_is_deleted_right_after_its_reveal(
    week, server, deleted
):
    boss, card = server.boss, await week.plan(film="Heat", repeat="weekly")
    await week.run_until("01-08 20:30")
    await boss.press(server.current(card), "4")
    reveal = await boss.press(server.current(card), "Reveal")
    if deleted == "night":
        await boss.press(await boss.press(reveal, "Correct…"), "Remove the night")
    else:
        await boss.press(await boss("admin delete-film", "Heat"), "Delete")
    await week.run_until("01-09 00:00")
    assert f"<t:{week.at('01-15 20:00')}:F>" in await boss("nights")


async def test_a_picker_from_the_sheet_is_told_to_claim_their_name(week, server):
    await server.boss.upload("Film,Bo,Cy\nHeat,4,5\nUp,3,2\n")
    await server.boss("turns", "Bo, Cy")
    refusal = await server["Bobby"].press(await week.plan(), "Pick the film")
    assert "If you are Bo, say so with /iam." in refusal
