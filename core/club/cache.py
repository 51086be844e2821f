"""Something derived from each server's ratings, kept within a budget of memory."""

import asyncio
from collections import OrderedDict
from typing import Generic, Protocol, TypeVar
from weakref import WeakValueDictionary

from core.club.workers import LARGE


class Weighed(Protocol):
    @property
    def size(self) -> int:
        """Of its server, as `Census.size` counts."""

    @property
    def weight(self) -> int:
        """Roughly, in bytes."""


T = TypeVar("T", bound=Weighed)


class Cache(Generic[T]):
    """Large servers have a budget of their own.

    They are asked most often and cost most to derive, yet a crowd of small ones, each asked once,
    would push them out.
    """

    def __init__(self, small: int, large: int) -> None:
        self._small, self._large = _Recent[T](small), _Recent[T](large)
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def turn(self, server: int) -> asyncio.Lock:
        """Held while deriving, so that those who ask together share the work."""
        return self._turns.setdefault(server, asyncio.Lock())

    def get(self, server: int) -> T | None:
        return self._small.get(server) or self._large.get(server)

    def keep(self, server: int, derived: T) -> T:
        self._let_go(server)
        (self._large if derived.size >= LARGE else self._small).add(server, derived)
        return derived

    async def drop(self, server: int) -> None:
        """With whatever is being derived just now."""
        async with self.turn(server):
            self._let_go(server)

    def _let_go(self, server: int) -> None:
        self._small.discard(server)
        self._large.discard(server)


class _Recent(Generic[T]):
    """Lets go of the servers that were used longest ago. The newest stays, whatever it weighs."""

    def __init__(self, budget: int) -> None:
        self._kept: OrderedDict[int, T] = OrderedDict()
        self._room = budget

    def get(self, server: int) -> T | None:
        if server in self._kept:
            self._kept.move_to_end(server)
        return self._kept.get(server)

    def add(self, server: int, derived: T) -> None:
        self._room -= derived.weight
        while self._room < 0 and self._kept:
            self.discard(next(iter(self._kept)))
        self._kept[server] = derived

    def discard(self, server: int) -> None:
        if server in self._kept:
            self._room += self._kept.pop(server).weight
