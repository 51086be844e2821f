"""Declaring a job: a function that the scheduler runs when its row in the `job` table is due."""

from collections.abc import Awaitable, Callable, Collection
from typing import NamedTuple, Protocol

from bot.cards.card import Card
from core.club import Club, Clubs
from core.domain.plans import Event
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

    async def list_event(self, club: Club, event: Event, listed_as: int | None) -> int:
        """Add it to the server's scheduled events, or update the one that it has. Gives its id."""

    async def remove_event(self, club: Club, listed_as: int) -> None: ...

    async def has_left(self, club: Club, account: int) -> bool:
        """True only if it is certain that they are not on the server."""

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
