"""Planning a night, and its week."""

import io
import re

import discord
import pytest

from bot.console.clock import MovableClock
from bot.console.terminal import Console
from core.catalog import Catalog
from core.club import Clubs
from core.domain import limits
from tests.harness import Seen


async def test_a_week_from_the_plan_to_the_next_card(week, server, ratings):
    ada, bo, cy, di = (server[name] for name in ("Ada", "Bo", "Cy", "Di"))
    card = await week.plan(film="Heat", picker="Ada", repeat="weekly")
    assert f"<t:{week.at('01-08 20:00')}:F>" in card
    await week.sign_up(card, "Ada", "Bo", "Cy")
    await di.press(card, "Out")
    assert "In (3): Ada · Bo · Cy Out (1): Di" in server.current(card)

    assert await week.run_until("01-07 19:59") == []
    [day_before] = await week.run_until("01-07 20:00")
    assert day_before.pinged == {ada.actor.id, bo.actor.id, cy.actor.id}
    await cy.press(day_before, "Mute my pings")
    hour_before, start = await week.run_until("01-08 20:00")
    assert hour_before.pinged == {ada.actor.id, bo.actor.id}
    assert start.pinged == set()

    assert (await ada.press(start, "4")).private
    assert "Sealed so far: Ada Still to rate: Bo · Cy" in server.current(card)
    [nudge] = await week.run_until("01-09 09:00")
    assert nudge.pinged == {bo.actor.id}
    await bo.press(nudge, "5")
    assert not ratings()
    await cy.press(nudge, "I wasn't there")
    [reveal] = week.posts()
    assert "4.50/5 from 2 ratings" in reveal
    assert "Night of 8 Jan 2027 · picked by Ada" in reveal
    assert "4.50/5" in await di.press(server.current(card), "See the reveal")
    assert "Heat" in await di("history")
    [following] = await week.run_until("01-09 09:01")
    assert f"<t:{week.at('01-15 20:00')}:F>" in following


async def test_those_who_only_might_come_have_until_the_nudge(week, server):
    card = await week.plan(film="Heat")
    await week.sign_up(card, "Ada", "Bo")
    await server["Cy"].press(card, "Maybe")
    *_, start = await week.run_until("01-08 22:00")
    for name in ("Ada", "Bo"):
        await server[name].press(start, "4")
    assert week.posts() == []
    [reveal] = await week.run_until("01-08 23:00")
    assert "The verdict" in reveal


async def test_an_unclear_time_is_asked_about(week, server):
    question = await server["Ada"]("plan", "sunday 8", film="Heat")
    assert question.private
    card = await server["Ada"].press(question, "Sunday 3 January 2027, 8:00 pm")
    assert not card.private
    assert card.title == "Heat"
    assert f"<t:{week.at('01-03 20:00')}:F>" in card


async def test_suggestions_show_how_a_time_was_read(week, server):
    assert await server["Ada"].suggestions("plan", "when", "sat 8pm") == {
        "Saturday 2 January 2027, 8:00 pm": f"<t:{week.at('01-02 20:00')}>"
    }
    assert next(iter(await server["Ada"].suggestions("plan", "when", "sat 8:30"))) == "sat 8:30"


async def test_no_time_is_read_until_the_club_has_a_zone(server):
    assert "/admin timezone" in await server["Ada"]("plan", "friday 8pm")
    assert "Set our time zone" in (await server.boss("night", "Up")).buttons
    question = await server.boss("plan", "friday 8pm", film="Heat")
    form = await server.boss.press(question, "Set our time zone")
    assert "<t:1798851600:F>" in await server.boss.fill_in(form, "new york")


async def test_a_channel_that_the_bot_cannot_post_in_is_told_at_once(week, server):
    closed = {server.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    server.channel = server.guild.create_text_channel("closed", overwrites=closed)
    assert "I cannot post in this channel" in await server["Ada"]("night", "Heat")
    refusal = await week.plan()
    assert refusal.private
    assert "I cannot post in this channel" in refusal


async def test_a_move_is_announced_and_takes_the_reminders_along(week, server):
    ada, card = server["Ada"], await week.plan(film="Heat", repeat="weekly")
    await week.sign_up(card, "Bo")
    assert "Only the host or a manager" in await server["Bo"].press(card, "Manage")
    await ada.fill_in(await ada.press(await ada.press(card, "Manage"), "Move…"), "10 jan 7pm")
    [moved] = week.posts()
    assert moved.pinged == {server["Bo"].actor.id}
    assert f"<t:{week.at('01-10 19:00')}:F>" in server.current(card)
    assert await week.run_until("01-09 18:59") == []
    *_, following = await week.run_until("01-12 00:00")
    assert f"<t:{week.at('01-15 20:00')}:F>" in following


async def test_a_whole_series_can_be_moved_skipped_and_ended(week, server):
    ada, card = server["Ada"], await week.plan(repeat="fortnightly")
    form = await ada.press(await ada.press(card, "Manage"), "Move…")
    panel = await ada.fill_in(form, "9 jan 7pm", always=True)
    await ada.press(panel, "Skip this night")
    *_, off, following = sorted(week.posts(), key=lambda post: "Manage" in post.buttons)
    assert "is off" in off
    assert f"<t:{week.at('01-23 19:00')}:F>" in following
    assert "every other Saturday" in following

    question = await ada.press(await ada.press(following, "Manage"), "End the series")
    await ada.press(question, "End it")
    assert "every other" not in server.current(following)
    assert await week.run_until("03-01 00:00") == []


async def test_an_undone_cancel_tells_those_who_were_told_that_it_is_off(week, server):
    ada, card = server["Ada"], await week.plan(film="Heat")
    await week.sign_up(card, "Bo")
    cancelled = await ada.press(await ada.press(card, "Manage"), "Cancel the night")
    assert "was cancelled" in server.current(card)
    await ada.press(cancelled, "Undo")
    off, on = week.posts()
    assert off.pinged == on.pinged == {server["Bo"].actor.id}
    assert "In (1): Bo" in server.current(card)


async def test_a_series_pauses_itself_and_can_be_resumed(week, server):
    await week.plan(film="Heat", repeat="weekly")
    start, *cards, paused = await week.run_until("03-01 00:00")
    assert "Movie night has begun" in start
    assert len(cards) == 2
    assert "Nobody came 3 times running" in paused
    assert "Heat" not in await server["Bo"]("history")
    assert "Only the host" in await server["Bo"].press(paused, "Resume")
    await server["Ada"].press(await server["Ada"]("nights"), "Resume")
    [resumed] = week.posts()
    assert f"<t:{week.at('03-05 20:00')}:F>" in resumed


async def test_night_opens_tonights_planned_night_and_no_other(week, server, query):
    card = await week.plan(film="Heat")
    await server["Ada"]("plan", "15 January 8pm", film="Up")
    await week.sign_up(card, "Bo")
    await week.run_until("01-08 09:00")
    assert "Still to rate: Bo" in await server["Cy"]("night", "Heat")
    await server["Cy"]("night", "Up")
    assert query("SELECT state FROM night ORDER BY id") == [("open",), ("planned",), ("open",)]
    assert await week.run_until("01-08 21:00") == []


async def test_night_in_another_channel_does_not_take_the_series_there(week, server):
    await week.plan(film="Heat", repeat="weekly")
    await week.run_until("01-08 19:30")
    await server["Bo"].actor.slash(server.guild.create_text_channel("other"), "night", film="Heat")
    [following] = await week.run_until("01-10 00:00")
    assert "every Friday" in following


async def test_a_series_that_nobody_touches_stops_choosing_films(add_catalog, week, horror, query):
    add_catalog()
    await week.plan(repeat="weekly", choosing="turns")
    *_, paused = await week.run_until("12-31 00:00")
    assert "is paused" in paused
    assert query("SELECT count(*) FROM night") == [(3,)]
    assert query("SELECT * FROM job WHERE night") == []


async def test_a_night_is_dated_in_the_clubs_zone(server, clock, run_jobs, query):
    await server.boss("admin timezone", "Los Angeles")
    await server["Ada"]("plan", "friday 9pm", film="Heat")
    clock.now += 18 * 3600
    await run_jobs()
    assert query("SELECT state, watched_on FROM night") == [("open", "2027-01-01")]


async def test_there_is_a_limit_and_no_night_is_planned_twice(week, server, monkeypatch):
    monkeypatch.setattr(limits, "PLANNED_NIGHTS", 2)
    await week.plan(repeat="weekly")
    assert "for that time already" in await week.plan()
    await server["Ada"]("plan", "9 January 8pm")
    assert "the most that I keep" in await server["Ada"]("plan", "10 January 8pm")


async def test_a_member_who_never_signs_up_is_never_pinged(week, horror):
    await horror.boss("turns", "Brenda, Liz")
    card = await week.plan(repeat="weekly")
    await week.sign_up(card, "Jed")
    await horror["Liz"].press(await horror["Liz"]("turns"), "Swap with Brenda")
    await week.run_until("01-20 00:00")
    everything = [Seen(message) for message in horror.channel.history()]
    assert any(horror["Brenda"].actor.mention in seen for seen in everything)
    took_part = {horror["Jed"].actor.id, horror["Liz"].actor.id}
    assert set().union(*(seen.pinged for seen in everything)) == took_part


@pytest.mark.parametrize("label", ["Out", "Vote"])
async def test_a_picker_whom_a_manager_named_is_pinged_once_they_have_taken_part(
    week, horror, label
):
    liz = horror["Liz"]
    answer = await liz.press(await horror["Ada"]("plan", "5 January 8pm"), label)
    if label == "Vote":
        await liz.fill_in(await liz.press(answer, "Suggest a film…"), "Heat")
    assert "To be pinged on your turn" in await horror.boss("turns", "Liz, Brenda")
    await week.plan(choosing="turns")
    [called] = week.posts()
    assert called.pinged == {liz.actor.id}


async def test_a_server_that_never_plans_sees_nothing_new(week, horror, query):
    night = await horror["Liz"]("night", "Heat")
    assert list(night.buttons) == ["1", "2", "3", "4", "5", "Exact score…"]
    await horror["Liz"].press(night, "4")
    [reveal] = await week.run_until("12-31 00:00")
    assert "The verdict" in reveal
    assert not reveal.pinged
    assert query("SELECT * FROM subscriber") == []


async def test_the_week_can_be_played_in_a_terminal(folder):
    clock, out = MovableClock(), io.StringIO()
    async with Clubs(folder, Catalog(None), clock) as clubs:
        console = Console(clubs, clock, out)

        async def play(*lines):
            for line in lines:
                if line.startswith(">"):
                    line = re.findall(rf"\[(\d+)\] {line[1:]}", out.getvalue())[-1]
                await console.enter(line)

        await play("/as Ada", "/plan tomorrow 11pm repeat:weekly", ">Set our", "Tokyo", ">In")
        await play(">Vote", ">Suggest", "Heat", "/as Bo", "/nights", ">Show", ">In")
        await play("/wait 1 day")
        while "Movie night has begun\n" not in out.getvalue():
            await play("/wait 1 hour")
        await play(">4", "/as Ada", "/nights", ">Show", ">5", "/wait 1 hour")
    assert re.search(r"at 23:00.*won the vote.*4\.50/5.*at 23:00", out.getvalue(), re.DOTALL)
