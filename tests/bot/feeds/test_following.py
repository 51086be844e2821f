"""/letterboxd, and what becomes of polls that fail."""

import asyncio
from itertools import pairwise

import pytest

from core.club import forgetting
from core.domain.clock import DAY, HOUR, MINUTE
from core.services import letterboxd as service
from core.services.outside import NOTHING
from tests.harness import Seen
from tests.letterboxd import feed_of


async def test_nothing_is_kept_until_the_latest_entries_are_confirmed(
    server, letterboxd, query, ratings
):
    letterboxd.log("ada", "Heat", 1995, 4.5)
    letterboxd.log("ada", "Alien", 1979)
    asked = await server["Ada"]("letterboxd", "Ada")
    assert asked.private
    assert "Ada Quill · ada Alien (1979) Not rated · 1 Jan 2027 Heat (1995) ★★★★½" in asked
    assert not query("SELECT * FROM member") + query("SELECT * FROM film")

    done = await server["Ada"].press(asked, "Yes, follow it")
    assert "I took in 2 films." in done
    assert ratings() == {("Ada", "Heat"): 4.5}
    assert "Last read" in await server["Ada"]("letterboxd")


async def test_a_newcomer_can_give_the_name_in_a_form(server, letterboxd):
    letterboxd.log("ada", "Heat", 1995, 4)
    ada = server["Ada"]
    form = await ada.press(await ada("letterboxd"), "Enter my user name")
    assert "Is this your diary?" in await ada.fill_in(form, "ada")


async def test_only_a_checked_name_goes_into_the_address(server, letterboxd):
    letterboxd.log("ada_q", "Heat", 1995, 4)
    for typed in ("@Ada_Q", "<https://letterboxd.com/ada_q/>", "www.letterboxd.com/ada_q/films/?a"):
        assert "Heat" in await server["Ada"]("letterboxd", typed)
    for typed in ("Ada Quill", "ada/films", "..", "ada?x=1", "letterboxd.com/film/heat/", "é" * 5):
        assert "not a Letterboxd user name" in await server["Ada"]("letterboxd", typed)
    assert [request.path_qs for request in letterboxd.requests] == ["/ada_q/rss/"] * 3
    assert letterboxd.requests[0].headers["User-Agent"].endswith("(me@example.org)")
    assert "no user called nobody" in await server["Ada"]("letterboxd", "nobody")


async def test_by_default_nothing_is_fetched(server):
    assert "switched off" in await server["Ada"]("letterboxd", "ada")


async def test_switching_it_off_rests_the_feeds_and_on_again_catches_up(
    ada, letterboxd, clubs, poll, ratings
):
    on, clubs.outside = clubs.outside, NOTHING
    letterboxd.log("ada", "Heat", 1995, 4)
    letterboxd.requests.clear()
    await poll()
    assert "switched Letterboxd off" in await ada("letterboxd")
    assert not letterboxd.requests
    clubs.outside = on
    await poll()
    assert ratings() == {("Ada", "Heat"): 4}


async def test_stopping_keeps_the_films_and_can_be_undone(ada, letterboxd, poll, ratings):
    letterboxd.log("ada", "Heat", 1995, 4)
    await poll()
    stopped = await ada.press(await ada("letterboxd"), "Stop following")
    letterboxd.log("ada", "Alien", 1979, 5)
    await poll()
    assert ratings() == {("Ada", "Heat"): 4}
    await ada.press(stopped, "Undo")
    await poll()
    assert ratings() == {("Ada", "Heat"): 4, ("Ada", "Alien"): 5}


async def test_undo_takes_back_the_wrong_diary_whole(server, letterboxd, follow, poll, viewings):
    letterboxd.log("ada", "Heat", 1995, 4)
    followed = await follow("Ada")
    await poll()
    await server["Ada"].press(followed, "Undo")
    letterboxd.requests.clear()
    await poll()
    assert not viewings()
    assert not letterboxd.requests
    assert "I took in 1 film." in await follow("Ada")


async def test_a_member_who_is_deleted_and_brought_back_is_followed_again(
    server, ada, letterboxd, poll, ratings
):
    asked = await server.boss("admin delete-member", "Ada")
    deleted = await server.boss.press(asked, next(iter(asked.buttons)))
    letterboxd.log("ada", "Heat", 1995, 4)
    await poll()
    assert not ratings()
    await server.boss.press(deleted, "Undo")
    await poll()
    assert ratings() == {("Ada", "Heat"): 4}


@pytest.mark.parametrize("when", ["between polls", "during a poll", "during a failing poll"])
async def test_forget_leaves_nothing(server, ada, letterboxd, clubs, news, poll, query, when):
    async def forget():
        await forgetting.forget(await clubs.club(server.guild.id), ada.actor.id)
        if when == "during a failing poll":
            letterboxd.diaries.clear()

    letterboxd.log("ada", "Heat", 1995, 4)
    await poll()
    letterboxd.log("ada", "Alien", 1979, 5)
    if when == "between polls":
        await forget()
    else:
        letterboxd.trouble = forget
    await poll()
    letterboxd.requests.clear()
    await poll()
    for table in ("member", "film", "viewing", "feed", "feed_entry", "feed_health"):
        assert not query(f"SELECT * FROM {table}")
    assert not letterboxd.requests
    assert len(news()) == 1


async def test_forget_during_the_first_reading_is_final(server, letterboxd, clubs, query):
    ada = server["Ada"]
    await ada("rate", "Alien 4")
    letterboxd.log("ada", "Heat", 1995, 4)
    asked, club = await ada("letterboxd", "ada"), await clubs.club(server.guild.id)
    letterboxd.trouble = lambda: forgetting.forget(club, ada.actor.id)
    assert "I follow nothing" in await ada.press(asked, "Yes, follow it")
    assert not query("SELECT * FROM member")


async def test_a_poll_with_nothing_new_keeps_the_model(server, ada, letterboxd, clubs, poll):
    for title, year in (("Heat", 1995), ("Alien", 1979), ("Sinners", 2025)):
        letterboxd.log("ada", title, year, 4)
    await server.boss("night", "Sinners")
    await poll()
    await ada("unrate", "Alien")
    model = await (await clubs.club(server.guild.id)).model()
    await poll()
    letterboxd.fail_with(500)
    await poll()
    assert await (await clubs.club(server.guild.id)).model() is model


@pytest.mark.parametrize(
    ("status", "text"),
    [
        (500, ""),
        (404, ""),
        (429, ""),
        (200, "<html>Back soon</html>"),
        (200, feed_of([]).decode()[:-20]),
        (200, " " * 3_000_000),
        (None, ""),
    ],
    ids=["outage", "404", "429", "a page", "cut short", "too large", "too slow"],
)
async def test_a_failure_loses_nothing_and_troubles_nobody(
    ada, letterboxd, news, poll, ratings, caplog, monkeypatch, status, text
):
    letterboxd.log("ada", "Heat", 1995, 4)
    with monkeypatch.context() as patch:
        if status:
            letterboxd.fail_with(status, text)
        else:
            patch.setattr(service, "SECONDS", 0.02)
            letterboxd.trouble = lambda: asyncio.sleep(0.2)
        await poll()
    assert "I keep trying" in await ada("letterboxd")
    assert not news()
    assert not [
        record
        for record in caplog.records
        if record.name.startswith(("bot", "core")) and record.levelname != "INFO"
    ]
    letterboxd.trouble = None
    await poll()
    await poll()
    assert ratings() == {("Ada", "Heat"): 4}
    assert len(news()) == 1
    assert "I keep trying" not in await ada("letterboxd")


async def test_polls_come_every_30_to_60_minutes_and_back_off(
    ada, letterboxd, clock, run_jobs, query
):
    async def gaps(number):
        times = [clock.now]
        for _ in range(number + 1):
            [[clock.now]] = query("SELECT due_at FROM job WHERE kind = 'poll feed'")
            times.append(clock.now)
            await run_jobs()
        return [later - earlier for earlier, later in pairwise(times[1:])]

    healthy = await gaps(5)
    assert all(30 * MINUTE <= gap <= HOUR for gap in healthy)
    assert len(set(healthy)) == 5
    letterboxd.fail_with(500)
    for gap, hours in zip(await gaps(5), [1, 2, 4, 8, 8], strict=True):
        assert hours / 2 <= gap / HOUR <= hours


async def test_retry_after_rests_every_feed(server, ada, follow, letterboxd, poll, ratings):
    await follow("Bo")
    letterboxd.log("bo", "Heat", 1995, 4)
    letterboxd.requests.clear()
    letterboxd.fail_with(429, **{"Retry-After": str(3 * HOUR)})
    await poll()
    letterboxd.trouble = None
    await poll()
    await poll()
    assert "asked me to wait" in await server["Cy"]("letterboxd", "ada")
    assert len(letterboxd.requests) == 1
    await poll()
    await poll()
    assert ratings() == {("Bo", "Heat"): 4}


async def test_a_feed_dead_for_a_week_is_told_to_its_owner_once(ada, letterboxd, clock, run_jobs):
    async def told_after(days):
        for _ in range(days * 3):
            clock.now += DAY / 3
            await run_jobs()
        return [Seen(message) for message in ada.actor.user.dm_channel.history()]

    del letterboxd.diaries["ada"]
    assert not await told_after(7)
    [told] = await told_after(9)
    assert "no user called ada" in told


async def test_a_bot_that_slept_for_a_week_calls_no_feed_dead(ada, letterboxd, clock, poll):
    letterboxd.fail_with(503)
    await poll()
    clock.pass_days(8)
    await poll()
    assert not ada.actor.user.dm_channel.history()
