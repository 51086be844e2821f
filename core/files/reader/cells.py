"""What the text of one cell says."""

import html
import re
from functools import lru_cache

from core.domain import limits
from core.domain.scores import Written, read_score
from core.domain.titles import (
    FIRST_YEAR,
    LAST_YEAR,
    Named,
    name_key,
    read_imdb_id,
    split_year,
    tidy,
)

_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_NO_SCORE = re.compile(
    r"[-–—_?.\\/x ]*|#?n[/.]?a\.?|nan|null|none|nil|tb[adc]|\\n|#\w+(/0)?[!?]|-1(\.0+)?", re.I
)
_REMARK = re.compile(r"(?<=[^\s*])\s*(\*+|!+|\(\D*\)|\s[-–—]\s\D+)$")
_EXPONENT = re.compile(r"\d(\.\d+)?e[-+]?\d\d?", re.I)
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_LETTER_GRADE = re.compile(r"[A-FS][+\-−]{0,2}", re.I)
_YEAR = re.compile(r"(?<![\d.])(\d)[,. \xa0\u202f']?(\d{3})(?!\d)|(?<=\d\.)(\d)(\d{3})$")
_EDITION = re.compile(r"(?<=\S [(\[](?:19|20)\d\d[)\]])\s.*")  # whatever follows the year
_LINKED = re.compile(r"\[\[(.+)\]\]|\[(.+)\]\(https?://\S+\)")  # as note-taking apps write titles
_BREAK = re.compile(r"<br ?/?>|</p>|</?blockquote>", re.I)
_TAG = re.compile(r"</?(?:[abipu]|em|strong)(?: href=[^<>]*)?>", re.I)

PLANNED = "still to watch"
_LONGEST_KIND = 40
# IMDb translates its types, but the stems are much the same in all its languages.
_KINDS = {
    "episode": re.compile("episod|folge|capitulo|एपिसोड"),
    "series": re.compile(
        r"^(tv|(tv)?shows?|season|s\d+e\d+)$|^(?!.*(mini|मिनी)).*(seri(?!ous|alk)|podcast|सीरी)"
    ),
    "game": re.compile("game|jeu$|jeuvideo|juego|jogo|gioco|videospiel|गेम"),
    "book or record": re.compile("^((audio|e)?book|novel|comic|manga|album)s?$"),
    PLANNED: re.compile("^(plan|want)?towatch$"),
}


def shield(text: str) -> str:
    """Keep a spreadsheet from running the text as a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def unshield(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def is_blank(text: str) -> bool:
    """Empty, or one of the ways to write that there is no score."""
    return bool(_NO_SCORE.fullmatch(text))


def is_letter_grade(text: str) -> bool:
    return bool(_LETTER_GRADE.fullmatch(text))


@lru_cache(maxsize=4096)
def score_in(text: str) -> Written | None:
    """A score, which may have a remark after it: `8 (rewatch)`."""
    if len(text) > limits.TITLE_LENGTH or is_blank(text):
        return None
    text = _REMARK.sub("", text.translate(_FULL_WIDTH).strip()).lstrip("+'")
    if _EXPONENT.fullmatch(text):
        text = f"{float(text):f}"
    score = read_score(text if text.strip("*½") else text.replace("*", "★"))
    if score and score.scale is not None and not 1 <= score.scale <= limits.TOP_OF_SCALE:
        return None
    return score


def could_be_score(text: str) -> bool:
    score = score_in(text)
    return score is not None and 0 <= score.value <= limits.TOP_OF_SCALE


def year_in(text: str) -> int | None:
    """From `1984`, `1,984` or a whole date."""
    years = (int("".join(digits)) for digits in _YEAR.findall(text))
    return next((year for year in years if FIRST_YEAR <= year <= LAST_YEAR), None)


def is_year(text: str) -> bool:
    """A year and nothing else."""
    return len(text) < 7 and bool(year_in(text)) and not re.search(r"\.[1-9]$", text)


def imdb_id_in(text: str) -> int | None:
    """From a column known to hold IMDb ids, where the `tt` may be missing."""
    return read_imdb_id(f"tt{text:0>7}" if text.isdecimal() else text) or None


def film_in(title: str, year: str = "") -> Named:
    """A year in brackets is part of the title only if the year column says another."""
    title, stated = tidy(title), year_in(year)
    if len(title) > 2 * limits.TITLE_LENGTH:
        return Named(title)
    title = _LINKED.sub(r"\1\2", title)
    named = split_year(_EDITION.sub("", title))
    return named if stated in (None, named.year) else Named(title, stated)


@lru_cache(maxsize=256)
def kind_in(text: str) -> str | None:
    """What a cell of a type or status says, unless it is that of a film that was seen."""
    if "://" in text:
        return "series" if "/tv/" in text.lower() else None
    key = name_key(text[:_LONGEST_KIND])
    return next((kind for kind, stems in _KINDS.items() if stems.search(key)), None)


def review_in(text: str) -> str:
    """Plain text, from the little HTML that Letterboxd allows."""
    if is_blank(text):
        return ""
    plain = html.unescape(_TAG.sub("", _BREAK.sub("\n", text[: 4 * limits.REVIEW_LENGTH])))
    return shorten("\n".join(map(tidy, plain.splitlines())).strip(), limits.REVIEW_LENGTH)


def shorten(text: str, length: int = 30) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"
