"""Nights that repeat. A series has one night under way, and plans the next when that is over."""

from core.club.club import Club
from core.club.planning import scheduling, turns
from core.domain.errors import Refusal
from core.domain.plans import Plan, Series
from core.domain.records import NEW, Actor
from core.domain.times import wall_clock
from core.store.store import Store


async def paused(club: Club) -> list[Series]:
    return [series for series in (await club.read.series.all()).values() if series.paused]


async def managed(club: Club, actor: Actor, series: int) -> Series:
    return await _managed(club.read, actor, series)


async def end(club: Club, actor: Actor, series: int) -> None:
    """A night that it has under way stays, as a single one."""
    async with club.write(affects_figures=False) as store:
        await store.series.delete((await _managed(store, actor, series)).id)


async def resume(club: Club, actor: Actor, series: int, channel: int | None) -> None:
    async with club.write(affects_figures=False) as store:
        found = await _managed(store, actor, series)
        if not found.paused:
            raise Refusal("That series is running. /nights shows its next night.")
        found = found._replace(unattended=0, channel=channel or found.channel)
        await store.series.save(found)
        await carry_on(club, store, found)


async def carry_all_on(club: Club) -> None:
    """Before a past night is deleted, as its series may still be waiting on it to plan the next."""
    async with club.write(affects_figures=False) as store:
        for series in (await store.series.all()).values():
            await carry_on(club, store, series)


async def carry_on(club: Club, store: Store, series: Series) -> None:
    """Plan its next night, if it needs one. Dates that have gone by get none."""
    if series.paused or any(plan.series == series.id for plan in await store.plans.under_way()):
        return
    time = series.next_after(wall_clock(club.now(), club.zone))
    await store.series.save(series._replace(latest=time.date()))
    starts_at = int(time.replace(tzinfo=club.zone).timestamp())
    draft = Plan(NEW, NEW, starts_at, int(club.now()), series.choosing, series=series.id)
    await scheduling.add(club, store, draft, series.host_account, series.channel)
    await turns.deal(store)


async def _managed(store: Store, actor: Actor, id: int) -> Series:
    series = await store.series.get(id)
    if series is None:
        raise Refusal("That series has ended.")
    if series.host_account != actor.account and not actor.manager:
        raise Refusal("Only the host or a manager can do that.")
    return series
