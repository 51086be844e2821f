"""Logging in, syncing commands, sharding and reconnecting."""

import time

from bot import commands
from tests.process import payloads
from tests.process.running import connected, launched
from tests.process.standin import TOKEN, Discord, server_id

CLUB = server_id(1)


async def test_it_syncs_its_commands_once_and_keeps_a_rating_over_a_restart(
    discord, folder, ratings
):
    async with connected(discord, folder) as bot:
        rated = await discord.slash(CLUB, 7, "rate", film="Sinners 5")
        assert "Member 7 gave it 5/5" in rated.text
        assert f"client_id={payloads.APPLICATION}" in bot.output
        assert TOKEN not in bot.output
    [synced] = discord.syncs
    assert {c["name"] for c in synced} == {c.name.split()[0] for c in commands.typed()}
    assert ratings() == {("Member 7", "Sinners"): 5}

    async with connected(discord, folder) as bot:
        completed = await discord.autocomplete(CLUB, 7, "predict", "film", "sin")
        assert completed.answer["choices"][0]["name"] == "Sinners"
        assert len((await discord.slash(CLUB, 7, "ratings")).files) == 1
        assert "Undone" in (await discord.press(rated, "Undo")).text
        assert not bot.complaints()
    assert discord.syncs == [synced]
    assert not ratings()


async def test_each_shard_answers_and_comes_back_from_a_dropped_connection(folder):
    async with Discord(servers=3, shards=3) as discord, connected(discord, folder) as bot:
        assert discord.handshakes == [("identify", 0), ("identify", 1), ("identify", 2)]
        for server in discord.servers:
            assert "gave it" in (await discord.slash(server, 7, "rate", film="Alien 4")).text

        await discord.drop(1, resumable=True)
        missed = await discord.slash(CLUB, 7, "rate", film="Alien 3/5")
        assert "replaces 4/5" in missed.text
        assert discord.handshakes[3:] == [("resume", 1)]

        await discord.drop(1, resumable=False)
        await bot.shows(lambda: discord.handshakes[4:] == [("identify", 1)])
        assert "replaces 3/5" in (await discord.slash(CLUB, 7, "rate", film="Alien 2/5")).text


async def test_an_outage_is_no_removal(folder, query):
    async with Discord(servers=2) as discord, connected(discord, folder) as bot:
        unavailable, removed = discord.servers
        for server in discord.servers:
            await discord.slash(server, 7, "rate", film="Alien 4")
        await bot.says("on 2 servers")
        discord.dispatch(unavailable, "GUILD_DELETE", {"id": unavailable, "unavailable": True})
        discord.dispatch(removed, "GUILD_DELETE", {"id": removed})
        await bot.says(f"Removed from server {removed}")
        await bot.shows(lambda: query("SELECT id FROM server WHERE left_at") == [(removed,)])
        assert f"Removed from server {unavailable}" not in bot.output
        assert query("SELECT count(*) FROM viewing") == [(2,)]

        discord.dispatch(removed, "GUILD_CREATE", payloads.guild(removed) | {"unavailable": None})
        await bot.shows(lambda: not query("SELECT id FROM server WHERE left_at"))


async def test_a_bot_that_keeps_restarting_waits_and_can_be_stopped_meanwhile(discord, folder):
    folder.create()
    folder.logins.write_text(f"{int(time.time())}\n" * 10)
    async with launched(discord, folder) as bot:
        await bot.says("Waiting 180 seconds")
        assert await bot.stop() == 0
    assert not discord.handshakes
