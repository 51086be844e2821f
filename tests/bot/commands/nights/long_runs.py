"""The commands and the scheduler without Discord, through which a year would take minutes."""

from itertools import count
from typing import NamedTuple

from bot.cards.card import Card
from bot.framework.command import Caller, call
from bot.framework.dispatch import dispatch
from bot.jobs.scheduler import Scheduler
from core.catalog import Catalog
from core.club import Clubs, jobs

NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Io"]
MEMBERS = {
    name: Caller(account, name, manager=name == "Ada", channel=7, can_create_events=True)
    for account, name in enumerate(NAMES, 1)
}


class Post(NamedTuple):
    night: int
    topic: str
    card: Card


class Channel:
    """Stands in for Discord, and keeps what the bot posts and the events that it lists."""

    def __init__(self):
        self.posts, self.events, self._ids = [], {}, count(1)

    async def post(self, club, channel, card, job):
        self.posts.append(Post(job.night, job.detail.partition(" ")[0] or "reveal", card))
        return next(self._ids)

    async def edit(self, club, place, draw):
        pass

    async def list_event(self, club, event, listed_as):
        id = listed_as or next(self._ids)
        self.events[id] = event
        return id

    async def remove_event(self, club, listed_as):
        del self.events[listed_as]

    async def has_left(self, club, account):
        return False


class Bot:
    def __init__(self, folder, clock, running):
        self._folder, self._clock, self._running = folder, clock, running
        self.channel = Channel()

    async def restart(self):
        await self._running.aclose()
        clubs = Clubs(self._folder, Catalog(None), self._clock)
        self._clubs = await self._running.enter_async_context(clubs)
        self._scheduler = Scheduler(clubs, self.channel)

    async def attempt(self, name, command, /, **options):
        return await dispatch(self._clubs, 1, MEMBERS[name], call(command, **options))

    async def ask(self, name, command, /, **options):
        card = await self.attempt(name, command, **options)
        assert not card.mistake, card
        return card

    async def run_until(self, moment):
        while (due_at := await jobs.next_due_at(self._clubs)) is not None and due_at <= moment:
            self._clock.now = max(self._clock.now, due_at)
            await self._scheduler.run_due()
        self._clock.now = moment

    def posted(self, night):
        return [post for post in self.channel.posts if post.night == night]
