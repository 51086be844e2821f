"""Telling averages, totals and row numbers from scores, by their figures."""

from collections.abc import Callable, Container, Sequence
from itertools import pairwise
from statistics import fmean

from core.files.reader.cells import score_in

Line = Sequence[float | None]  # the start of a row or a column of a grid
Formula = Callable[[list[float]], float]

SAMPLE = 40  # the cells of a line that arithmetic is tried on
EDGE = 6  # lines at either end of a grid, where summaries stand
_ROUNDING = 0.051
_BEYOND_CHANCE = 5  # cells that match
_FORMULAS: list[Formula] = [fmean, sum, len]
_EXTREMES: dict[str, Formula] = {"max": max, "high": max, "min": min, "low": min}


def figures(cells: Sequence[str]) -> Line:
    return [score.value if (score := score_in(cell)) else None for cell in cells[:SAMPLE]]


def find_summaries(
    names: Sequence[str], lines: Sequence[Line], vouched: Container[str]
) -> dict[int, bool]:
    """The lines at either edge that follow from the rest, and whether that is beyond chance."""
    found: dict[int, bool] = {}
    for order in (range(len(lines)), range(len(lines))[::-1]):
        for step in range(max(2, len(lines) - EDGE), len(lines)):
            at, before = order[step], order[:step]
            # An earlier line that matched only by chance may yet count towards this one.
            plain = [lines[other] for other in before if other not in found]
            maybe = [lines[other] for other in before if not found.get(other)]
            support = summarises(lines[at], plain, names[at].lower())
            if not support and len(maybe) > len(plain):
                support = summarises(lines[at], maybe, names[at].lower())
            if support and names[at] not in vouched:
                found.setdefault(at, support >= _BEYOND_CHANCE)
    return found


def summarises(line: Line, others: Sequence[Line], name: str = "") -> int:
    """How well it shows that `line` is the mean, sum or count of the `others`: 0 if it is not.

    An extreme needs its name, because a club's most generous member is its maximum too.
    """
    across = ([v for v in values if v is not None] for values in zip(*others, strict=True))
    cases = [(own, rest) for own, rest in zip(line, across, strict=False) if own is not None]
    if len(cases) < max(2, len(line) / 2):
        return 0

    def gives(formula: Formula, own: float, rest: list[float]) -> bool:
        readings = (rest, list(filter(None, rest)))  # zeros may be blanks
        return any(abs(own - (formula(r) if r else 0)) < _ROUNDING for r in readings)

    for formula in [*_FORMULAS, _EXTREMES[name]] if name in _EXTREMES else _FORMULAS:
        hits = [case for case in cases if gives(formula, *case)]
        # The last cell may be in a summary that runs the other way.
        spare = len(cases) > 3 and cases[-1] not in hits
        if len(hits) >= 0.9 * (len(cases) - spare):
            # Zoë's 3 may well lie halfway between Ada's and Bo's, but nobody gives 8.17.
            support = sum(2 if own % 0.5 else 1 for own, rest in hits if len(set(rest)) > 1)
            return support if support > 1 else 0
    return 0


def is_numbering(line: Line) -> bool:
    """1, 2, 3… down the rows, or a ranking: each of many places once."""
    numbers = [value for value in line if value is not None]
    if len(numbers) < max(3, len(line) / 2):
        return False
    in_order = sorted(numbers) if len(numbers) > 7 else numbers
    return in_order[0] in (0, 1) and all(b == a + 1 for a, b in pairwise(in_order))
