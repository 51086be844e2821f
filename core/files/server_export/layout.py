"""What the writer and the reader agree on. A row is one record, and their order means nothing."""

import re
from datetime import date
from enum import StrEnum

# The first release wrote only these. Its films' rows had the picker and the date of watching.
FIRST_COLUMNS = (
    *("member", "title", "year", "rating", "scale", "date", "source"),
    *("record", "account", "twin", "imdb_id"),
)
COLUMNS = (
    *FIRST_COLUMNS,
    *("night", "order", "review", "detail", "other_name", "other_year", "other_twin"),
)

# What `detail` can say of a member, a film and a viewing.
GUEST, LINK_FIXED, SPOILER = "guest", "link fixed", "spoiler"

# However a spreadsheet rewrites the dates, this one shows whether day or month comes first.
TELLTALE_DATE = date(2000, 12, 31)

# Text that a spreadsheet would turn into a number, a date or a truth value: 007, 9/11, May 5.
_CONVERTIBLE = re.compile(
    r"""'.* | true | false | (?![1-9]\d{0,9}$)(?=.*\d)
        ( [\W\d] | e | [ap]m | (jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}+ )++""",
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)


class Record(StrEnum):
    SERVER = "server"
    MEMBER = "member"
    RETIRED_MEMBER = "retired member"
    FORMER_NAME = "former name"
    FILM = "film"
    OTHER_TITLE = "other title"
    NIGHT = "night"
    RATING = "rating"
    EARLIER_SCORE = "earlier score"
    SEEN = "seen"
    OWN_WATCHLIST = "own watchlist"
    SERVER_WATCHLIST = "server watchlist"


def protect(text: str) -> str:
    """Keep a spreadsheet from converting the text."""
    return f"'{text}" if _CONVERTIBLE.fullmatch(text) else text


def unprotect(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _CONVERTIBLE.fullmatch(cell[1:]) else cell
