"""When two spellings are one film, or one name."""

import re
import unicodedata
from typing import NamedTuple

FIRST_YEAR, LAST_YEAR = 1870, 2100

# Only accents on Latin and Greek letters go. In other scripts a mark makes another letter.
_ACCENTS = re.compile(r"(?<=[a-zα-ω])[\u0300-\u036f]+")
_PLAIN = str.maketrans(
    {"&": " and ", "ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "ё": "е"}
    | dict.fromkeys("'’‘`´ʼ\ufe0f", "")
)
_ASCII_WORD = re.compile(r"[a-z0-9]+")
_BRACKETED_YEAR = re.compile(r"(.*\S)\s*[(\[]([0-9]{4})[)\]]")
_BARE_YEAR = re.compile(r"(.*[^\s,]),?\s+([0-9]{4})")
_IMDB_ID = re.compile(r"(?:\S*imdb\.com/(?:[\w-]+/)?title/)?tt([0-9]{7,9})(?:[/?#]\S*)?", re.I)


class Named(NamedTuple):
    """A film as someone names it."""

    title: str
    year: int | None = None

    def __str__(self) -> str:
        return f"{self.title} ({self.year})" if self.year else self.title


def tidy(text: str) -> str:
    """One line, single spaces, and no control characters or overrides of writing direction."""
    visible = re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)
    visible = re.sub("[\u200b\ufeff\u202a-\u202e\u2066-\u2069\ud800-\udfff]", "", visible)
    return " ".join(unicodedata.normalize("NFC", visible).split())


def words(text: str) -> list[str]:
    """The words of a text, without case, accents or punctuation."""
    folded = text.casefold().translate(_PLAIN)
    if folded.isascii():
        return _ASCII_WORD.findall(folded)
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", folded).casefold())
    return "".join(c if unicodedata.category(c)[0] in "LNM" else " " for c in bare).split()


def name_key(text: str) -> str:
    """Equal for spellings that differ only in case, accents, spacing and punctuation."""
    return "".join(words(text)) or text.casefold().strip()


def title_key(title: str) -> str:
    """Like `name_key`, and blind to "The" in front or, as indexes have it, after a comma.

    Keys are stored: a change to them needs a migration.
    """
    parts = words(title)
    if len(parts) > 1 and parts[0] == "the":
        del parts[0]
    elif len(parts) > 1 and title.casefold().rstrip().endswith(", the"):
        del parts[-1]
    return "".join(parts) or name_key(title)


def split_year(text: str) -> Named:
    """Read `Dune (1984)`. A bare number stays in the title: see `split_bare_year`."""
    return _with_year(_BRACKETED_YEAR, text) or Named(text)


def split_bare_year(text: str) -> Named | None:
    """The other way to read `Dune 1984`, to try once it proves not to be a title."""
    return _with_year(_BARE_YEAR, text)


def read_imdb_id(text: str) -> int | None:
    """The number in `tt0087182`, or in a link to that page."""
    found = _IMDB_ID.fullmatch(text.strip())
    return int(found[1]) if found else None


def imdb_tag(imdb_id: int) -> str:
    return f"tt{imdb_id:07d}"


def _with_year(pattern: re.Pattern[str], text: str) -> Named | None:
    found = pattern.fullmatch(text)
    if found and FIRST_YEAR <= int(found[2]) <= LAST_YEAR:
        return Named(found[1], int(found[2]))
    return None
