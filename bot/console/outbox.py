"""What the bot posts unasked, in the terminal."""

from collections.abc import Awaitable, Callable
from datetime import datetime

from bot.cards.card import Card
from bot.cards.layout import turn_to
from bot.console.screen import Screen
from bot.framework.job import Unreachable
from core.club import Club
from core.domain.plans import Event
from core.domain.records import Job, Place


class Outbox:
    """`bot.framework.job.Chat`, for the console."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen

    async def post(self, club: Club, channel: int, card: Card, job: Job) -> int:
        self._show(club, "Matinee posts", card)
        return job.id

    async def edit(self, club: Club, place: Place, draw: Callable[[], Awaitable[Card]]) -> None:
        """What has scrolled past cannot be redrawn."""

    async def tell(self, club: Club, account: int, card: Card) -> None:
        self._show(club, "Matinee writes privately", card)

    async def list_event(self, club: Club, event: Event, listed_as: int | None) -> int:
        raise Unreachable("A terminal has no scheduled events.")

    async def remove_event(self, club: Club, listed_as: int) -> None:
        """None was ever listed."""

    async def has_left(self, club: Club, account: int) -> bool:
        return False

    def presence(self) -> None:
        """The demo is in no server."""

    def _show(self, club: Club, what: str, card: Card) -> None:
        now = datetime.fromtimestamp(club.now(), club.zone)
        self._screen.zone = club.zone
        self._screen.say(f"{now:%a %d %b, %H:%M} · {what}:")
        self._screen.show(turn_to(card, 0))
