"""Planning a night, and moving it."""

from typing import NamedTuple

from core.club.club import Club
from core.club.planning import choosing, notices, turns
from core.club.planning.status import load_planned
from core.domain import limits
from core.domain.errors import Refusal
from core.domain.plans import Plan, Repeat, Series, Way
from core.domain.records import NEW, Actor, Film, Member, Night, Place
from core.domain.times import NeedsZone, wall_clock
from core.store.store import Store


class Request(NamedTuple):
    """The film and the picker are for the first night alone."""

    starts_at: int
    channel: int
    film: Film | None = None
    picker: Member | None = None
    repeat: Repeat | None = None
    way: Way | None = None


async def plan(club: Club, actor: Actor, request: Request) -> int:
    """Gives the night. Its card is the caller's to post."""
    if request.repeat and not club.settings.time_zone:
        raise NeedsZone
    takers = await choosing.likely_takers(club, actor)
    async with club.write() as store:
        await _check_room(store, request)
        way = request.way or await _usual_way(store)
        if way == "turns":
            await turns.begin(store, takers)
        draft = Plan(NEW, NEW, request.starts_at, int(club.now()), way)
        if request.picker:
            chooser = await store.members.enrol(request.picker)
            draft = draft._replace(choosing="picker", chooser=chooser.id)
        if request.repeat:
            first = wall_clock(request.starts_at, club.zone)
            series = Series(
                NEW, request.repeat, first, first.date(), way, request.channel, actor.account
            )
            draft = draft._replace(series=(await store.series.add(series)).id)
        stored = await add(club, store, draft, actor.account, request.channel)
        if request.film:
            await choosing.set_film(club, store, stored, request.film)
        await turns.deal(store)
        await notices.take_as_said(club, store, stored.night, "card", "film")
    return stored.night


async def move(club: Club, actor: Actor, night: int, starts_at: int, whole_series: bool) -> None:
    async with club.write(affects_figures=False) as store:
        status, plan = await load_planned(store, night, host=actor)
        await store.plans.edit(plan, starts_at=starts_at, set_at=int(club.now()))
        await store.nights.edit(night, watched_on=club.day_of(starts_at))
        if whole_series and status.series:
            first = wall_clock(starts_at, club.zone)
            await store.series.save(status.series._replace(first=first, latest=first.date()))


async def move_to_channel(club: Club, actor: Actor, night: int, channel: int) -> None:
    """With its series. The new card is the caller's to post."""
    async with club.write(affects_figures=False) as store:
        status, _ = await load_planned(store, night, host=actor)
        await store.nights.set_place(night, Place(channel, None))
        if status.series:
            await store.series.save(status.series._replace(channel=channel))


async def add(club: Club, store: Store, draft: Plan, host: int | None, channel: int) -> Plan:
    """Store a night for the plan."""
    day = club.day_of(draft.starts_at)
    night = await store.nights.add(Night(NEW, None, "planned", day, host_account=host))
    await store.nights.set_place(night.id, Place(channel, None))
    await store.plans.add(draft._replace(night=night.id))
    await notices.take_as_said(club, store, night.id, "time")
    return (await load_planned(store, night.id))[1]


async def _check_room(store: Store, request: Request) -> None:
    upcoming = await store.plans.upcoming()
    single = [plan for plan in upcoming if plan.series is None]
    if len(single) + len(await store.series.all()) >= limits.PLANNED_NIGHTS:
        raise Refusal(
            f"{limits.PLANNED_NIGHTS} nights and series are planned, which is the most that I keep."
            " /nights lists them."
        )
    for plan in upcoming:
        place = await store.nights.place(plan.night)
        if plan.starts_at == request.starts_at and place and place.channel == request.channel:
            raise Refusal("A night is planned here for that time already. /nights shows it.")


async def _usual_way(store: Store) -> Way:
    """That of the club's newest series. Without one: turns if there is an order, else a vote."""
    if series := list((await store.series.all()).values()):
        return series[-1].choosing
    return "turns" if await store.turns.order() else "vote"
