"""Dates in any spelling."""

import re
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import lru_cache

_TIME = re.compile(r"(?:T|,? (?:at )?)\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[ap]m)?\S*", re.I)
_YEAR_FIRST = re.compile(r"(\d{4})([-/.]?)(\d\d?)\2(\d\d?)(?: .*)?")
_YEAR_LAST = re.compile(r"(\d\d?)([-/. ]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?: .*)?")
_NO_YEAR = re.compile(r"(\d\d?)([-/.])(\d\d?)\.?")
_SERIAL = re.compile(r"([2-6]\d{4})(?:[.,]\d+)?")
_UNIX_TIME = re.compile(r"(\d{9,10})(?:\d{3})?")
_LONGEST = 60


def date_in(text: str, month_first: bool = False, year: int | None = None) -> date | None:
    """The other order is taken where only that gives a date. `year` is for a text without one."""
    day_first, other = both_orders(text, year)
    return (other or day_first) if month_first else (day_first or other)


def both_orders(text: str, year: int | None = None) -> tuple[date | None, date | None]:
    """The date if the day comes first, and if the month does."""
    return _both_orders(_TIME.sub("", text[:_LONGEST]), year)


@lru_cache(maxsize=2**14)
def _both_orders(text: str, usual_year: int | None) -> tuple[date | None, date | None]:
    if usual_year and (found := _NO_YEAR.fullmatch(text)):
        text = found[2].join([found[1], found[3], str(usual_year)])
    if found := _YEAR_LAST.fullmatch(text):
        first, second, year = int(found[1]), int(found[3]), int(found[4])
        year += 0 if year > 99 else 2000 if year < 69 else 1900
        return _date(year, second, first), _date(year, first, second)
    if found := _SERIAL.fullmatch(text):
        day: date | None = date(1899, 12, 30) + timedelta(int(found[1]))
    elif found := _UNIX_TIME.fullmatch(text):
        day = date(1970, 1, 1) + timedelta(seconds=int(found[1]))
    elif found := _YEAR_FIRST.fullmatch(text):
        day = _date(int(found[1]), int(found[3]), int(found[4]))
    else:
        day = _spelt_out(text, usual_year) if any(map(str.isdigit, text)) else None
    return day, day


def _date(year: int, month: int, day: int) -> date | None:
    with suppress(ValueError):
        return date(year, month, day)
    return None


def _spelt_out(text: str, year: int | None) -> date | None:
    from dateutil.parser import parse

    with suppress(ValueError, ArithmeticError):
        # What the text leaves out comes from the default, so two defaults give it away.
        one, other = (
            parse(text, default=datetime.fromisoformat(default), ignoretz=True).date()
            for default in (f"{year or 2000}-01-01", f"{year or 2004}-03-03")
        )
        return one if one == other else None
    return None
