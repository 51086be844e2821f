"""A server's own settings."""

from core.club.club import Club
from core.domain.records import Actor


async def set_scale(club: Club, actor: Actor, top: int) -> int:
    async with club.change(actor, f"Setting the scale to {top}", managerial=True) as store:
        await store.set_settings(scale=top)
    return store.change


async def set_time_zone(club: Club, actor: Actor, zone: str) -> int:
    async with club.change(actor, f"Setting the time zone to {zone}", managerial=True) as store:
        await store.set_settings(time_zone=zone)
    return store.change
