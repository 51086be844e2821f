"""One member's viewings, as Letterboxd's importer takes them."""

import html
import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from math import floor

from core.domain.occasions import is_diary_entry
from core.domain.titles import imdb_tag
from core.files.contents import Contents, FilmRow, ViewingRow
from core.files.reader.cells import shield

FILE_BYTES = 1_000_000

_HEADER = b"Title,Year,imdbID,Rating,WatchedDate,Rewatch,Review\n"
_NEEDS_QUOTES = re.compile(r'[",;\\\t\r\n]')
_LAST_BACKSLASH = re.compile(r'(?<=\\)(?="|\Z)')  # it would escape the quotation mark after it
_FORMULA_INSIDE = re.compile(r"(?<=[,;\t\r\n])(?=[=+\-@])")


def letterboxd_csvs(contents: Contents) -> list[bytes]:
    """As few files as it takes. A film's rows stay together, unless they alone fill a file."""
    of_film = defaultdict[int, list[ViewingRow]](list)
    for viewing in contents.viewings:
        of_film[viewing.film].append(viewing._replace(watched_on=_day_watched(viewing, contents)))
    files = [bytearray(_HEADER)]
    for film, viewings in of_film.items():
        lines = list(_lines(contents.films[film], viewings))
        whole = b"".join(lines)
        for piece in [whole] if len(_HEADER) + len(whole) <= FILE_BYTES else lines:
            if len(files[-1]) + len(piece) > FILE_BYTES:
                files.append(bytearray(_HEADER))
            files[-1] += piece
    return list(map(bytes, files))


def _day_watched(viewing: ViewingRow, contents: Contents) -> date | None:
    """Any date makes a diary entry there, so the day of a mere rating is left out."""
    if viewing.night is not None:
        return contents.nights[viewing.night].watched_on
    return viewing.watched_on if is_diary_entry(viewing) else None


def _lines(film: FilmRow, viewings: list[ViewingRow]) -> Iterator[bytes]:
    """Diary entries, then undated reviews. The last score given is the member's rating."""
    diary = sorted((v for v in viewings if v.watched_on), key=lambda v: v.watched_on or date.min)
    rows = diary + [viewing for viewing in viewings if viewing.review and not viewing.watched_on]
    scored = [viewing for viewing in viewings if viewing.score is not None]
    last_stars = next((_stars(row) for row in reversed(rows) if row.score is not None), None)
    if scored and _stars(scored[-1]) != last_stars:
        rows.append(scored[-1]._replace(watched_on=None, review=""))
    for place, row in enumerate(rows or viewings[-1:]):
        cells = (
            _text(film.title),
            film.year,
            film.imdb_id and imdb_tag(film.imdb_id),
            _stars(row),
            row.watched_on,
            "true" if place and row.watched_on else None,
            _text(html.escape(row.review, quote=False)),  # it takes a review as HTML
        )
        yield (",".join(str(cell or "") for cell in cells) + "\n").encode()


def _stars(viewing: ViewingRow) -> str | None:
    """It has half stars from ½ to 5."""
    if viewing.score is None:
        return None
    halves = max(1, floor(10 * viewing.score / viewing.scale + 0.5))
    return f"{halves / 2:g}"


def _text(text: str) -> str:
    if '"' in text:
        # A spreadsheet takes \" for the end of the cell, and what follows for further cells.
        text = _FORMULA_INSIDE.sub(" ", text)
    escaped = shield(_LAST_BACKSLASH.sub(" ", text)).replace('"', '\\"')
    return f'"{escaped}"' if _NEEDS_QUOTES.search(text) else escaped
