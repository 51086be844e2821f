"""Telling averages, totals and row numbers from scores, by their figures."""

from collections.abc import Callable, Sequence
from math import isclose
from statistics import fmean, median

from core.files.reader.cells import score_in

Line = Sequence[float | None]  # the start of a row or a column of a grid
Formula = Callable[[list[float]], float]

SAMPLE = 40  # the cells of a line that arithmetic is tried on
_EDGE = 6  # lines at either end of a grid, where summaries stand
_ROUNDING = 0.051
_FEWEST, _BEYOND_CHANCE = 3, 5  # cells that match
_NAMED: dict[str, Formula] = {
    **dict.fromkeys(("max", "high", "best", "top"), max),
    **dict.fromkeys(("min", "low", "worst"), min),
    "med": median,
    "n": len,
}


def figures(cells: Sequence[str]) -> Line:
    return [score.value if (score := score_in(cell)) else None for cell in cells[:SAMPLE]]


def find_summaries(lines: list[tuple[str, Line]]) -> set[int]:
    """Which named lines at either edge follow from the rest. Several may stand side by side."""
    found: set[int] = set()
    for order in (range(len(lines)), range(len(lines))[::-1]):
        for step in range(max(2, len(lines) - _EDGE), len(lines)):
            name, line = lines[order[step]]
            if summarises(line, [lines[at][1] for at in order[:step] if at not in found], name):
                found.add(order[step])
    return found


def summarises(line: Line, others: Sequence[Line], name: str) -> bool:
    """Whether `line` is the mean, sum or count of the `others`, or the extreme that it is named.

    An extreme needs its name, because a club's most generous member is its maximum too.
    """
    across = ([v for v in values if v is not None] for values in zip(*others, strict=True))
    cases = [(own, rest) for own, rest in zip(line, across, strict=False) if own or any(rest)]
    telling = sum(len(set(rest)) > 1 for _, rest in cases)

    def follows(formula: Formula) -> bool:
        hits = sum(
            own is not None
            and any(
                isclose(own, formula(values), abs_tol=_ROUNDING)
                for values in (rest, list(filter(None, rest)))  # zeros may be blanks
                if values
            )
            for own, rest in cases
        )
        return hits >= 0.9 * len(cases)

    formulas = [_NAMED[name]] if name in _NAMED and telling > 1 else []
    if telling >= _BEYOND_CHANCE:
        formulas += [fmean, sum, len]
    elif telling >= _FEWEST and any(own and (own % 0.5 or own > 10) for own, _ in cases):
        # Zoë's 3 and 4 may well lie halfway between Ada's and Bo's, but nobody gives 8.17 or 24.
        formulas += [fmean, sum]
    return any(map(follows, formulas))


def is_numbering(line: Line) -> bool:
    """1, 2, 3… down the rows, or a ranking: each of many places once."""
    numbers = [value for value in line if value is not None]
    in_turn = list(range(1, len(numbers) + 1))
    if len(numbers) < len(line) / 2:
        return False
    return len(numbers) > 3 and (sorted(numbers) if len(numbers) > 7 else numbers) == in_turn
