"""A server's own settings."""

from core.club.club import Club
from core.domain.records import Actor


async def set_scale(club: Club, actor: Actor, top: int) -> int:
    async with club.change(actor, f"Setting the scale to {top}", managerial=True) as store:
        await store.set_settings(scale=top)
    return store.change
