"""A server is deleted only when its own bot was removed, and nobody has used it since."""

import pytest

from bot.framework.command import call
from bot.framework.dispatch import dispatch
from core.club import presence
from tests.core.store.front import ADA

OURS, ANOTHER = 100, 200  # applications


@pytest.fixture
async def servers(clubs, query):
    for server in (1, 2, 3):
        await dispatch(clubs, server, ADA, call("rate", film="Heat 4"))
    return lambda: [server for (server,) in query("SELECT server FROM viewing ORDER BY 1")]


@pytest.fixture
def live(clubs, clock):
    async def through(days, application, present):
        for _ in range(days):
            await presence.review(clubs, application, present)
            clock.pass_days(1)

    return through


async def test_a_server_that_the_bot_left_is_kept_for_thirty_days(servers, live, caplog, query):
    await live(1, OURS, [1, 2, 3])
    await live(30, OURS, [1])
    assert servers() == [1, 2, 3]
    await live(2, OURS, [1, 2])
    assert servers() == [1, 2]
    assert query("SELECT DISTINCT server FROM member UNION SELECT server FROM film") == [(1,), (2,)]
    assert "Removed from server 3" in caplog.text
    assert "Deleted server 3" in caplog.text


async def test_a_server_with_the_commands_and_no_bot_stays(servers, live):
    await live(40, OURS, [1])
    assert servers() == [1, 2, 3]


async def test_another_applications_absence_counts_for_nothing(servers, live):
    await live(1, OURS, [1, 2, 3])
    await live(40, ANOTHER, [])
    assert servers() == [1, 2, 3]


async def test_use_counts_as_presence(clubs, servers, live):
    await live(1, OURS, [1, 2, 3])
    await live(5, OURS, [1])
    await dispatch(clubs, 2, ADA, call("help"))
    await live(70, OURS, [1])
    assert servers() == [1, 2]
