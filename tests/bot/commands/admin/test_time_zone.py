"""The club's own days."""

import pytest

from tests.harness import NEW_YEAR

HALF_PAST_EIGHT_IN_NEW_YORK = NEW_YEAR + 13.5 * 3600  # 01:30 on the 2nd, in UTC


@pytest.mark.parametrize("typed", ["America/New_York", "new york", "America/New York", "EST"])
async def test_a_night_is_dated_in_the_clubs_zone(server, clock, typed):
    clock.now = HALF_PAST_EIGHT_IN_NEW_YORK
    assert "20:30 on Friday" in await server.boss("admin timezone", typed)
    card = await server.boss("night", "Heat")
    await server["Ada"]("rate", "Heat 4")
    clock.pass_days(0.9)
    assert "Night of 1 Jan 2027" in await server.boss.press(card, "Reveal")


async def test_zones_are_suggested_and_a_slip_is_asked_about(server, query):
    assert next(iter(await server.boss.suggestions("admin timezone", "zone", "lis"))) == (
        "Europe/Lisbon"
    )
    question = await server.boss("admin timezone", "Lisbn")
    await server.boss.press(await server.boss.press(question, "Europe/Lisbon"), "Undo")
    assert "no time zone" in await server.boss("admin timezone", "../../etc/passwd")
    assert query("SELECT time_zone FROM server") == [(None,)]
