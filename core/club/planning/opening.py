"""Opening a planned night for blind scores: at its time, or because someone says so."""

from core.club import nights
from core.club.club import Club
from core.club.nights import Guesses
from core.club.planning import choosing, notices, timetable
from core.club.planning.status import NightStatus, hosted, load, load_planned, under_way
from core.domain.clock import DAY, HOUR
from core.domain.errors import Refusal
from core.domain.records import Actor, Film, Member
from core.store.store import Store

_TONIGHT = 12 * HOUR


async def start(
    club: Club, actor: Actor, film: Film, picker: Member | None, days: float, channel: int | None
) -> int:
    """Open tonight's planned night if this is its film, else a new one. Gives the night."""
    tonights = [each for each in await under_way(club) if _is_for(club, each, actor, film)]
    if not tonights or await nights.open_night(club, film):
        return (await nights.start(club, actor, film, picker, days, channel)).id
    night = tonights[0].night.id
    guesses = await nights.guesses_for(
        club, film, picker.id if picker else tonights[0].night.picker
    )
    async with club.write() as store:
        status, plan = await load_planned(store, night)
        if status.film is None:
            await choosing.set_film(club, store, plan, film)
        if picker and choosing.has_a_say(status, actor):
            await store.nights.edit(night, picker=(await store.members.enrol(picker)).id)
        await _open(club, store, await load(store, night), guesses, days * DAY)
        await notices.take_as_said(club, store, night, "start")
    return night


async def start_early(club: Club, actor: Actor, night: int) -> None:
    status, _ = await hosted(club, actor, night)
    if status.film is None:
        raise Refusal("The night needs a film first.")
    await open_as_planned(club, status)


async def open_as_planned(club: Club, status: NightStatus) -> None:
    assert status.film
    guesses = await nights.guesses_for(club, status.film, status.night.picker)
    async with club.write() as store:
        latest = await load(store, status.night.id)
        if (latest.night, latest.plan) == (status.night, status.plan):
            await _open(club, store, latest, guesses, timetable.RATING_TIME)


def _is_for(club: Club, status: NightStatus, actor: Actor, film: Film) -> bool:
    """A night without a film is taken over only at its start, and by someone who may pick."""
    if status.night.state != "planned" or status.plan is None:
        return False
    start = status.plan.starts_at
    if status.film is None:
        return start - club.now() <= HOUR and choosing.has_a_say(status, actor)
    return status.film.id == film.id and _is_tonight(club, start)


def _is_tonight(club: Club, start: int) -> bool:
    return club.day_of(start) == club.today() or start - club.now() < _TONIGHT


async def _open(
    club: Club, store: Store, status: NightStatus, guesses: Guesses, seconds: float
) -> None:
    """It is dated to its start, or to now if that comes first."""
    night, plan, now = status.night, status.plan, int(club.now())
    assert plan
    if night.film in await store.nights.open():
        raise Refusal(f"{status.film} has a night open already. Reveal that first.")
    start = plan.starts_at if _is_tonight(club, plan.starts_at) else now
    await store.nights.edit(
        night.id,
        state="open",
        watched_on=club.day_of(min(start, now)),
        deadline=int(max(start, now) + seconds),
    )
    await store.night_notes.note(night.id, nights.BEGAN, min(start, now))
    await store.plans.edit(plan, opened_at=now)
    await store.nights.fix_guesses(night.id, guesses)
    await store.ballots.clear(night.id)
