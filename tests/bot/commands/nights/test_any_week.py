"""Whatever members press and however the bot sleeps, a series carries on."""

import random
from collections import Counter
from contextlib import AsyncExitStack

import pytest

from core.domain.clock import DAY, HOUR, MINUTE
from tests.bot.commands.nights.long_runs import NAMES, Bot

STEPS = 150


def any_command(chance, night, change):
    film, other = f"Film {chance.randrange(5)} (as typed)", chance.choice(NAMES[:4])
    of_the_night = [
        *[("reply", {"reply": reply}) for reply in ("in", "in", "in", "maybe", "out")],
        *[("score night", {"rating": "4"})] * 3,
        ("suggest film", {"film": film}),
        ("pick film", {"film": film}),
        ("name picker", {"picker": other}),
        ("choose by", {"way": chance.choice(["turns", "vote", "draw"]), "always": True}),
        ("move night", {"when": f"in {chance.randint(1, 200)} hours"}),
        ("cancel night", {"confirmed": True}),
        *[(name, {}) for name in ("settle film", "start early", "reveal", "manage", "shortlist")],
    ]
    return chance.choice(
        [
            *[(name, {"night": night, **options}) for name, options in of_the_night],
            *[(name, {}) for name in ("join turns", "leave turns", "pass turn", "turns", "nights")],
            ("watchlist add", {"film": film}),
            ("night", {"film": film}),
            ("undo", {"change": change}),
            ("forget", {"confirmed": True}),
            ("admin delete-member", {"member": other, "confirmed": True}),
            ("admin delete-film", {"film": film, "confirmed": True}),
            ("admin merge-films", {"film": film, "into": "Film 0", "confirmed": True}),
        ]
    )


@pytest.mark.parametrize("seed", range(2))
async def test_a_series_never_stalls(seed, folder, clock, query, caplog):
    chance, done = random.Random(seed), Counter()
    async with AsyncExitStack() as running:
        bot = Bot(folder, clock, running)
        await bot.restart()
        await bot.ask("Ada", "admin timezone", zone="London")
        await bot.ask("Ada", "plan", when="sunday 8pm", repeat="weekly")
        for _ in range(STEPS):
            [(night,)] = query("SELECT max(night) FROM plan")
            [(change,)] = query("SELECT max(id) FROM change")
            command, options = any_command(chance, night, change)
            card = await bot.attempt(chance.choice(["Ada", *NAMES[:4]]), command, **options)
            done[command] += not card.mistake
            clock.now += chance.choice([0] * 30 + [DAY, 9 * DAY])
            await bot.run_until(clock.now + chance.choice([0, 0, HOUR, DAY]))
            await bot.run_until(clock.now + MINUTE)
            if query("SELECT 1 FROM series WHERE unattended = 3"):
                await bot.ask("Ada", "resume series", series=1)
                await bot.run_until(clock.now)

            under_way = query("SELECT id FROM night WHERE state IN ('planned', 'open')")
            assert set(under_way) == set(query("SELECT night FROM job WHERE night"))
            assert set(under_way) & set(query("SELECT night FROM plan WHERE series"))
    assert not caplog.records
    assert len(+done) > 12, "most commands succeeded at least once"
