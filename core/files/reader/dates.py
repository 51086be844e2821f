"""Dates in any spelling. Whether day or month comes first is settled for a whole file."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import cache
from itertools import pairwise

from core.files.reader.findings import Findings

_TIME = re.compile(r"(?:T|,? (?:at )?)\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[ap]m)?\S*", re.I)
_YEAR_FIRST = re.compile(r"(\d{4})([-/.]?)(\d\d?)\2(\d\d?)(?: .*)?")
_YEAR_LAST = re.compile(r"(\d\d?)([-/. ]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?: .*)?")
_SERIAL = re.compile(r"([2-6]\d{4})(?:[.,]\d+)?")
_UNIX_TIME = re.compile(r"(\d{9,10})(?:\d{3})?")
_ORDERS = ("day first", "month first")
_LONGEST = 60

Readings = tuple[date | None, date | None]  # one for each of `_ORDERS`


def read_dates(texts: Iterable[str], findings: Findings) -> dict[str, date | None]:
    parse = cache(_readings)
    readings = {text: parse(_TIME.sub("", text[:_LONGEST])) for text in dict.fromkeys(texts)}
    order = _order(readings, findings)
    return {text: both[order] or both[1 - order] for text, both in readings.items()}


def _order(readings: dict[str, Readings], findings: Findings) -> int:
    unsure = [text for text, (a, b) in readings.items() if a and b and a != b]
    proven = {int(a is None) for a, b in readings.values() if (a is None) != (b is None)}
    if len(proven) == 1:
        return proven.pop()
    if not unsure or (not proven and all("." in text[:3] for text in unsure)):
        return 0

    def travel(order: int) -> int:
        days = [day for both in readings.values() if (day := both[order])]
        return sum(abs((b - a).days) for a, b in pairwise(days))

    # Rows tend to be in order, so the reading that jumps about less is the likelier.
    guess = _ORDERS[min((0, 1), key=travel)]
    question = f"How are dates such as {unsure[0][:10]} written?"
    return _ORDERS.index(findings.decide("dates", question, _ORDERS, guess))


def _readings(text: str) -> Readings:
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
        day = _spelt_out(text) if text else None
    return day, day


def _date(year: int, month: int, day: int) -> date | None:
    with suppress(ValueError):
        return date(year, month, day)
    return None


def _spelt_out(text: str) -> date | None:
    from dateutil.parser import parse

    with suppress(ValueError, ArithmeticError):
        # What the text leaves out comes from the default, so two defaults give it away.
        one, other = (
            parse(text, default=datetime.fromisoformat(default), ignoretz=True).date()
            for default in ("2000-01-01", "2004-03-03")
        )
        return one if one == other else None
    return None
