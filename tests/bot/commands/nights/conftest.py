from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from core.club import jobs
from tests.harness import Seen


class Week:
    """A club in London on Friday 1 January, whose clock runs with the bot awake or asleep."""

    def __init__(self, server, clock, env):
        self._server, self._clock, self._env = server, clock, env
        self._read = set()

    @staticmethod
    def at(time):
        """`"01-08 20:00"` as a moment."""
        zone = ZoneInfo("Europe/London")
        return int(datetime.fromisoformat(f"2027-{time}").replace(tzinfo=zone).timestamp())

    async def plan(self, **options):
        """Ada plans a night for the 8th."""
        return await self._server["Ada"]("plan", "8 January 8pm", **options)

    async def sign_up(self, card, *names):
        for name in names:
            await self._server[name].press(card, "In")

    async def run_until(self, time):
        """Gives what the bot posts on the way."""
        self.posts()
        clubs, end = self._env.bot.clubs, self.at(time)
        while (due_at := await jobs.next_due_at(clubs)) is not None and due_at <= end:
            self._clock.now = max(self._clock.now, due_at)
            await self._env.bot.scheduler.run_due()
        self._clock.now = end
        return self.posts()

    async def sleep_until(self, time):
        """Gives what the bot posts on waking."""
        self._clock.now = self.at(time)
        return await self.run_until(time)

    def posts(self):
        """What the bot has posted unasked since this was last called."""
        fresh = [m for m in self._server.channel.history() if m.id not in self._read]
        self._read |= {message.id for message in fresh}
        return [Seen(m) for m in fresh if not (m.interaction_metadata or m.webhook_id)]


@pytest.fixture
async def week(server, clubs, clock, simcord_env):
    await server.boss("admin timezone", "London")
    # Chores that a moved clock would call for are of no interest here, and take time.
    async with clubs.writer() as sql:
        await sql.run("DELETE FROM job WHERE server IS NULL")
    return Week(server, clock, simcord_env)
