"""What a heading says about the cells under it."""

import re
import tomllib
from enum import Enum, auto
from functools import lru_cache
from importlib.resources import files
from typing import NamedTuple

from core.domain import limits
from core.domain.titles import tidy, words


class Topic(Enum):
    """In order of precedence: "Average rating" is a summary, and "Date rated" a date."""

    SUMMARY = auto()
    OUTSIDE = auto()  # critics and the crowd
    DETAIL = auto()
    CRITERION = auto()  # a mark for one side of a film
    REVIEW = auto()
    KIND = auto()
    PICKER = auto()
    DATE = auto()
    YEAR = auto()
    SCALE = auto()
    RATING = auto()
    MEMBER = auto()
    TITLE = auto()
    NAME = auto()  # of a film or of a member


VOCABULARY = tomllib.loads((files(__package__) / "vocabulary.toml").read_text("utf-8"))
_TOPICS = {word: topic for topic in Topic for word in VOCABULARY[topic.name.lower()].split()}
_FILLERS = frozenset(VOCABULARY["fillers"].split())
_SCALE = re.compile(
    r"[(\[]?\s*(?:/|\bout of|\b[01] ?(?:-|–|to)|\bsur|\bvon)\s*(\d{1,3})\s*[)\]]?|\((5|10|100)\)"
    r"|\b(5|10|100)[ -]?(?:star|point)s?(?: scale)?\b",
    re.I,
)
_PHRASES = [
    (re.compile(pattern, re.I), meaning)
    for pattern, meaning in {
        r"^(#|№|n°|id)$": "number",
        r"#": " number ",
        r"\b(rated|reviewed|scored)[ _]?by\b": "member",
        r"\breleased?[ _]?date\b": "release",
        r"\bst(an)?d?(ard)?\.? ?dev\b": "stdev",
        r"\byear[ _]?(watched|seen)\b": "season",
        r"\(min\)": "minutes",
        r"^(out of|max (score|rating))$": "scale",
    }.items()
]
_RATING_WORD = "|".join(VOCABULARY["rating"].split())
_RATING_AFFIX = re.compile(
    rf"""(?:['’]s?)? [\s_:.(\[-]+ (?:{_RATING_WORD}) [)\]]?$
       | (?<=\w\w) (?:rating|score)s?$
       | ^(?:{_RATING_WORD}) (?: [\s_:.-]+ (?:(?:by|from|de|von)\s)? | (?=[(\[]) )""",
    re.IGNORECASE | re.VERBOSE,
)
_FORM_QUESTION = re.compile(r"([^\[]*)\[(.+)\]")  # Google Forms: "Your scores [Alien]"
_RATE_THIS = re.compile(r"(How .* you rate) (?!it\b|th(?:is|e) (?:film|movie))(.+?) ?\?", re.I)
_CAMEL_HUMP = re.compile(r"(?<=[^\W\dA-Z_])(?=[A-Z][a-z])")
_RUN_TOGETHER = re.compile(
    rf"(?P<first>.{{2,}}?)(?P<last>{_RATING_WORD}|date|title|name|year|time|by|id|critics|tomatoes)"
)
_COMPOUND = re.compile(r"(tytul|titel|titulo)(.{4,})")


class Label(NamedTuple):
    topics: frozenset[Topic]  # of its words
    hint: Topic | None  # the foremost of them: of "Ada's notes", but also of "Mean Girls"
    topic: Topic | None  # the same, if every word is one that headings use
    name: str  # without "rating" and the scale: "Ada" from "Ada's score (/10)"
    scale: float | None
    words: list[str]  # run-together ones apart


@lru_cache(maxsize=1024)
def read_label(text: str) -> Label:
    text = tidy(text[: 2 * limits.TITLE_LENGTH])
    scale = None
    found = _SCALE.search(text)
    if found and 2 <= (top := int("".join(found.groups("")))) <= limits.TOP_OF_SCALE:
        scale, text = float(top), tidy(text.replace(found[0], " ")) or "rating"
    parts = _label_words(text)
    if asked := _FORM_QUESTION.fullmatch(text) or _RATE_THIS.fullmatch(text):
        about = Topic.REVIEW if read_label(asked[1]).hint is Topic.REVIEW else Topic.RATING
        return Label(frozenset([about]), about, None, asked[2], scale, parts)
    meaningful = [word for word in parts if word not in _FILLERS]
    topics = frozenset(_TOPICS[word] for word in meaningful if word in _TOPICS)
    hint = min(topics, key=lambda topic: topic.value, default=None)
    is_film = parts[:1] == ["the"] and hint is not Topic.TITLE  # The Host, The Hours, The Player
    familiar = all(word in _TOPICS for word in meaningful) and not is_film
    name = _RATING_AFFIX.sub("", text).strip()
    if name != text and name.startswith(("(", "[")):
        name = name[1:-1]
    name = text if not name or name.isdecimal() else name
    return Label(topics, hint, hint if familiar else None, name, scale, parts)


def _label_words(text: str) -> list[str]:
    text = _CAMEL_HUMP.sub(" ", text)
    for phrase, meaning in _PHRASES:
        text = phrase.sub(meaning, text)
    return [part for word in words(text) for part in _parts(word)]


def _parts(word: str) -> list[str]:
    """`pickedby` and `adarating` as two words, but not `toby`."""
    if word not in _TOPICS and (found := _RUN_TOGETHER.fullmatch(word)):
        first = _parts(found["first"])
        if first[-1] in _TOPICS or found["last"].startswith(("rating", "score")):
            return [*first, found["last"]]
    return list(found.groups()) if (found := _COMPOUND.fullmatch(word)) else [word]
