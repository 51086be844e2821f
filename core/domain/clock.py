"""Moments are Unix seconds. Days are those of the club's own time zone."""

import re
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from dateutil import parser

from core.domain.errors import Refusal
from core.domain.titles import FIRST_YEAR

MINUTE, HOUR, DAY = 60, 3_600, 86_400

_DAYS_AGO = {"today": 0, "yesterday": 1, "last night": 1}


def start_of(day: date | None, zone: tzinfo = UTC) -> int:
    """The day's first moment. What has no day counts as earlier than all that has."""
    return max(0, int(datetime.combine(day, time(), zone).timestamp())) if day else 0


def read_day(text: str | None) -> date | None:
    return date.fromisoformat(text) if text else None


def read_past_day(text: str, today: date) -> date:
    """A day as someone types it. Without a year, it is the last such day."""
    if (ago := _DAYS_AGO.get(text.casefold())) is not None:
        return today - timedelta(ago)
    try:
        readings = {_parsed(text, today, day_first) for day_first in (True, False)}
    except (ValueError, OverflowError):
        raise Refusal(f"I can't read “{text}” as a day. Try {today:%d %B %Y}.") from None
    past = sorted(day for day in readings if day <= today)
    if not past:
        raise Refusal(f"“{text}” is still to come.")
    if len(past) > 1:
        either = " or ".join(f"{day:%d %B %Y}" for day in past)
        raise Refusal(f"“{text}” could be {either}. Write the month in words.")
    return past[0]


def _parsed(text: str, today: date, day_first: bool) -> date:
    """What the text leaves out shows as a difference between two defaults."""
    day_first = day_first and not re.match(r"[0-9]{4}", text)
    one, other = (
        parser.parse(text, default=default, dayfirst=day_first, ignoretz=True).date()
        for default in (datetime(2000, 1, 1, tzinfo=UTC), datetime(2004, 3, 2, tzinfo=UTC))
    )
    if (one.month, one.day) != (other.month, other.day) or one.year < FIRST_YEAR:
        raise ValueError("no whole day")
    if one.year == other.year:
        return one
    has_come = (one.month, one.day) <= (today.month, today.day)
    return one.replace(year=today.year if has_come else today.year - 1)
