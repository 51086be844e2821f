"""Fetching posters and avatars. A reply that lacked one brings its chore forward."""

from bot.framework.job import Chat, chore
from core.club import Clubs, fetching
from core.domain.clock import HOUR, MINUTE


@chore(fetching.FETCH_POSTERS, every=10 * MINUTE)
async def fetch_posters(clubs: Clubs, chat: Chat) -> None:
    await fetching.fetch_posters(clubs)


@chore(fetching.FETCH_AVATARS, every=HOUR)
async def fetch_avatars(clubs: Clubs, chat: Chat) -> None:
    await fetching.fetch_avatars(clubs)


@chore("tend pictures", every=HOUR)
async def tend_pictures(clubs: Clubs, chat: Chat) -> None:
    await fetching.tend_cache(clubs)
