"""Whether the day or the month comes first in a file's dates."""

from collections.abc import Sequence
from datetime import date

from core.files.reader.dates import both_orders
from core.files.reader.extraction import Findings
from core.files.reader.guessing.questions import Questions
from core.files.reading import Use

DATES = ("day-first", "month-first")
_TELLING = 5  # dates, for their order or their weekday to be more than chance


def month_comes_first(tables: list[Findings], questions: Questions) -> bool:
    if answer := questions.chosen("dates", options=DATES):
        return answer == "month-first"
    used = [table for table in tables if table.part.use is not Use.IGNORE]
    texts = {(m.mention.date, t.part.year): None for t in used for m in t.marks + t.unscored}
    orders = {text: both_orders(text, year) for text, year in texts}
    unsure = [text for text, (a, b) in orders.items() if a and b and a != b]
    proven = {a is None for a, b in orders.values() if (a is None) != (b is None)}
    if len(proven) == 1:
        return proven.pop()
    if not unsure or (not proven and all("." in text[:3] for text in unsure)):
        return False
    dates = [(a, b) for a, b in orders.values() if a and b]
    if not proven and len(set(dates)) >= _TELLING:
        for is_regular in (_are_in_order, _share_a_weekday):
            day_first, month_first = map(is_regular, zip(*dates, strict=True))
            if day_first != month_first:
                return month_first
    question = f"Does the day or the month come first in dates such as {unsure[0].split()[0]}?"
    return questions.ask("dates", "", question, DATES) == "month-first"


def _are_in_order(days: Sequence[date]) -> bool:
    return sorted(days) in (list(days), list(reversed(days)))


def _share_a_weekday(days: Sequence[date]) -> bool:
    return len({day.weekday() for day in days}) == 1
