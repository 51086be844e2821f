"""Reading a time that a member typed, such as "friday 8pm"."""

import re
from contextlib import suppress
from datetime import datetime, timedelta, tzinfo
from typing import NamedTuple
from zoneinfo import ZoneInfo

from dateutil import parser
from dateutil.relativedelta import relativedelta

from core.domain import limits
from core.domain.clock import DAY, HOUR, MINUTE
from core.domain.errors import Refusal
from core.domain.zones import zone_named

EXAMPLES = "friday 8pm, tomorrow 20:30 or 14 March 19:00"

_STAMP = re.compile(r"<t:([0-9]{1,11})(?::[a-z])?>")
_FROM_NOW = re.compile(r"in ([0-9]{1,4}) ?(h|hours?|m|mins?|minutes?)")
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_DAYS_AHEAD = {"today": 0, "tonight": 0, "tomorrow": 1}
_EVENING = re.compile(r"\b(tonight|night|evening)\b")
_FILLERS = re.compile(r"\b(today|tonight|tomorrow|the|this|next|night|evening)\b")
_RESPELLINGS = {
    r"\b(noon|midday)\b": "12pm",
    r"([ap])\.m\b\.?": r"\1m",
    r"(?<![0-9.])([0-9]{1,2})[.h]([0-5][0-9])(?= ?[ap]m|$)": r"\1:\2",  # 8.30pm, 20h30
    r"(\bat|day|night|evening|tomorrow) ([0-9]{1,2})$": r"\1 \2:00",  # or it would be a date
}
_EITHER_HALF = re.compile(r"(?<![0-9:])([1-9]|1[012]):[0-9]{2}(?![0-9:]* ?[ap]m)")
_YEAR_FIRST = re.compile(r"[0-9]{4}[-/.]")
_USUAL_HOURS = (19, 20, 21)
_RECENTLY = timedelta(days=180)  # a date that is further back than this means next year's


class Unclear(Refusal):
    """`candidates` are the moments that may have been meant."""

    def __init__(self, doubt: str, candidates: list[int]) -> None:
        super().__init__(doubt)
        self.candidates = candidates


class NeedsZone(Refusal):
    def __init__(self) -> None:
        super().__init__("I don't know this club's time zone yet.")


class _Reading(NamedTuple):
    time: datetime  # on the wall clock
    doubt: str = ""


class _Written(NamedTuple):
    """What the text gives, with the rest taken from today."""

    time: datetime
    has_date: bool
    has_month: bool
    has_year: bool
    doubt: str = ""


def read_time(text: str, now: float, zone: tzinfo | None) -> int:
    """The one moment to come that the text can mean. Anything less sure is refused."""
    text = text.strip().lower()
    if stamp := _STAMP.fullmatch(text):
        return _checked(int(stamp[1]), now)
    if span := _FROM_NOW.fullmatch(text):
        return _checked(int(now) + int(span[1]) * (HOUR if span[2][0] == "h" else MINUTE), now)
    if zone is None:
        raise NeedsZone
    local, zone = _without_zone(text, zone)
    readings = _readings(local, wall_clock(now, zone))
    if not readings:
        raise Refusal(f"I can't read “{text}” as a time. Try {EXAMPLES}.")
    moments = {int(reading.time.replace(tzinfo=zone).timestamp()) for reading in readings}
    likely = sorted(moment for moment in moments if now < moment <= _horizon(now))
    doubt = next((reading.doubt for reading in readings if reading.doubt), "")
    if not likely:
        return _checked(min(moments), now)
    if doubt or len(likely) > 1:
        raise Unclear(doubt or "That could mean more than one time.", likely)
    if all(reading.time != wall_clock(likely[0], zone) for reading in readings):
        raise Unclear("The clocks go forward then, and skip that time.", likely)
    return likely[0]


def wall_clock(moment: float, zone: tzinfo) -> datetime:
    return datetime.fromtimestamp(moment, zone).replace(tzinfo=None)


def spell_out(moment: float, zone: tzinfo) -> str:
    """Friday 8 January 2027, 8:00 pm. `read_time` reads it back."""
    time = wall_clock(moment, zone)
    return f"{time:%A} {time.day} {time:%B %Y}, {hour_of(time)}"


def hour_of(time: datetime) -> str:
    return f"{time.hour % 12 or 12}:{time:%M} {'am' if time.hour < 12 else 'pm'}"


def _horizon(now: float) -> float:
    return now + limits.PLAN_DAYS_AHEAD * DAY


def _checked(moment: int, now: float) -> int:
    if moment <= now:
        raise Refusal("That time has passed. When is the night? To start one now, use /night.")
    if moment > _horizon(now):
        raise Refusal("I can plan up to a year ahead, and no further.")
    return moment


def _without_zone(text: str, usual: tzinfo) -> tuple[str, tzinfo]:
    """The rest of the text, and the zone that ends it: "8pm EST", or "8pm New York time"."""
    words = text.removesuffix(" time").split()
    for start in range(1, len(words)):
        if named := zone_named(" ".join(words[start:])):
            return " ".join(words[:start]), ZoneInfo(named)
    return text, usual


def _readings(text: str, now: datetime) -> list[_Reading]:
    for pattern, spelling in _RESPELLINGS.items():
        text = re.sub(pattern, spelling, text)
    readings = []
    for day_first in [False] if _YEAR_FIRST.search(text) else [True, False]:
        with suppress(ValueError, ArithmeticError):
            for written in _times_written(text, now, day_first):
                readings += _dated(text, written, now)
    return readings


def _times_written(text: str, now: datetime, day_first: bool) -> list[_Written]:
    # The parser fills in from a default, so what it was given is what two defaults agree on.
    plain = " ".join(word for word in _words(_FILLERS.sub("", text)) if _weekday(word) is None)
    defaults = [
        now.replace(year=2000, month=1, day=1, hour=0, minute=0, second=0, microsecond=0),
        now.replace(year=2004, month=3, day=2, hour=1, minute=0, second=0, microsecond=0),
    ]
    one, other = (
        parser.parse(plain, default=default, dayfirst=day_first) if plain else default
        for default in defaults
    )
    given = {
        part: getattr(one, part)
        for part in ("year", "month", "day")
        if getattr(one, part) == getattr(other, part)
    }
    if one.tzinfo or (given and "day" not in given):
        raise ValueError(text)
    time = datetime.combine(now.date().replace(**given), one.time().replace(second=0))
    written = _Written(time, "day" in given, "month" in given, "year" in given)
    if one.hour != other.hour:
        return [
            written._replace(time=time.replace(hour=hour), doubt="At what time?")
            for hour in _USUAL_HOURS
        ]
    if one.hour > 12 or not _EITHER_HALF.search(text):
        return [written]
    later = written._replace(time=time + timedelta(hours=12))
    if _EVENING.search(text):
        return [later]
    return [written] if one.hour == 12 else [written, later]


def _dated(text: str, written: _Written, now: datetime) -> list[_Reading]:
    """The day, by the words about it. One that has passed gives way to the next, with a doubt."""
    words, time = _words(text), written.time
    weekday = next((day for day in map(_weekday, words) if day is not None), None)
    ahead = next((_DAYS_AHEAD[word] for word in words if word in _DAYS_AHEAD), None)
    if written.has_date:
        step = relativedelta(years=1) if written.has_month else relativedelta(months=1)
    elif weekday is not None and ahead is None:
        time, step = time + relativedelta(weekday=weekday), relativedelta(weeks=1)
    else:
        time, step = time + timedelta(days=ahead or 0), relativedelta(days=1)

    doubt = written.doubt
    if "next" in words and not written.has_date:
        if time.date() > now.date():
            return [_Reading(time, doubt), _Reading(time + step, doubt)]
        time += step
    if time <= now and not written.has_year:
        if now - time < _RECENTLY and not doubt:
            doubt = "That time has passed."
        time += step
    if weekday is not None and weekday != time.weekday():
        doubt = "That date is on another day of the week."
    return [_Reading(time, doubt)]


def _words(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _weekday(word: str) -> int | None:
    """Of tue, tues and tuesday alike."""
    start = word.removesuffix(".")
    days = (day for day, name in enumerate(_WEEKDAYS) if name.startswith(start))
    return next(days, None) if len(start) >= 3 else None
