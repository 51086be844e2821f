"""What a night that is planned ahead is made of."""

from datetime import date, datetime
from typing import Literal, NamedTuple

from dateutil import rrule

Repeat = Literal["weekly", "fortnightly", "monthly"]
Way = Literal["turns", "vote", "draw"]
Choosing = Way | Literal["picker"]  # a picker who was named for one night
Decided = Literal["vote", "draw", "guess"]
Reply = Literal["in", "maybe", "out"]

UNATTENDED_TO_PAUSE = 3
LAST_WEEK = -1


class Plan(NamedTuple):
    id: int
    night: int
    starts_at: int
    set_at: int  # when the time, or the way of choosing, was last set
    choosing: Choosing
    chooser: int | None = None  # whose turn the night uses up
    series: int | None = None
    decided: Decided | None = None  # how the bot arrived at the film, if it did
    opened_at: int | None = None
    missed: bool = False  # its time passed and it could not be opened


class Series(NamedTuple):
    """Its times are those of the club's wall clock, so they hold across a clock change."""

    id: int
    repeat: Repeat
    first: datetime
    latest: date  # the last of its days that has been given a night
    choosing: Way
    channel: int
    host_account: int | None
    unattended: int = 0  # nights in a row

    @property
    def paused(self) -> bool:
        return self.unattended >= UNATTENDED_TO_PAUSE

    @property
    def week_of_month(self) -> int:
        """2 for a second Friday. Few months have a fifth, so that stands for the last."""
        week = (self.first.day + 6) // 7
        return LAST_WEEK if week == 5 else week

    def next_after(self, now: datetime) -> datetime:
        """The first of its times that is still to come and has had no night."""
        if self.repeat == "monthly":
            weekday = rrule.weekday(self.first.weekday(), self.week_of_month)
            times = rrule.rrule(rrule.MONTHLY, self.first, byweekday=weekday)
        else:
            weeks = 2 if self.repeat == "fortnightly" else 1
            times = rrule.rrule(rrule.WEEKLY, self.first, interval=weeks)
        return next(time for time in times.xafter(now) if time.date() > self.latest)


class Nominee(NamedTuple):
    """A film in a vote."""

    film: int
    suggester: int | None
    origin: Literal["member", "watchlist", "bot"]
    votes: int


class Event(NamedTuple):
    """A night, as the server's list of events shows it."""

    name: str
    starts_at: int
    ends_at: int
    channel: int
