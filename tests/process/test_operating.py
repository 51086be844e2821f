"""What the operator sees: the first start, a wrong token, and the doctor."""

import os
import stat
import termios

import pytest

from core.store import backups
from tests.process import payloads
from tests.process.running import launched
from tests.process.standin import TOKEN

WRONG = "not-the-made-up-token"


@pytest.mark.parametrize(
    ("token", "start"), [(WRONG, "Discord does not accept"), ("", "There is no Discord token")]
)
async def test_a_wrong_or_missing_token_gets_one_sentence(discord, folder, token, start):
    async with launched(discord, folder, token=token) as bot:
        assert await bot.ended() == 1
    [sentence] = [line for line in bot.output.splitlines() if " INFO " not in line]
    assert sentence.startswith(start)
    assert "MATINEE_TOKEN" in sentence
    assert WRONG not in bot.output


async def test_the_first_start_leaves_a_bot_that_the_doctor_finds_healthy(discord, folder):
    async with launched(discord, folder, token="", terminal=True) as bot:
        await bot.shows(lambda: not termios.tcgetattr(bot.terminal)[3] & termios.ECHO)
        os.write(bot.terminal, f"{TOKEN}\n".encode())
        await bot.says("want the catalogue?")
        assert "discord.com/developers/applications" in bot.output
        assert f"oauth2/authorize?client_id={payloads.APPLICATION}" in bot.output
        os.write(bot.terminal, b"n\n")
        await bot.says("Fetch posters from Wikipedia?")
        os.write(bot.terminal, b"n\n")
        await bot.shows(lambda: backups.listed(folder))

        async with launched(discord, folder, "doctor", token="") as doctor:
            assert await doctor.ended() == 0
    assert [line[:2] for line in doctor.output.splitlines()] == ["ok"] * 6
    assert TOKEN not in bot.output + doctor.output
    assert folder.token.read_text() == TOKEN
    assert stat.S_IMODE(folder.token.stat().st_mode) == 0o600
    assert not folder.catalog.exists()


async def test_the_doctor_says_what_to_do(discord, folder):
    folder.create()
    for file in (folder.database, folder.catalog):
        file.write_bytes(b"not a database" * 100)
    async with launched(discord, folder, "doctor", token=WRONG) as doctor:
        assert await doctor.ended() == 1
    lines = [line[5:] for line in doctor.output.splitlines() if line.startswith("FIX")]
    advice = dict(line.split(": ", 1) for line in lines)
    assert "Reset it" in advice["Token"]
    assert "matinee restore" in advice["Database"]
    assert "matinee backup" in advice["Backups"]
    assert "matinee catalog update" in advice["Catalogue"]
    assert WRONG not in doctor.output
