"""Work that must not hold up the event loop, or the reply."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

log = logging.getLogger(__name__)
T = TypeVar("T")

LARGE = 5_000  # as `Census.size` counts


class Workers:
    """Large jobs have a lane of their own, so that small servers never queue behind them.

    Each lane is one thread: more would only fight over the interpreter's lock.
    """

    def __init__(self) -> None:
        self._lanes = ThreadPoolExecutor(1, "small"), ThreadPoolExecutor(1, "large")
        self._tasks: set[asyncio.Task[Any]] = set()

    async def run(self, job: Callable[[], T], size: int, brief: bool = False) -> T:
        """A `brief` job takes a few milliseconds on a small server, and is then done on the spot.

        In a thread it would take several times as long, waiting for the interpreter's lock after
        each of its many short calls to numpy.
        """
        if brief and size < LARGE:
            await asyncio.sleep(0)  # or a command's jobs would add up to one long stall
            return job()
        return await asyncio.get_running_loop().run_in_executor(self._lanes[size >= LARGE], job)

    def start(self, job: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        """Run in the background. `close` waits for it, and a failure is logged."""
        task = asyncio.create_task(job)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    async def idle(self) -> None:
        while self._tasks:
            await asyncio.wait(self._tasks)

    async def close(self) -> None:
        await self.idle()
        for lane in self._lanes:
            lane.shutdown()

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("A background job failed: %s", error, exc_info=error)
