"""A title, a score and a review typed as one line: `Toy Story 3 4.5 made me cry`.

Titles hold numbers and so do reviews, so a line is cut wherever a score could stand, and the films
that are known decide among the cuts. Where they cannot, the member is asked.
"""

import re
from collections.abc import Iterator, Mapping
from enum import IntEnum
from itertools import islice
from typing import NamedTuple

from core.domain import limits
from core.domain.errors import Refusal
from core.domain.records import Review
from core.domain.scores import parse_score, read_score

_MOST_CUTS = 6
_LONGEST_SCORE = 32
_USUAL_SCALES = (5, 10, 100)

_SCORE_START = re.compile(r"(?<=\s)(?=\S)|(?<=[^★⭐\ufe0f\d\s])(?=[★⭐])")
_SCORE_END = re.compile(r"(?<=\S)(?=[!?.,;:…]*(?:\s|$))")
_BEFORE_SCORE = re.compile(r"(?:\s+[·–—=-]|[:,])?\s*$")
_AFTER_SCORE = re.compile(r"[!?.,;:…]*\s*(?:[·–—-]\s+)?")
_COUNTERS = ("part", "chapter", "episode", "vol", "vol.", "volume")
# What comes before the number in "Kill Bill: Vol. 1", and after it in "Saw 2 (2005)".
_COUNTER = re.compile(rf"[:,-] (?:{'|'.join(map(re.escape, _COUNTERS))})$", re.IGNORECASE)
_SUBTITLE = re.compile(r": [A-Z]| \([0-9]{4}\)|.* \(as typed\)")
_HIDDEN = re.compile(r"\|\|(.+?)\|\|", re.DOTALL)  # Discord's own mark for a spoiler

_NUMBERS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_NUMBER = rf"(?:{'|'.join(_NUMBERS)}|\d+)"
# A number in words is a score only with "stars" or "out of": many titles end in one.
_IN_WORDS = re.compile(
    rf"""(?:(?P<whole>{_NUMBER}) (?P<half>\ and\ a\ half)? | half\ a)
         \ (?:stars?|out\ of\ (?P<top>{_NUMBER}))""",
    re.VERBOSE | re.IGNORECASE,
)
_SMALL_WORDS = {"a", "an", "and", "at", "for", "from", "in", "of", "on", "the", "to", "vs"}


class Known(IntEnum):
    """How well some words name a film."""

    NO = 0
    ROUGHLY = 1
    EXACTLY = 2


class Reading(NamedTuple):
    title: str
    score: str | None = None
    review: str = ""


class Meaning(NamedTuple):
    """One reading, or a question and the readings that answer it."""

    readings: list[Reading]
    question: str = ""


class Cut(NamedTuple):
    title: str
    score: str
    review: str
    numbered: str  # the title with the score, as typed

    @property
    def reading(self) -> Reading:
        return Reading(self.title, self.score, self.review)

    @property
    def is_bare(self) -> bool:
        """A whole number and no more, as in the title of a sequel."""
        return self.score.isdecimal()

    @property
    def could_be_title(self) -> bool:
        """As in Jackass 2.5 or Fahrenheit 9/11. Stars never are."""
        return "★" not in self.score and "⭐" not in self.score

    @property
    def has_subtitle(self) -> bool:
        """Whether what follows is written like the rest of a title: "2 Judgment Day"."""
        telling = [word for word in self.review.split() if word not in _SMALL_WORDS]
        return bool(telling) and all(word[0].isupper() and not word.isupper() for word in telling)


def cuts(line: str) -> list[Cut]:
    """Each place where a score could stand, from the left."""
    return list(islice(_cuts(line.strip()), _MOST_CUTS))


def possible_titles(line: str) -> set[str]:
    """What `interpret` needs to know about. A line without a score needs nothing."""
    titles = set()
    for cut in cuts(line):
        titles |= {line, cut.title, cut.numbered, _without_number(cut)}
    return {title for title in titles if len(title) <= limits.TITLE_LENGTH}


def interpret(line: str, scale: float, known: Mapping[str, Known]) -> Meaning:
    found = cuts(line)
    whole = Reading(line)
    if not found:
        return Meaning([whole])
    if suggested := [cut for cut in found if cut.numbered.startswith(f"{cut.title} · ")]:
        return with_score(suggested[0].reading, scale)
    last = found[-1]
    if known.get(line) is Known.EXACTLY and (last.review or last.could_be_title):
        is_a_part = last.title.split()[-1].lower() in _COUNTERS and not known.get(last.title)
        if not last.review and not is_a_part and _is_usual(last, scale):
            return _either(last, whole)
        return Meaning([whole])

    if not last.review and _fits(last.score, scale):
        found = [cut for cut in found if _fits(cut.score, scale)]
    if after_titles := [cut for cut in found if known.get(cut.title)]:
        cut = after_titles[-1]
        rival = _rival_of_known(cut, found, line, known)
    elif cut_and_rival := _among_unknown(found, line, scale):
        cut, rival = cut_and_rival
    else:
        return Meaning([whole])

    if not _fits(cut.score, scale):
        as_title = Reading(cut.numbered, None, cut.review) if cut.is_bare else None
        return _off_scale(cut.reading, scale, rival or as_title)
    return _either(cut, rival) if rival else with_score(cut.reading, scale)


def with_score(reading: Reading, scale: float) -> Meaning:
    """For a reading whose title is settled. Its score may still be meant on another scale."""
    score = _in_figures((reading.score or "").rstrip("!"))
    # A suggestion brings its own score along, which gives way.
    reading = Reading(re.sub(r" · [\d.,/]+$", "", reading.title), score, reading.review)
    if not (written := read_score(score)):
        return Meaning([reading])
    if not _fits(score, scale):
        return _off_scale(reading, scale, None)
    if "star" in score.lower() and not written.scale and written.value <= 5 < scale:
        choices = [reading._replace(score=f"{written.value:g}/{top:g}") for top in (5, scale)]
        return Meaning(choices, f"Is that out of 5, or out of {scale:g}?")
    return Meaning([reading])


def review_of(reading: Reading, more: str = "", spoiler: bool = False) -> Review:
    """What was typed on and what was given apart, as one. It is hidden if any of it is."""
    text, hidden = _HIDDEN.subn(r"\1", f"{reading.review}\n{more}".strip())
    return Review(text, bool(text) and (spoiler or hidden > 0))


def _cuts(line: str) -> Iterator[Cut]:
    reached = 0
    for start in _SCORE_START.finditer(line, 0, limits.TITLE_LENGTH + _LONGEST_SCORE):
        begin = start.start()
        if begin < reached or not (end := _end_of_score(line, begin)):
            continue
        reached = end
        title = _BEFORE_SCORE.sub("", line[:begin], count=1)
        review = _AFTER_SCORE.sub("", line[end:], count=1)
        is_in_title = _COUNTER.search(title) or _SUBTITLE.match(line, end)
        # In "Toy Story 3 4" the 4 is no review.
        if title and not is_in_title and not read_score(_in_figures(review.rstrip("!?."))):
            yield Cut(title, _in_figures(line[begin:end]), review, line[:end])


def _end_of_score(line: str, begin: int) -> int | None:
    """Of the longest that begins here, so that `9 / 10` is not cut down to `9`."""
    ends = [found.start() for found in _SCORE_END.finditer(line, begin + 1)]
    for end in reversed([end for end in ends if end - begin <= _LONGEST_SCORE]):
        written = read_score(_in_figures(line[begin:end]))
        if written and written.value <= limits.TOP_OF_SCALE:
            return end
    return None


def _in_figures(score: str) -> str:
    """From "four and a half stars" to "4.5 stars". Other text stays as it is."""
    score = re.sub(r"(?<=\d) 1/2\b", ".5", score)
    found = _IN_WORDS.fullmatch(score)
    if not found:
        return score
    number = _figure(found["whole"] or "0") + (".5" if found["half"] or not found["whole"] else "")
    return f"{number}/{_figure(found['top'])}" if found["top"] else f"{number} stars"


def _figure(number: str) -> str:
    return str(_NUMBERS.index(number.lower())) if number.lower() in _NUMBERS else number


def _without_number(cut: Cut) -> str:
    """People number a sequel that has only a subtitle: "Ice Age 2 The Meltdown"."""
    return f"{cut.title} {cut.review}".strip()


def _rival_of_known(
    cut: Cut, found: list[Cut], line: str, known: Mapping[str, Known]
) -> Reading | None:
    """Another way to read a line that starts with a known film and a score."""
    if not cut.review:
        return None
    later = found[found.index(cut) + 1 :]
    if cut.is_bare:
        for other in later:
            if other.title == cut.numbered or not other.review:
                return other.reading
        if cut.has_subtitle or known.get(_without_number(cut)) is Known.EXACTLY:
            return Reading(line)
    if cut.could_be_title and known.get(cut.numbered) is Known.EXACTLY:
        return Reading(cut.numbered, None, cut.review)
    return None


def _among_unknown(found: list[Cut], line: str, scale: float) -> tuple[Cut, Reading | None] | None:
    """With no known film to go by: the likeliest cut, and any rival. None if it is all title."""
    last = found[-1]
    marked = [cut for cut in found if not cut.is_bare and not cut.has_subtitle]
    fitting = [cut for cut in found if _fits(cut.score, scale)]
    if not last.review and (last in fitting or not last.is_bare):
        early = [cut for cut in fitting if cut.review and not cut.has_subtitle]
        return (early[0], last.reading) if early else (last, None)
    if marked:
        return marked[0], marked[1].reading if len(marked) > 1 else None
    if before_reviews := [cut for cut in fitting if not cut.has_subtitle]:
        # Of two numbers in a row, the first belongs to the title.
        titles = {cut.title for cut in before_reviews}
        return next(cut for cut in before_reviews if cut.numbered not in titles), Reading(line)
    if not last.review and int(last.score) <= 10:
        return last, None
    return None


def _fits(score: str, scale: float) -> bool:
    return not _complaint(score, scale)


def _is_usual(cut: Cut, scale: float) -> bool:
    """9/10 is a score, and 9/11 is not."""
    written = read_score(cut.score)
    on_a_usual_scale = written is not None and written.scale in (None, scale, *_USUAL_SCALES)
    return on_a_usual_scale and _fits(cut.score, scale)


def _complaint(score: str, scale: float) -> str:
    try:
        parse_score(score, scale)
    except Refusal as refusal:
        return str(refusal)
    return ""


def _either(cut: Cut, rival: Reading) -> Meaning:
    return Meaning([cut.reading, rival], f"Is {cut.score} part of the title, or your score?")


def _off_scale(reading: Reading, scale: float, rival: Reading | None) -> Meaning:
    """Offer 8/10 for an 8 on a server out of 5."""
    score = reading.score or ""
    readings = [rival] if rival else []
    written = read_score(score)
    if written and not written.scale and scale < written.value <= _USUAL_SCALES[-1]:
        top = next(top for top in _USUAL_SCALES if written.value <= top)
        readings.insert(0, reading._replace(score=f"{written.value:g}/{top}"))
    return Meaning(readings, _complaint(score, scale))
