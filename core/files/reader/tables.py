"""A file's tabs as rows of text, the tables in them, and how much of either is too much."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from core.domain import limits
from core.domain.errors import Refusal
from core.domain.titles import name_key
from core.files.contents import Skip
from core.files.reader.cells import could_be_score, is_blank, score_in, unshield
from core.files.reader.labels import Label, read_label

MOST_ROWS = 250_000  # room for a server export's films and members beside its ratings
MOST_CELLS = 5_000_000
_CELLS_SAMPLED = 300  # different ones, to tell what a column holds
_STOCK_WORDS = 3


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: list[str]


class Tab(NamedTuple):
    """A text file, or one tab of a workbook."""

    name: str  # empty if the file has no other
    rows: list[Row]
    source: str = ""  # what else it is called: the name of its file

    def place(self, spot: str) -> str:
        return f"{self.name}, {spot}" if self.name else spot


@dataclass(eq=False)
class Column:
    letter: str
    heading: str
    name: str  # its heading, or its letter if that is missing or taken
    cells: list[str]
    above: list[str]  # the cells over its heading

    @cached_property
    def label(self) -> Label:
        return read_label(self.heading)

    @cached_property
    def sample(self) -> Counter[str]:
        """The commonest cells that say something."""
        common = Counter(self.cells).most_common(_CELLS_SAMPLED)
        return Counter({cell: count for cell, count in common if not is_blank(cell)})

    @cached_property
    def texts(self) -> list[str]:
        """The different cells that are neither numbers nor dates in figures."""
        return [cell for cell in self.sample if not score_in(cell) and any(map(str.isalpha, cell))]

    @cached_property
    def score_count(self) -> int:
        return sum(count for cell, count in self.sample.items() if could_be_score(cell))

    @property
    def holds_scores(self) -> bool:
        """Mostly scores, or scores among a few stock words such as "absent"."""
        stock = self.texts if len(self.texts) <= _STOCK_WORDS else []
        return 0 < 2 * self.score_count >= self.sample.total() - sum(self.sample[t] for t in stock)

    @property
    def holds_names(self) -> bool:
        worded = sum(self.sample[text] for text in self.texts)
        return 2 * worded > self.score_count and not (
            self.holds_scores and worded > len(self.texts)
        )

    def mostly(self, test: Callable[[str], object]) -> bool:
        commonest = list(self.sample)[:20]
        return 2 * sum(bool(test(cell)) for cell in commonest) > len(commonest)

    @property
    def repeats(self) -> bool:
        return self.sample.total() > 1.25 * len(self.sample)


@dataclass(eq=False)
class Table:
    """A header and the rows under it. A tab may hold several."""

    name: str
    tab: Tab
    columns: list[Column]
    places: list[str]  # of the rows
    skipped: list[Skip] = field(default_factory=list)

    @cached_property
    def by_heading(self) -> dict[str, Column]:
        """The columns by the `name_key` of their headings."""
        return {name_key(column.heading): column for column in reversed(self.columns)}


def filled_rows(rows: Iterable[list[str]]) -> list[Row]:
    """Number the rows and drop the empty ones. Stops as soon as there are too many."""
    filled: list[Row] = []
    width = 0
    for number, cells in enumerate(rows, 1):
        if any(cells := [unshield(c.strip()) if "'" in c else c.strip() for c in cells]):
            filled.append(Row(number, cells))
            width = max(width, len(cells))
            if len(filled) > MOST_ROWS or len(filled) * width > MOST_CELLS:
                raise Refusal(
                    f"That table has more than {MOST_ROWS:,} rows or {MOST_CELLS:,} cells. "
                    f"A file may hold {limits.RATINGS_A_FILE:,} ratings: split it up."
                )
    return filled


def check_ratings(count: int) -> None:
    if count > limits.RATINGS_A_FILE:
        raise Refusal(f"That file has more than {limits.RATINGS_A_FILE:,} ratings: split it up.")


def column_letters(index: int) -> str:
    """A for 0, AA for 26."""
    higher, last = divmod(index, 26)
    return (column_letters(higher - 1) if higher else "") + chr(ord("A") + last)
