"""A server's own settings."""

from zoneinfo import ZoneInfo

from core.club import nights
from core.club.club import Club
from core.domain.records import Actor


async def set_scale(club: Club, actor: Actor, top: int) -> int:
    async with club.change(actor, f"Setting the scale to {top}", managerial=True) as store:
        await store.set_settings(scale=top)
    return store.change


async def set_time_zone(club: Club, actor: Actor, zone: str) -> int:
    """Open nights are dated by it. So are past ones, if they were dated for want of any zone."""
    async with club.change(actor, f"Setting the time zone to {zone}", managerial=True) as store:
        dated = await store.nights.in_state("open")
        if club.settings.time_zone is None:
            dated += await store.nights.in_state("revealed")
        await nights.date_afresh(store, dated, club.zone, ZoneInfo(zone))
        await store.set_settings(time_zone=zone)
    return store.change
