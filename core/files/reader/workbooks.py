"""xlsx, xls and ods, as tabs. Only for a child process: calamine can abort."""

import io
import re
from datetime import datetime
from zipfile import ZipFile

from core.domain.errors import Refusal
from core.files.reader.tables import MOST_CELLS, Tab, column_letters, filled_rows

_CELL_WITH_VALUE = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,7})"[^>/]*><[vfi]')
_DECLARED_CORNER = re.compile(rb'<dimension ref="\w+:([A-Z]{1,3})(\d{1,7})"')


def workbook_tabs(data: bytes, name: str) -> list[Tab]:
    import python_calamine as calamine

    tabs = []
    try:
        book = calamine.load_workbook(io.BytesIO(data))
        several = len(book.sheet_names) > 1
        for tab in book.sheet_names:
            sheet = book.get_sheet_by_name(tab, load_merged_cells=False)
            bottom, right = sheet.end or (0, 0)
            _check_area(bottom + 1, right + 1)
            rows = sheet.to_python(skip_empty_area=False)
            texts = ([cell if type(cell) is str else _text(cell) for cell in row] for row in rows)
            tabs.append(Tab(tab if several else "", filled_rows(texts), f"{tab} {name}"))
    except calamine.PasswordError:
        raise Refusal("That workbook is locked with a password. Save a copy without it.") from None
    except calamine.CalamineError as error:
        raise Refusal("That file is damaged, or is not an xlsx, xls or ods workbook.") from error
    return tabs


def check_extent(xlsx: ZipFile) -> None:
    """Find a stray cell before calamine makes room for every empty cell on the way to it.

    Only Linux would stop it at the memory limit.
    """
    for part in xlsx.namelist():
        if part.startswith("xl/worksheets/") and part.endswith(".xml"):
            with xlsx.open(part) as xml:
                corner = _DECLARED_CORNER.search(xml.read(4096))
            if corner and int(corner[2]) * _column_number(corner[1]) <= MOST_CELLS:
                continue
            # The declared corner may be that of empty, formatted cells, which cost nothing.
            if cells := _CELL_WITH_VALUE.findall(xlsx.read(part)):
                right = max(map(_column_number, {letters for letters, _ in cells}))
                _check_area(int(cells[-1][1]), right)


def _check_area(rows: int, columns: int) -> None:
    if rows * columns > MOST_CELLS:
        raise Refusal(
            f"A tab reaches to cell {column_letters(columns - 1)}{rows}, which makes more than "
            f"{MOST_CELLS:,} cells. Delete any stray cells far from the table."
        )


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(letters[::-1]))


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"
    return str(cell.date() if isinstance(cell, datetime) else cell)
