"""Doing what a night's state and the clock call for. It is safe to run at any time, and twice."""

from core.club import nights
from core.club.club import Club
from core.club.planning import choosing, events, notices, opening, series, timetable, turns
from core.club.planning.status import NightStatus, load, status_of
from core.domain.clock import MINUTE
from core.domain.plans import Plan
from core.store.store import Store

POST_REVEAL = "post reveal"
_AFTER_A_REVEAL = MINUTE  # so that the next night's card comes under it


async def advance(club: Club, night: int) -> float | None:
    """Take the night's next step, and say when to look at it again."""
    now = club.now()
    await turns.redeal(club)
    before = await status_of(club, night)
    if before.night.state == "open":
        await _reveal_if_due(club, before, now)
    elif before.night.state == "planned" and before.plan:
        await _prepare(club, before, before.plan, now)
    elif before.plan and (later := await _wrap_up(club, before, now)):
        return later
    status = await status_of(club, night)
    if status != before:
        return now
    await notices.call_for_news(club, status, now)
    await events.call_for_update(club, status)
    return timetable.next_moment(club, status, now)


async def _prepare(club: Club, status: NightStatus, plan: Plan, now: float) -> None:
    if now >= timetable.give_up_at(status, plan):
        await _miss(club, status, plan)
    elif status.film is None:
        if now >= timetable.choose_by(plan):
            await choosing.settle(club, status)
    elif now >= plan.starts_at:
        if await nights.open_night(club, status.film):
            await _miss(club, status, plan)
        else:
            await opening.open_as_planned(club, status)


async def _miss(club: Club, status: NightStatus, plan: Plan) -> None:
    async with club.write() as store:
        if await load(store, plan.night) == status:
            await store.plans.edit(plan, missed=True)
            await store.nights.edit(plan.night, state="cancelled")


async def _reveal_if_due(club: Club, status: NightStatus, now: float) -> None:
    night, plan = status.night, status.plan
    complete = plan and timetable.all_have_rated(club, status, plan, now)
    if not (complete or (night.deadline and now >= night.deadline)):
        return
    async with club.write() as store:
        if await load(store, night.id) == status:
            await nights.unseal(store, night, now)
            if status.raters or status.who("in") or not plan:
                await store.jobs.schedule(POST_REVEAL, now, night=night.id)


async def _wrap_up(club: Club, status: NightStatus, now: float) -> float | None:
    """Move the turn on, and the series. Gives a time if the series must wait until then."""
    night = status.night
    not_before = (night.deadline or 0) + _AFTER_A_REVEAL if night.state == "revealed" else now
    async with club.write(affects_figures=False) as store:
        status = await load(store, night.id)
        if status.night != night:
            return now
        if await store.night_notes.note(night.id, "counted", night.state):
            await _count(store, status)
        repeating = await store.series.get(status.series and status.series.id)
        if repeating is None:
            return None
        if now < not_before:
            return not_before
        await series.carry_on(club, store, repeating)
    return None


async def _count(store: Store, status: NightStatus) -> None:
    """Only a night that took place uses up a turn. One that was skipped counts for nothing."""
    night, plan = status.night, status.plan
    assert plan
    attended = bool(status.who("in") or await store.viewings.of_night(night.id))
    if night.state == "revealed" and plan.chooser:
        if attended:
            await store.turns.send_to_back(plan.chooser)
        await store.plans.edit(plan, chooser=None)
    if status.series and (night.state == "revealed" or plan.missed):
        unattended = 0 if attended else status.series.unattended + 1
        await store.series.save(status.series._replace(unattended=unattended))
