"""The files that Matinee hands out."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from math import floor, isfinite

from core.domain.titles import imdb_tag
from core.files.contents import Contents, NightRow
from core.files.reader.cells import shield

_NARROWEST, _WIDEST = 8, 45  # characters


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    """CSV in which no text can pass for a formula. Numbers have to be given as numbers."""
    text, written = io.StringIO(), cache(_cell)  # most cells repeat
    csv.writer(text, lineterminator="\n").writerows(
        [written(cell) if isinstance(cell, (str, float)) else cell for cell in row] for row in rows
    )
    return text.getvalue()


def csv_file(rows: Iterable[Sequence[object]]) -> bytes:
    """With the byte order mark that makes Excel read it as UTF-8."""
    return csv_text(rows).encode("utf-8-sig")


def listing_csv(contents: Contents) -> str:
    """What an import would bring, a rating a row."""
    rows: list[Sequence[object]] = [
        ("member", "title", "year", "rating", "scale", "date", "imdb_id", "watched_on", "picker")
    ]
    names = [member.name or "me" for member in contents.members]
    for member, at, score, scale, day, *_, night in contents.ratings:
        title, year, imdb_id, *_ = contents.films[at]
        _, watched_on, picker = NightRow(at) if night is None else contents.nights[night]
        picked_by = None if picker is None else names[picker]
        rows.append(
            (names[member], title, year, score, scale, day, _tag(imdb_id), watched_on, picked_by)
        )
    return csv_text(rows)


def letterboxd_csv(contents: Contents) -> bytes:
    """One member's ratings for Letterboxd's importer, which takes half stars from ½ to 5."""
    rows: list[Sequence[object]] = [("Title", "Year", "imdbID", "Rating", "WatchedDate")]
    for rating in contents.ratings:
        film = contents.films[rating.film]
        stars = max(1, floor(10 * (rating.score or 0) / rating.scale + 0.5)) / 2
        rows.append((film.title, film.year, _tag(film.imdb_id), stars, rating.watched_on))
    return csv_text(rows).encode()


def workbook(tabs: Mapping[str, Sequence[Sequence[str | float | None]]]) -> bytes:
    """An xlsx file. The first row of each tab is its header."""
    from xlsxwriter import Workbook

    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        bold = book.add_format({"bold": True})
        for name, rows in tabs.items():
            sheet = book.add_worksheet(name)
            sheet.freeze_panes(1, 1)
            widths: dict[int, int] = {}
            for down, row in enumerate(rows):
                for across, cell in enumerate(row):
                    if isinstance(cell, str):
                        sheet.write_string(down, across, cell, None if down else bold)
                        widths[across] = max(widths.get(across, _NARROWEST), len(cell))
                    elif cell is not None and isfinite(cell):
                        sheet.write_number(down, across, cell, None if down else bold)
            for across, width in widths.items():
                sheet.set_column(across, across, min(width, _WIDEST) + 2)
    return file.getvalue()


def _cell(value: str | float) -> str:
    return shield(value) if isinstance(value, str) else str(value).removesuffix(".0")


def _tag(imdb_id: int | None) -> str | None:
    return imdb_tag(imdb_id) if imdb_id else None
