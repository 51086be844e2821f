"""xlsx, xls and ods, as tabs. Only for a child process: calamine can abort."""

import io
from datetime import datetime

from core.domain.errors import Refusal
from core.files.reader.tables import MOST_CELLS, Tab, column_letters, filled_rows


def workbook_tabs(data: bytes, name: str) -> list[Tab]:
    import python_calamine as calamine

    tabs = []
    try:
        book = calamine.load_workbook(io.BytesIO(data))
        several = len(book.sheet_names) > 1
        for tab in book.sheet_names:
            sheet = book.get_sheet_by_name(tab, load_merged_cells=False)
            bottom, right = sheet.end or (0, 0)
            if (bottom + 1) * (right + 1) > MOST_CELLS:
                raise Refusal(
                    f"A tab reaches to cell {column_letters(right)}{bottom + 1}, which makes more "
                    f"than {MOST_CELLS:,} cells. Delete any stray cells far from the table."
                )
            rows = sheet.to_python(skip_empty_area=False)
            texts = ([cell if type(cell) is str else _text(cell) for cell in row] for row in rows)
            tabs.append(Tab(tab if several else "", filled_rows(texts), f"{tab} {name}"))
    except calamine.PasswordError:
        raise Refusal("That workbook is locked with a password. Save a copy without it.") from None
    except calamine.CalamineError as error:
        raise Refusal("That file is damaged, or is not an xlsx, xls or ods workbook.") from error
    return tabs


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"
    return str(cell.date() if isinstance(cell, datetime) else cell)
