"""What the bot has to say about a planned night. It says each thing once, and only while true."""

from typing import Literal, NamedTuple

from core.club.club import Club
from core.club.planning import timetable
from core.club.planning.status import NightStatus, load
from core.domain.plans import Plan
from core.domain.records import Member
from core.store.jobs import ADVANCE_NIGHT, REDRAW_NIGHT
from core.store.store import Store

POST_NOTICE = "post notice"

Topic = Literal["card", "time", "picker", "film", "reminder", "start", "nudge", "pause"]


class Notice(NamedTuple):
    topic: Topic
    about: str = ""  # when this changes, the topic is news again

    def __str__(self) -> str:
        return f"{self.topic} {self.about}"


def current(club: Club, status: NightStatus, now: float) -> list[Notice]:
    """All that is worth saying at this moment, whether or not it has been said."""
    plan = status.plan
    if plan is None:
        return []
    if status.night.state == "planned":
        return _before(status, plan, now)
    if status.night.state == "open":
        return _during(club, status, plan, now)
    notices = []
    if status.night.state == "cancelled" and now < plan.starts_at:
        notices.append(Notice("time", "off"))
    if status.series and status.series.paused:
        notices.append(Notice("pause"))
    return notices


def still_to_say(club: Club, status: NightStatus, detail: str) -> Topic | None:
    """The topic of the notice that a job names, if that is still current."""
    notices = _worth_posting(
        status, [each for each in current(club, status, club.now()) if str(each) == detail]
    )
    return notices[0].topic if notices else None


def addressees(status: NightStatus, topic: Topic) -> list[Member]:
    choosers = [status.chooser] if status.chooser and status.needs_a_film else []
    match topic:
        case "time":
            return status.who("in", "maybe")
        case "picker":
            return choosers
        case "reminder":
            return list(dict.fromkeys([*status.who("in"), *choosers]))
        case "nudge":
            return status.yet_to_rate()
    return []


async def call_for_news(club: Club, status: NightStatus, now: float) -> None:
    """Schedule a post for each notice that has not had one."""
    night = status.night.id
    said = await club.read.night_notes.of_night(night)
    news = [each for each in current(club, status, now) if said.get(each.topic) != each.about]
    if not news:
        return
    async with club.write(affects_figures=False) as store:
        for notice in news:
            await store.night_notes.note(night, *notice)
        for notice in _worth_posting(status, news):
            await store.jobs.schedule(POST_NOTICE, now, night=night, detail=str(notice))
        if any(notice.topic == "reminder" for notice in news):
            # Only by editing a card does the bot learn that it has been deleted.
            await store.jobs.schedule(REDRAW_NIGHT, now, night=night)


async def replace_lost_card(club: Club, night: int) -> None:
    """Once, so that the bot never fights someone who wants it gone."""
    async with club.write(affects_figures=False) as store:
        if await store.plans.of_night(night) and await store.night_notes.note(night, "card lost"):
            await store.night_notes.drop(night, "card")
            await store.jobs.schedule(ADVANCE_NIGHT, club.now(), night=night)


async def first_failure(club: Club, night: int) -> bool:
    """Note that a post could not be delivered, and say whether it is the night's first."""
    async with club.write(affects_figures=False) as store:
        return await store.night_notes.note(night, "undelivered")


async def take_as_said(club: Club, store: Store, night: int, *topics: Topic) -> None:
    """For what the reply to a command tells everyone."""
    for notice in current(club, await load(store, night), club.now()):
        if notice.topic in topics:
            await store.night_notes.note(night, *notice)


def _before(status: NightStatus, plan: Plan, now: float) -> list[Notice]:
    if now >= plan.starts_at:
        return []
    notices = [Notice("card"), Notice("time", str(plan.starts_at))]
    if status.film:
        notices.append(Notice("film", str(status.film.id)))
    elif status.chooser:
        notices.append(Notice("picker", str(status.chooser.id)))
    due = [window for window in timetable.reminders(plan) if window.holds(now)]
    return notices + [Notice("reminder", f"{window.opens:.0f}") for window in due]


def _during(club: Club, status: NightStatus, plan: Plan, now: float) -> list[Notice]:
    if now >= (status.night.deadline or 0):
        return []
    notices = [Notice("card"), Notice("start")]
    if now >= timetable.nudge_at(club, status, plan):
        notices.append(Notice("nudge"))
    return notices


def _worth_posting(status: NightStatus, news: list[Notice]) -> list[Notice]:
    """Not what is addressed to nobody, nor what another of the posts says too."""
    posts = [
        notice
        for notice in news
        if notice.topic not in ("reminder", "nudge") or addressees(status, notice.topic)
    ]
    if any(notice.topic == "reminder" for notice in posts):
        return [notice for notice in posts if notice.topic not in ("film", "picker")]
    return posts
