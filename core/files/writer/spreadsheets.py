"""Tables as CSV or xlsx, in which text stays text."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from functools import cache
from math import isfinite

from core.domain.titles import imdb_tag
from core.files.contents import Contents, NightRow
from core.files.reader.cells import shield

Cell = str | float | date | None

_NARROWEST, _WIDEST = 8, 45  # characters


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    """CSV in which no text can pass for a formula. Numbers have to be given as numbers."""
    text, written = io.StringIO(), cache(_cell)  # most cells repeat
    csv.writer(text, lineterminator="\n").writerows(
        [written(cell) if isinstance(cell, (str, float)) else cell for cell in row] for row in rows
    )
    return text.getvalue()


def listing_csv(contents: Contents) -> str:
    """What an import would bring, a rating a row."""
    rows: list[Sequence[object]] = [
        ("member", "title", "year", "rating", "scale", "date", "imdb_id", "watched_on", "picker")
    ]
    names = [member.name or "me" for member in contents.members]
    for rating in contents.ratings:
        film = contents.films[rating.film]
        night = NightRow(rating.film) if rating.night is None else contents.nights[rating.night]
        rows.append(
            (
                names[rating.member],
                film.title,
                film.year,
                rating.score,
                rating.scale,
                rating.watched_on,
                imdb_tag(film.imdb_id) if film.imdb_id else None,
                night.watched_on,
                None if night.picker is None else names[night.picker],
            )
        )
    return csv_text(rows)


def workbook(tabs: Mapping[str, Sequence[Sequence[Cell]]]) -> bytes:
    """An xlsx file. The first row of each tab is its header."""
    from xlsxwriter import Workbook

    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        bold = book.add_format({"bold": True})
        as_day = book.add_format({"num_format": "yyyy-mm-dd"})
        for name, rows in tabs.items():
            sheet = book.add_worksheet(name)
            sheet.freeze_panes(1, 1)
            widths: dict[int, int] = {}
            for down, row in enumerate(rows):
                for across, cell in enumerate(row):
                    if isinstance(cell, str):
                        sheet.write_string(down, across, cell, None if down else bold)
                        widths[across] = max(widths.get(across, _NARROWEST), len(cell))
                    elif isinstance(cell, date):
                        sheet.write_datetime(down, across, cell, as_day)
                        widths[across] = max(widths.get(across, _NARROWEST), len(str(cell)))
                    elif cell is not None and isfinite(cell):
                        sheet.write_number(down, across, cell, None if down else bold)
            for across, width in widths.items():
                sheet.set_column(across, across, min(width, _WIDEST) + 2)
    return file.getvalue()


def _cell(value: str | float) -> str:
    return shield(value) if isinstance(value, str) else str(value).removesuffix(".0")
