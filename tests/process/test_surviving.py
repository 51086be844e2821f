"""Nothing that was confirmed is lost, however the process is treated."""

import asyncio
import resource
import sqlite3
from contextlib import closing

import pytest

from tests.process.kills import Kills, Raters
from tests.process.running import connected, launched
from tests.process.standin import server_id

CLUB = server_id(1)


async def test_a_second_bot_is_refused_and_sigterm_finishes_the_writes(discord, folder):
    raters = Raters(discord)
    async with connected(discord, folder, unlimited=True) as bot:
        async with launched(discord, folder) as second:
            assert await second.ended() == 1
        assert second.output.startswith("Matinee is already running")

        with raters.rating():
            await bot.shows(lambda: len(raters.confirmed()) >= 20)
            assert await bot.stop() == 0
    with closing(sqlite3.connect(folder.database)) as connection:
        assert raters.stored(connection) == raters.confirmed()


async def test_a_rush_is_answered_in_full(discord, folder, ratings):
    [server] = discord.servers
    async with connected(discord, folder) as bot:
        rush = [
            discord.slash(server, account, command, film=film)
            for account in range(1, 61)
            for command, film in (("rate", "Heat 4"), ("predict", "Alien"))
        ]
        await asyncio.gather(*rush)
        assert not bot.complaints()
    assert all("gave it 4/5" in exchange.text for exchange in rush[::2])
    assert all(exchange.text.startswith("Alien") for exchange in rush[1::2])
    assert list(ratings().values()) == [4] * 60


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
async def test_a_full_disk_gets_a_true_answer_and_the_bot_goes_on(discord, folder, ratings):
    async with connected(discord, folder) as bot:
        await discord.slash(CLUB, 7, "rate", film="Alien 4")
        room = resource.prlimit(bot.child.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(bot.child.pid, resource.RLIMIT_FSIZE, (0, room[1]))

        refused = await discord.slash(CLUB, 7, "rate", film="Sinners 5")
        assert "disk is full" in refused.text
        assert "Nothing was saved" in refused.text
        await bot.says("disk is full")
        assert "Member 7" in (await discord.slash(CLUB, 7, "film", film="Alien")).text

        resource.prlimit(bot.child.pid, resource.RLIMIT_FSIZE, room)
        assert "gave it" in (await discord.slash(CLUB, 7, "rate", film="Heat 3")).text
    assert ratings() == {("Member 7", "Alien"): 4, ("Member 7", "Heat"): 3}


async def test_sigkill_loses_nothing_and_leaves_nothing_half_done(discord, tmp_path):
    kills = Kills(discord, tmp_path)
    async for _ in kills.run(5):
        assert not kills.faults
    assert kills.landed.total() == 5
    assert kills.raters.confirmed()
