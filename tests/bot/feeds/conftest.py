import pytest

from core.catalog import Catalog
from core.domain.clock import HOUR, MINUTE
from core.services.outside import Outside
from tests.harness import Seen
from tests.letterboxd import serving


@pytest.fixture
async def letterboxd(clubs, clock, add_catalog, monkeypatch):
    add_catalog()
    monkeypatch.setattr(Catalog, "needs_refresh", lambda *_: False)  # these tests skip weeks
    async with serving(clock) as stand_in:
        clubs.outside = Outside(letterboxd=stand_in.site, contact="me@example.org")
        yield stand_in


@pytest.fixture
async def news(server):
    """Gives all that has been posted in the channel that a manager chose."""
    channel = server.guild.create_text_channel("diary")
    await server.boss("admin channel", channel=channel)
    return lambda: [Seen(message) for message in channel.history()]


@pytest.fixture
def follow(server, letterboxd):
    async def confirmed(name):
        letterboxd.diaries.setdefault(name.lower(), [])
        return await server[name].press(await server[name]("letterboxd", name), "Yes, follow it")

    return confirmed


@pytest.fixture
async def ada(server, follow):
    """She is followed, and has logged nothing yet."""
    await follow("Ada")
    return server["Ada"]


@pytest.fixture
def poll(clock, run_jobs):
    """Wait until every healthy feed has been polled, and its news posted."""

    async def wait():
        for seconds in (HOUR, 3 * MINUTE):
            clock.now += seconds
            await run_jobs()

    return wait


@pytest.fixture
def viewings(query):
    """As (title, score, source, review), with each film's rating last."""
    return lambda: query(
        """SELECT title, score, source, review FROM viewing JOIN film ON film.id = film
        ORDER BY title, given_at, revision, viewing.id"""
    )
