"""The table of what is to happen later, as the scheduler sees it."""

from collections.abc import Iterable

from core.club.club import Clubs
from core.domain.records import Job
from core.store.jobs import ADVANCE_NIGHT, REDRAW_NIGHT, Jobs

__all__ = ["ADVANCE_NIGHT", "REDRAW_NIGHT"]


async def start_chores(clubs: Clubs, kinds: Iterable[str]) -> None:
    async with clubs.writer() as sql:
        for kind in kinds:
            await Jobs(sql).schedule(kind, clubs.clock())


async def due(clubs: Clubs) -> list[Job]:
    return await Jobs(clubs.reader()).due(clubs.clock())


async def next_due_at(clubs: Clubs) -> float | None:
    return await Jobs(clubs.reader()).next_due_at()


async def is_waiting(clubs: Clubs, job: Job) -> bool:
    """Not if its member has been forgotten meanwhile, say, or it has just been run."""
    return await Jobs(clubs.reader()).is_waiting(job)


async def finish(clubs: Clubs, job: Job, again_at: float | None, failures: int = 0) -> None:
    async with clubs.writer() as sql:
        await Jobs(sql).finish(job, again_at, failures)


async def redraw_nights_of(clubs: Clubs, imdb_id: int) -> None:
    """So that a card which went out without its poster gains it."""
    async with clubs.writer() as sql:
        await Jobs(sql).redraw_nights_of(imdb_id)
