"""Rows of text, as every kind of file is first read, and how many of them are too many."""

from collections.abc import Iterable
from typing import NamedTuple

from core.domain import limits
from core.domain.errors import Refusal

MOST_ROWS = 250_000  # room for a server export's films and members beside its ratings
MOST_CELLS = 5_000_000


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: list[str]


class Table(NamedTuple):
    """A text file, or one tab of a workbook."""

    name: str
    rows: list[Row]
    is_tab: bool  # one of several, so that places have to name it

    def place(self, spot: str) -> str:
        return f"{self.name}, {spot}" if self.is_tab else spot


def filled_rows(rows: Iterable[list[str]]) -> list[Row]:
    """Number the rows and drop the empty ones. Stops as soon as there are too many."""
    filled: list[Row] = []
    width = 0
    for number, cells in enumerate(rows, 1):
        if any(cells) and not "".join(cells).isspace():
            filled.append(Row(number, cells))
            width = max(width, len(cells))
            if len(filled) > MOST_ROWS or len(filled) * width > MOST_CELLS:
                raise Refusal(
                    f"That table has more than {MOST_ROWS:,} rows or {MOST_CELLS:,} cells. "
                    f"A file may hold {limits.RATINGS_A_FILE:,} ratings: split it up."
                )
    return filled


def check_size(data: bytes) -> None:
    if len(data) > limits.FILE_BYTES:
        raise Refusal(f"That file is over the limit of {limits.FILE_BYTES >> 20} MiB.")


def check_ratings(count: int) -> None:
    if count > limits.RATINGS_A_FILE:
        raise Refusal(f"That file has more than {limits.RATINGS_A_FILE:,} ratings: split it up.")


def column_letters(index: int) -> str:
    """A for 0, AA for 26."""
    higher, last = divmod(index, 26)
    return (column_letters(higher - 1) if higher else "") + chr(ord("A") + last)
