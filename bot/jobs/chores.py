"""Keeping the data folder in order. Each chore does nothing unless there is need."""

from bot.framework.job import Chat, chore, job
from core.club import Club, Clubs, forgetting, presence, upkeep
from core.domain.clock import HOUR, MINUTE
from core.domain.records import Job


@chore("review servers", every=15 * MINUTE)
async def review_servers(clubs: Clubs, chat: Chat) -> None:
    if present := chat.presence():
        await presence.review(clubs, *present)


@chore("expire", every=HOUR)
async def expire(clubs: Clubs, chat: Chat) -> None:
    await upkeep.expire(clubs)


@chore("back up", every=HOUR)
async def back_up(clubs: Clubs, chat: Chat) -> None:
    await upkeep.back_up(clubs)


@job(forgetting.FINISH_FORGETTING)
async def finish_forgetting(club: Club, job: Job, chat: Chat) -> None:
    await forgetting.finish_forgetting(club.clubs)
