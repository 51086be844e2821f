"""The pictures that are waiting to be fetched.

They are kept in memory only: after a restart, the next card that lacks one asks for it again.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from cachetools import TTLCache

from core.domain.clock import HOUR

_MOST_SHOWN, _MOST_AHEAD, _MOST_REMEMBERED = 200, 2000, 5000
_LEAVE_ALONE = 6 * HOUR  # after a failure, or after fetching an avatar that has not changed


class Wearer(NamedTuple):
    server: int
    account: int


class Wishes:
    def __init__(self, clock: Callable[[], float]) -> None:
        self.planned: dict[int, int] = {}  # each server's revision when its films were listed
        self._shown: dict[int, None] = {}  # IMDb ids, the most urgent last
        self._ahead: dict[int, None] = {}  # the most urgent first
        self._is_news = False
        self._failed = TTLCache[int, bool](_MOST_REMEMBERED, _LEAVE_ALONE, clock)
        self._avatars: dict[Wearer, str] = {}
        self._worn = TTLCache[Wearer, str | None](_MOST_REMEMBERED, _LEAVE_ALONE, clock)

    def shown_bare(self, imdb_id: int) -> None:
        """A card has gone out without this film's poster."""
        if imdb_id in self._failed or imdb_id in self._shown:
            return
        self._shown[imdb_id], self._is_news = None, True
        if len(self._shown) > _MOST_SHOWN:
            del self._shown[next(iter(self._shown))]

    def take_news(self) -> bool:
        """Whether any card has gone out bare since this was last asked."""
        news, self._is_news = self._is_news, False
        return news

    @property
    def has_room_ahead(self) -> bool:
        return len(self._ahead) < _MOST_AHEAD

    @property
    def has_films(self) -> bool:
        return bool(self._shown or self._ahead)

    def look_ahead(self, imdb_ids: Iterable[int]) -> None:
        self._ahead |= dict.fromkeys(id for id in imdb_ids if id not in self._failed)

    def next_film(self) -> int | None:
        if self._shown:
            return self._shown.popitem()[0]
        if imdb_id := next(iter(self._ahead), None):
            del self._ahead[imdb_id]
        return imdb_id

    def failed(self, imdb_id: int) -> None:
        """So that one film which always fails holds up no other."""
        self._failed[imdb_id] = True
        self.planned.clear()

    def knows_avatar(self, wearer: Wearer, address: str | None) -> bool:
        return self._worn.get(wearer, "") == address

    def wears(self, wearer: Wearer, address: str | None) -> None:
        self.forget(wearer)
        self._worn[wearer] = address
        if address:
            self._avatars[wearer] = address

    def next_avatar(self) -> tuple[Wearer, str] | None:
        return self._avatars.popitem() if self._avatars else None

    def forget(self, wearer: Wearer) -> None:
        self._worn.pop(wearer, None)
        self._avatars.pop(wearer, None)
