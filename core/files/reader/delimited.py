"""CSV and its relatives, as rows."""

import csv
import io
from collections.abc import Iterator
from itertools import islice

from core.domain import limits
from core.domain.errors import Refusal
from core.files.reader.tables import Row, filled_rows

_SEPARATORS = "\t;|,"  # on a tie the comma loses, since titles and decimals have it too
_SAMPLE_CHARACTERS = 20_000


def text_rows(data: bytes) -> list[Row]:
    from charset_normalizer import from_bytes

    decoded = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if decoded is None or "\0" in (text := str(decoded)):
        raise Refusal(
            "That file is not a spreadsheet, or its text encoding is unknown. "
            "Send CSV (UTF-8), TSV, xlsx, xls, ods or a Letterboxd ZIP."
        )
    if text.lstrip().startswith(("<", "{", "[{", "[\n", "%PDF")):
        raise Refusal("That is a web page, JSON or PDF, not a table. Download it as CSV or xlsx.")
    if text.startswith("Title,Year,imdbID"):  # written for Letterboxd's importer, with its quoting
        text = text.replace('\\"', '""')
    csv.field_size_limit(limits.UNPACKED_BYTES)
    sample = text.lstrip()[:_SAMPLE_CHARACTERS]
    separator = max(_SEPARATORS, key=lambda separator: _rows_split(sample, separator))
    return filled_rows(_records(text, separator))


def _rows_split(sample: str, separator: str) -> int:
    rows = csv.reader(io.StringIO(sample, newline=""), delimiter=separator, skipinitialspace=True)
    return sum(len(row) > 1 for row in rows)


def _records(text: str, separator: str) -> Iterator[list[str]]:
    """Forgives stray quotation marks, unless one swallows the lines after it."""
    lines, checked = io.StringIO(text, newline=""), 0
    again = io.StringIO(text, newline="") if '"' in text else lines
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    start = 0
    for cells in reader:
        if reader.line_num > start + 1:
            record = islice(again, start - checked, reader.line_num - checked)
            try:
                list(csv.reader(record, delimiter=separator, skipinitialspace=True, strict=True))
            except csv.Error:
                raise Refusal(f"A quotation mark on line {start + 1} is never closed.") from None
            checked = reader.line_num
        start = reader.line_num
        yield cells
