"""When each thing in a planned night's week is due, and until when it makes sense."""

from typing import NamedTuple

from core.club.club import Club
from core.club.planning.status import NightStatus
from core.domain.clock import DAY, HOUR, MINUTE
from core.domain.plans import Plan
from core.domain.records import Film

RATING_TIME = DAY
_USUAL_LENGTH = 2 * HOUR


class Window(NamedTuple):
    opens: float
    closes: float

    def holds(self, moment: float) -> bool:
        return self.opens <= moment < self.closes


def choose_by(plan: Plan) -> int:
    """When the bot settles the film. At short notice, members get half of the time that is left."""
    before = DAY if plan.choosing in ("vote", "draw") else HOUR
    return plan.starts_at - min(before, max(0, plan.starts_at - plan.set_at) // 2)


def reminders(plan: Plan) -> list[Window]:
    """A day and an hour before. Nobody is reminded of what has only just been announced."""
    start = plan.starts_at
    windows = [Window(start - DAY, start - DAY / 2), Window(start - HOUR, start)]
    return [window for window in windows if window.opens >= plan.set_at + HOUR]


def give_up_at(status: NightStatus, plan: Plan) -> int:
    """With a film and people coming, the night went ahead even if the bot slept through it."""
    went_ahead = status.film and status.who("in")
    return plan.starts_at + (6 * DAY if went_ahead else 3 * HOUR)


def nudge_at(club: Club, status: NightStatus, plan: Plan) -> int:
    """An hour after the film has ended. Opened that morning, it is still watched that evening."""
    began = plan.opened_at or plan.starts_at
    if began < plan.starts_at < (status.night.deadline or 0):
        began = plan.starts_at
    return began + length_of(club, status.film) + HOUR


def length_of(club: Club, film: Film | None) -> int:
    entry = club.catalog.entry(film.imdb_id) if film and film.imdb_id else None
    return entry.minutes * MINUTE if entry and entry.minutes else _USUAL_LENGTH


def all_have_rated(club: Club, status: NightStatus, plan: Plan, now: float) -> bool:
    """Where it is not plain who came, stragglers have until the nudge."""
    coming = status.who("in")
    if not coming or status.yet_to_rate():
        return False
    is_plain = len(coming) > 1 and not status.yet_to_rate("maybe")
    return is_plain or now >= nudge_at(club, status, plan)


def next_moment(club: Club, status: NightStatus, now: float) -> float | None:
    """When the clock alone next changes something."""
    night, plan = status.night, status.plan
    moments: list[float] = []
    if night.state == "planned" and plan:
        moments += [choose_by(plan), plan.starts_at, give_up_at(status, plan)]
        moments += [window.opens for window in reminders(plan)]
    if night.state == "open" and night.deadline:
        moments.append(night.deadline)
        if plan:
            moments.append(nudge_at(club, status, plan))
    return min((moment for moment in moments if moment > now), default=None)
