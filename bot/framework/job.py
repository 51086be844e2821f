"""Declaring a job: a function that the scheduler runs when its row in the `job` table is due."""

from collections.abc import Awaitable, Callable, Collection
from typing import NamedTuple, Protocol

from bot.cards.card import Card
from core.club import Club, Clubs
from core.domain.records import Job, Place


class Unreachable(Exception):
    """The channel, message or person is gone, or closed to the bot. Trying again will not help."""


class Presence(NamedTuple):
    application: int
    servers: Collection[int]


class Chat(Protocol):
    """Discord or the terminal, outside any interaction. Other errors than `Unreachable` pass."""

    async def post(self, club: Club, channel: int, card: Card, job: Job) -> int:
        """Post a card and give its message's id. A job that is tried again soon posts once."""

    async def edit(self, club: Club, place: Place, draw: Callable[[], Awaitable[Card]]) -> None:
        """The card is drawn once no other edit is under way, so the last edit is the newest."""

    async def tell(self, club: Club, account: int, card: Card) -> None:
        """In a direct message, where buttons do not work."""

    def presence(self) -> Presence | None:
        """None unless the list of servers is known to be whole."""


# It gives the time at which to run again, or None when it is done. If it raises, it is retried.
JobHandler = Callable[[Club, Job, Chat], Awaitable[float | None]]
ChoreHandler = Callable[[Clubs, Chat], Awaitable[None]]


class Chore(NamedTuple):
    run: ChoreHandler
    every: float  # seconds


JOBS: dict[str, JobHandler] = {}
CHORES: dict[str, Chore] = {}


def job(kind: str) -> Callable[[JobHandler], JobHandler]:
    """Register the work for a kind of job that an action schedules on one server."""

    def register(run: JobHandler) -> JobHandler:
        JOBS[kind] = run
        return run

    return register


def chore(kind: str, *, every: float) -> Callable[[ChoreHandler], ChoreHandler]:
    """Register work for the whole bot, which runs at the start and then regularly."""

    def register(run: ChoreHandler) -> ChoreHandler:
        CHORES[kind] = Chore(run, every)
        return run

    return register
