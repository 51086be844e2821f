"""Keeping a planned night among the server's scheduled events."""

from core.club.club import Club
from core.club.planning import timetable
from core.club.planning.status import NightStatus
from core.domain.plans import Event

UPDATE_EVENT = "update event"
_TOPIC = "event"


def event_for(club: Club, status: NightStatus) -> Event | None:
    """None if there should be none: the night is off, or it has started."""
    plan, place = status.plan, status.place
    if not (plan and place and status.night.state == "planned" and club.now() < plan.starts_at):
        return None
    name = f"Movie night: {status.film}" if status.film else "Movie night"
    ends_at = plan.starts_at + timetable.length_of(club, status.film)
    return Event(name, plan.starts_at, ends_at, place.channel)


async def call_for_update(club: Club, status: NightStatus) -> None:
    """If the event is out of date. One that has started on time is left to end by itself."""
    night, plan = status.night, status.plan
    if plan is None or (plan.opened_at or club.now()) >= plan.starts_at:
        return
    wanted = str(event_for(club, status))
    if wanted != (await club.read.night_notes.of_night(night.id)).get(_TOPIC):
        async with club.write(affects_figures=False) as store:
            await store.night_notes.note(night.id, _TOPIC, wanted)
            await store.jobs.schedule(UPDATE_EVENT, club.now(), night=night.id)


async def listed_as(club: Club, night: int) -> int | None:
    return await club.read.plans.event(night)


async def note_listed(club: Club, night: int, event: int | None) -> None:
    async with club.write(affects_figures=False) as store:
        await store.plans.set_event(night, event)


async def is_time_to_ask_for_permission(club: Club) -> bool:
    """True once for each server."""
    if await club.read.plans.told_of_events():
        return False
    async with club.write(affects_figures=False) as store:
        await store.plans.note_told_of_events()
    return True
