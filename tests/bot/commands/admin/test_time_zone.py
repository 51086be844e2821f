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


async def test_a_night_that_is_open_takes_its_date_from_the_zone_set_on_its_card(server, clock):
    clock.now = HALF_PAST_EIGHT_IN_NEW_YORK
    card = await server.boss("night", "Heat")
    await server["Ada"].press(card, "4")
    form = await server.boss.press(server.current(card), "Set our time zone")
    await server.boss.fill_in(form, "New York")
    assert "Set our time zone" not in server.current(card).buttons
    assert "Night of 1 Jan 2027" in await server.boss.press(server.current(card), "Reveal")


async def test_only_the_first_zone_dates_past_nights_and_none_a_date_given_by_hand(
    server, clock, query
):
    clock.now, boss = HALF_PAST_EIGHT_IN_NEW_YORK, server.boss
    for film in ("Heat", "Up"):
        card = await boss("night", film)
        await boss.press(card, "4")
        reveal = await boss.press(card, "Reveal")
    await boss.fill_in(await boss.press(await boss.press(reveal, "Correct…"), "Date"), "24 Dec")
    dates = (
        "SELECT night.watched_on, viewing.watched_on FROM night JOIN viewing ON night = night.id"
    )
    before = query(dates)
    await boss.press(await boss("admin timezone", "Chicago"), "Undo")
    assert query(dates) == before
    for zone in ("New York", "Tokyo"):
        await boss("admin timezone", zone)
        assert query(dates) == [("2027-01-01",) * 2, ("2026-12-24",) * 2]
