"""When something outside the bot goes wrong, the member hears the truth and the bot goes on."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.charts import Biases
from bot.chat import interactions
from core.store import database
from tests.harness import Seen

CALLBACK = "/interactions/*/*/callback"


@pytest.fixture
def slow(monkeypatch):
    """Every command takes long enough to be deferred."""
    dispatch = interactions.dispatch

    async def dawdle(clubs, server, caller, call):
        if call.name != "night card":  # simcord cannot pass time while a job waits for the card
            await asyncio.sleep(0.02)
        return await dispatch(clubs, server, caller, call)

    monkeypatch.setattr(interactions, "DEFER_AFTER", 0)
    monkeypatch.setattr(interactions, "dispatch", dawdle)


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(database, "_BUSY_SECONDS", 0.05)


async def pragma(clubs, setting):
    async with clubs.database.writing() as connection:
        await connection.execute_fetchall(f"PRAGMA {setting}")


async def test_a_locked_database(horror, folder, ratings, caplog):
    with closing(sqlite3.connect(folder.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        reply = await horror["Jed"]("rate", "Heat 4")
        assert "Baseline 4.19" in await horror["Jamie"]("predict", "28 Years Later")
    assert reply.private
    assert "locked the bot's database. Nothing was saved." in reply
    assert "locked" in caplog.text
    assert len(ratings()) == 16
    assert "gave it" in await horror["Jed"]("rate", "Heat 4")


async def test_a_read_only_database(horror, clubs, caplog):
    await pragma(clubs, "query_only = ON")
    assert "read-only. Nothing was saved." in await horror["Jed"]("rate", "Heat 4")
    assert "read-only" in caplog.text
    assert "4.31/5" in await horror["Jed"]("biases")
    question = await horror["Jed"]("film", "Siners")
    assert "Which film" in question
    assert not question.buttons


async def test_a_full_disk_leaves_no_half_of_an_import(server, clubs, ratings, caplog):
    sheet = "\n".join(["Film,Ada,Bo", *(f"Film {n},{1 + n % 5},{1 + n % 4}" for n in range(900))])
    preview = await server.boss.preview(sheet)
    await pragma(clubs, "max_page_count = 1")
    assert "disk is full. Nothing was saved." in await server.boss.press(preview, "Import")
    assert "disk is full" in caplog.text
    assert not ratings()
    await pragma(clubs, "max_page_count = 1000000")
    assert "Imported" in await server.boss.press(preview, "Import")


async def test_a_slow_answer_is_deferred_and_keeps_its_privacy(horror, slow):
    jamie = horror["Jamie"]
    public = await jamie("biases")
    assert any(r.method == "PATCH" for r in horror.env.http_requests)
    assert not public.private
    assert public.pictures
    assert (await jamie("predict", "Siners")).private
    assert not any(message.content for message in horror.channel.history())
    rated = await jamie("rate", "Heat 4")
    assert rated.result.ephemeral
    assert not rated.private
    await jamie.press(rated, "Undo")
    assert "Undone" in horror.current(rated)
    night = await jamie("night", "Alien")
    assert (await jamie.press(night, "4")).private
    assert "Sealed so far: Jamie" in horror.current(night)


async def test_an_expired_interaction_is_answered_in_the_channel(
    server, simcord_env, ratings, caplog
):
    simcord_env.inject_error(
        "POST", CALLBACK, status=404, code=10062, message="Unknown interaction"
    )
    await server["Ada"].actor.slash(server.channel, "rate", film="Heat 4")
    assert "Ada gave it 4/5" in Seen(server.channel.last_message)
    assert ratings() == {("Ada", "Heat"): 4}
    assert "Unknown interaction" in caplog.text


async def test_a_private_answer_that_expired_stays_private(server, simcord_env):
    night, ada = await server["Bo"]("night", "Heat"), server["Ada"].actor
    simcord_env.inject_error("POST", CALLBACK, status=404, code=10062)
    await ada.slash(server.channel, "rate", film="Heat 4")
    assert server.channel.last_message.id == night.message.id
    assert "Your 4/5 is sealed" in Seen(ada.user.dm_channel.last_message)


async def test_a_message_deleted_under_its_button(server, simcord_env, caplog):
    reply = await server["Ada"]("rate", "Heat 4")
    simcord_env.inject_error("POST", CALLBACK, status=404, code=10008, message="Unknown Message")
    assert "Undone" in await server["Ada"].press(reply, "Undo")
    assert "Unknown Message" in caplog.text


async def test_a_deleted_night_card_loses_no_score(server, simcord_env, ratings, caplog):
    night = await server["Ada"]("night", "Heat")
    simcord_env.inject_error("PATCH", "/channels/*/messages/*", status=404, code=10008, times=None)
    assert "sealed" in await server["Bo"]("rate", "Heat 4")
    assert "night's card" in caplog.text
    again = await server["Ada"]("night", "Heat")
    assert again.message.id != night.message.id
    await server["Ada"].press(again, "Reveal")
    assert ratings() == {("Bo", "Heat"): 4}


async def test_a_lost_permission(server, simcord_env, caplog):
    simcord_env.inject_error(
        "POST", CALLBACK, status=403, code=50013, message="Missing Permissions"
    )
    reply = await server["Ada"]("rate", "Heat 4")
    assert reply.private
    assert "Ada gave it 4/5" in reply
    assert "Missing Permissions" in reply
    assert "Missing Permissions" in caplog.text


@pytest.mark.ticking
async def test_a_reveal_that_cannot_be_posted_goes_to_the_host(server, simcord_env, clock, ratings):
    await server["Bo"].press(await server["Ada"]("night", "Heat"), "4")
    simcord_env.inject_error(
        "POST", f"/channels/{server.channel.id}/messages", status=403, code=50013
    )
    clock.pass_days(2)
    await simcord_env.advance_time(16)
    assert "4.00/5" in Seen(server["Ada"].actor.user.dm_channel.last_message)
    assert ratings() == {("Bo", "Heat"): 4}


async def test_a_chart_that_fails_leaves_the_text(horror, monkeypatch, caplog):
    monkeypatch.setattr(Biases, "draw", lambda _: 1 / 0)
    assert "4.31/5" in await horror["Jed"]("biases")
    assert "division by zero" in caplog.text
    caplog.clear()


@pytest.mark.parametrize("status", [500, 503])
async def test_a_reveal_is_posted_once_discord_is_back(
    server, simcord_env, clock, run_jobs, status
):
    await server["Bo"].press(await server["Ada"]("night", "Heat"), "4")
    simcord_env.inject_error("POST", f"/channels/{server.channel.id}/messages", status=status)
    clock.pass_days(2)
    for posted in (0, 1, 1):
        await run_jobs()
        assert sum("4.00" in Seen(message) for message in server.channel.history()) == posted
        clock.now += 60


async def test_a_host_is_warned_of_a_channel_that_the_bot_cannot_see(server, simcord_env):
    channel = simcord_env.bot.get_channel(server.channel.id)
    await channel.set_permissions(channel.guild.me, view_channel=False)
    assert "cannot" in await server["Ada"]("night", "Heat")


async def test_a_score_for_a_night_that_was_cancelled_stays_private(server, ratings):
    night = await server["Ada"]("night", "Heat")
    form = await server["Bo"].press(night, "Exact score…")
    await server["Ada"].press(night, "Cancel")
    assert (await server["Bo"].fill_in(form, "1.5")).private
    assert not ratings()


async def test_a_private_answer_never_replaces_a_public_message(server):
    rated = await server["Ada"]("rate", "Heat 4")
    assert (await server["Bo"].press(rated, "Undo")).private
    assert "gave it" in server.current(rated)
