"""The one loop that runs what is due. A job stays in its table until it has succeeded."""

import asyncio
from collections import defaultdict
from contextlib import suppress

from bot.framework.dispatch import explain
from bot.framework.job import CHORES, JOBS, Chat
from core.club import Clubs, jobs
from core.domain.clock import HOUR
from core.domain.errors import Fault
from core.domain.records import Job

_TICK = 15  # seconds. Sleeping until the next job would miss the time that a laptop sleeps.
_FIRST_RETRY, _LONGEST_RETRY = 15, HOUR
_AFTER_A_FAULT = 60


class Scheduler:
    """Jobs of one kind run in turn, and the kinds side by side: a slow feed holds up no reveal."""

    def __init__(self, clubs: Clubs, chat: Chat) -> None:
        self._clubs, self._chat = clubs, chat
        self._running: dict[str, asyncio.Task[None]] = {}
        self._looking: asyncio.Task[None] | None = None
        self._ticking: asyncio.Task[None] | None = None
        self._look_again = False

    def start(self) -> None:
        """From now on, look for due jobs after every commit, and regularly."""
        self._ticking = self._ticking or asyncio.create_task(self._tick())
        self._clubs.database.after_commit = self._wake

    async def stop(self) -> None:
        """A job that is cut short stays in the table."""
        tasks = [*filter(None, [self._ticking, self._looking]), *self._running.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def run_due(self) -> None:
        """Until nothing is due, for a clock that is moved by hand."""
        while await self._start_due():
            await asyncio.gather(*self._running.values())

    async def _tick(self) -> None:
        with suppress(Fault):  # they are in the table from an earlier start
            await jobs.start_chores(self._clubs, CHORES)
        while True:
            self._wake()
            await asyncio.sleep(_TICK)

    def _wake(self) -> None:
        self._look_again = True
        is_started = self._ticking and not self._ticking.cancelling()
        if is_started and (self._looking is None or self._looking.done()):
            self._looking = asyncio.create_task(self._look())

    async def _look(self) -> None:
        while self._look_again:
            self._look_again = False
            try:
                await self._start_due()
            except Fault as fault:
                explain(fault, "Looking for jobs")

    async def _start_due(self) -> bool:
        by_kind = defaultdict[str, list[Job]](list)
        for job in await jobs.due(self._clubs):
            by_kind[job.kind].append(job)
        for kind, due in by_kind.items():
            if kind not in self._running or self._running[kind].done():
                self._running[kind] = asyncio.create_task(self._run_in_turn(due))
                self._running[kind].add_done_callback(lambda _: self._wake())
        return bool(by_kind)

    async def _run_in_turn(self, due: list[Job]) -> None:
        try:
            for job in due:
                if await jobs.is_waiting(self._clubs, job):
                    await self._run(job)
        except Fault as fault:
            # With a full disk the job cannot be struck off, and must not be run over and over.
            explain(fault, "Keeping the list of jobs")
            await asyncio.sleep(_AFTER_A_FAULT)

    async def _run(self, job: Job) -> None:
        try:
            again_at, failures = await self._do(job), 0
        except Exception as error:
            explain(
                error, f"The job “{job.kind}”" + (f" on server {job.server}" if job.server else "")
            )
            pause = min(_FIRST_RETRY * 2 ** min(job.failures, 10), _LONGEST_RETRY)
            again_at, failures = self._clubs.clock() + pause, job.failures + 1
        await jobs.finish(self._clubs, job, again_at, failures)

    async def _do(self, job: Job) -> float | None:
        if job.server is not None:
            return await JOBS[job.kind](await self._clubs.club(job.server), job, self._chat)
        chore = CHORES[job.kind]
        await chore.run(self._clubs, self._chat)
        return self._clubs.clock() + chore.every
