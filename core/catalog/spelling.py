"""The ways one title gets written: its numbers, articles, halves and initials.

The catalogue stores what these functions return, so a change here needs a new `schema.FORMAT`.
"""

import re
import unicodedata
from functools import lru_cache

from core.domain.titles import name_key, words

Words = tuple[str, ...]

_ARTICLES = frozenset({"the", "a", "an"})
_FILLERS = _ARTICLES | {"of", "in", "on", "to"}
_SPELLED = "one two three four five six seven eight nine ten eleven twelve thirteen"
_ROMAN = "i ii iii iv v vi vii viii ix x xi xii xiii"
_CARDINALS = {word: str(n) for n, word in enumerate(_SPELLED.split(), 1)}
_NUMERALS = {word: str(n) for n, word in enumerate(_ROMAN.split(), 1)}
_SHORTHAND = _CARDINALS | {
    "doctor": "dr",
    "mister": "mr",
    "saint": "st",
    "versus": "vs",
    "v": "vs",
    "brothers": "bros",
    "n": "and",
    "twenty": "20",
    "thirty": "30",
    "forty": "40",
    "fifty": "50",
}
_COUNTERS = frozenset({"part", "pt", "chapter", "episode", "ep", "vol", "volume"})
_RESPELLED = frozenset({*_NUMERALS, *_SHORTHAND, *_COUNTERS})
# Where a subtitle starts: "Dune: Part Two", "Birdman or (…)", "E.T. the Extra-Terrestrial".
_BREAK = re.compile(
    r":\s|\s[-–—]+\s|,? or[:,]\s|,? or \(|\s\(|(?<=\w\w)[!?]\s|(?<=\.\w\.) (?=the )"
)
_OWNED = re.compile(r"(?!the )(?:[^\s:]+ ){1,3}\S+['’]s (.+)", re.I)
_FIRST_PART = re.compile(
    r"(?<=.) (?:(?:part|chapter|vol\.?|volume) (?:1|i|one)|1|the movie)$", re.I
)
_LETTERS = (
    "αa βv γg δd εe ζz ηi θth ιi κk λl μm νn ξx οo πp ρr σs τt υy φf χh ψps ωo"
    " аa бb вv гg дd еe жzh зz иi йy кk лl мm нn оo пp рr сs тt уu фf хkh цts чch шsh щshch"
    " ъ ыy ь эe юyu яya іi їi єe"
)
_LATIN = {ord(letter[0]): letter[1:] for letter in _LETTERS.split()}
_SEQUEL = re.compile(r"\s(?:and|&) the\s", re.I)


# A title is asked about several times in a row, and a build has 300,000 of them.
@lru_cache(maxsize=256)
def written_words(title: str) -> Words:
    return tuple(words(title))


@lru_cache(maxsize=256)
def plain_words(title: str) -> Words:
    """Its words without "the" and "and", and with "Part Two", "II" and "2" all as 2."""
    plain = written_words(title)
    if not _RESPELLED.isdisjoint(plain):
        plain = _respelled(plain)
    return tuple([word for word in _without_article(plain) if word not in ("and", "the")]) or plain


def telling_words(title: str) -> list[str]:
    """Its plain words, without those that people leave out or get wrong."""
    plain = plain_words(title)
    return [word for word in plain if word not in _FILLERS] or list(plain)


def keys(title: str) -> list[str]:
    """What a title is filed under: as written, and with plain words if that differs."""
    written = "".join(_without_article(written_words(title))) or name_key(title)
    plain = "".join(plain_words(title))
    return [written, plain] if plain and plain != written else [written]


def halves(title: str) -> list[tuple[str, str]]:
    """Each way to cut it into a title and a subtitle."""
    cuts = ((title[: cut.start()], title[cut.end() :]) for cut in _BREAK.finditer(title))
    return [(head, tail) for head, tail in cuts if written_words(head) and written_words(tail)]


def without_owner(title: str) -> str | None:
    """What is left of "National Lampoon's Animal House" when nobody owns it."""
    found = _OWNED.fullmatch(title)
    return found[1] if found else None


def without_first_part(title: str) -> str | None:
    """What "Dune: Part One", "Shrek 1" and "F1: The Movie" are called for short."""
    found = _FIRST_PART.search(title)
    return title[: found.start()].rstrip(" ,:-") if found else None


def romanised(title: str) -> str:
    """Greek and Cyrillic in Latin letters, much as IMDb writes original titles."""
    if not re.search("[α-ωа-я]", title.casefold()):
        return title
    letters = unicodedata.normalize("NFC", " ".join(written_words(title)))
    return letters.replace("ου", "ou").translate(_LATIN)


def initials(title: str) -> set[str]:
    """LOTR for "The Lord of the Rings: The Two Towers", and TTT, and the whole."""
    phrases = map(written_words, [title, *(half for pair in halves(title) for half in pair)])
    spelled = (form for phrase in phrases for form in (phrase, _without_article(phrase)))
    return {"".join(word[0] for word in form) for form in spelled if len(form) >= 3}


def is_numbered(title: str) -> bool:
    """Whether it ends as "Terminator 2" and "Star Trek II" do."""
    plain = plain_words(title)
    return len(plain) > 1 and plain[-1].isdigit() and len(plain[-1]) <= 2


def series_key(title: str) -> str:
    """Equal for films that look like parts of one series."""
    head = next((head for head, _ in halves(title)), title)
    lead = _SEQUEL.split(head)[0]
    # "Harry Potter and the…" is a series, "Beauty and the…" is not.
    name = lead if len(plain_words(lead)) > 1 else head
    plain = plain_words(name)
    return "".join(plain[:-1] if is_numbered(name) else plain) or name_key(title)


def _respelled(written: Words) -> Words:
    plain: list[str] = []
    for place, word in enumerate(written, 1):
        counted = bool(plain) and plain[-1] in _COUNTERS
        # Elsewhere these are a pronoun and "versus".
        numeral = counted or place == len(written) or word not in ("i", "v")
        word = (place > 1 and numeral and _NUMERALS.get(word)) or _SHORTHAND.get(word, word)
        if counted and word.isdigit() and len(plain) > 1:
            plain.pop()
        plain.append(word)
    return tuple(plain)


def _without_article(found: Words) -> Words:
    return found[1:] if len(found) > 1 and found[0] in _ARTICLES else found
