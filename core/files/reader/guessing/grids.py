"""In a grid, which columns hold the scores of a member, or of a film."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice
from statistics import median
from typing import NamedTuple

from core.domain import limits
from core.domain.scores import infer_scale
from core.domain.titles import words
from core.files.reader.cells import is_letter_grade, score_in
from core.files.reader.guessing import arithmetic
from core.files.reader.guessing.evidence import Evidence
from core.files.reader.guessing.layouts import IN_NAMES, Layout
from core.files.reader.guessing.rows import (
    INITIALS,
    REASONS,
    SUMMARY,
    UNLIKE,
    is_summary,
    odd_names,
)
from core.files.reader.labels import Topic, read_label
from core.files.reader.tables import Column

IN_WORDS, IN_GRADES = "scores in words", "letter grades"
SEVERAL = "one of a member's several columns"
IN_PARTS = "marks for a part of the film"
_MOST_SUMMED = 500  # columns: past that, a total is told by its heading or its size


class Verdict(NamedTuple):
    reason: str = ""  # for leaving a column out
    is_sure: bool = True


class Grid:
    """The columns whose headings and figures both pass, and what they say about the others."""

    def __init__(
        self, columns: list[Column], chosen: set[Column], layout: Layout, evidence: Evidence
    ) -> None:
        self.evidence, self.of_films = evidence, not layout.titles
        names = (layout.people or layout.titles[0]).cells[: arithmetic.SAMPLE]
        self.rows = [at for at, name in enumerate(names) if name and not is_summary(name)]
        named = [c for c in columns if c.holds_scores and (c in chosen or is_name(c, layout))]
        self.odd = _by_figures({column: self._line(column) for column in named}, chosen)
        self.lines = {column: self._line(column) for column in named if column not in self.odd}

        self.owners = Owners(self.lines)
        self.top = infer_scale(value for line in self.lines.values() for value in line if value)
        headings = {column.label.name for column in self.lines}
        self.has_people = any(map(evidence.is_person, headings))
        self.odd_names = odd_names(headings, evidence)
        self.uses = Counter(word for column in self.lines for word in set(words(column.label.name)))
        self.in_tenths = list(filter(is_in_tenths, self.lines))
        suffixed = sum(Topic.RATING in column.label.topics for column in self.lines)
        self.is_suffixed = 2 * suffixed > len(self.lines)

    def judge(self, column: Column) -> Verdict | None:
        """None unless the column holds scores, or may be meant to."""
        label = column.label
        is_person = not label.hint and self.evidence.is_person(label.name)
        if column in self.lines:
            return Verdict(self._why_unlike(column), is_sure=False)
        if column in self.odd:
            reason, is_sure = self.odd[column]
            return Verdict(reason, is_sure and not is_person)
        if column.holds_scores:
            is_sure = not self._may_be_name(column) or self._is_disproven(column)
            return Verdict(REASONS.get(label.hint, "an unclear heading"), is_sure)
        if not column.sample:  # a newcomer's, or next week's film's
            is_awaited = not label.hint and words(column.heading) and is_person != self.of_films
            return Verdict() if is_awaited else None
        if (reason := why_not(column, self.evidence)) in (IN_WORDS, IN_GRADES):
            return Verdict(reason, is_sure=bool(label.topic) or not self.lines)
        return None

    def _line(self, column: Column) -> arithmetic.Line:
        return arithmetic.figures([column.cells[at] for at in self.rows])

    def _why_unlike(self, column: Column) -> str:
        """A ground for asking about a column that has passed the arithmetic."""
        label, of_films = column.label, self.of_films
        if column.name != column.heading and not of_films:
            return "a name used twice"
        if reason := self._why_no_name(column):
            return reason
        if self.evidence.film_likeness([label.name]) == (1 if of_films else -1):
            return ""
        if self.is_suffixed and Topic.RATING not in label.topics:
            return UNLIKE
        if of_films:
            return REASONS.get(label.hint, "") if column is next(reversed(self.lines)) else ""
        if read_label(label.name).topic:
            return IN_PARTS
        is_like_a_critic = self.in_tenths == [column] and None not in self.lines[column]
        return REASONS[Topic.OUTSIDE] if is_like_a_critic else ""

    def _why_no_name(self, column: Column) -> str:
        name = column.label.name
        if self.of_films:
            is_question = name.endswith("?") and not self.evidence.is_film(name)
            return "a question, not a title" if is_question else ""
        # "Ada before" shares one word with "Ada after", and the other with "Bo before".
        shared = [word for word in words(name) if self.uses[word] > 1]
        if len(shared) > 1 and 1 < self.uses[tag(column)] < len(self.lines):
            return SEVERAL
        return self.odd_names.get(name, "")

    def _may_be_name(self, column: Column) -> bool:
        """Whether a heading with a familiar word in it may yet name a film or a member."""
        label = column.label
        if self.of_films:  # Split and Run are films
            is_word = len(label.words) < 2 and "number" not in label.words
            return (is_word and label.topic not in REASONS) or self.evidence.is_film(column.heading)
        if label.topic is Topic.RATING:  # the club's, unless the rest are marks for plot or gore
            return len(self.lines) < 2 or not self.has_people
        if label.topic:
            return bool(INITIALS.fullmatch(column.heading))
        return label.hint is not Topic.OUTSIDE and not self.owners.of(column)  # Mean Dave

    def _is_disproven(self, column: Column) -> bool:
        line, others = self._line(column), list(islice(self.lines.values(), _MOST_SUMMED))
        is_off_scale = 2 * sum(bool(value and value > self.top) for value in line) > len(line)
        return (
            is_off_scale or arithmetic.is_numbering(line) or arithmetic.summarises(line, others) > 2
        )


class Owners:
    """Finds the column of scores whose member or film a heading such as "Ada's notes" names."""

    def __init__(self, scored: Iterable[Column]) -> None:
        self.named = {_stems(words(c.label.name)): c for c in scored if not c.label.topic}

    def of(self, column: Column) -> Column | None:
        said = _stems(column.label.words)
        runs = (run for n in range(len(said), 0, -1) for run in (said[:n], said[-n:]))
        return next(filter(None, map(self.named.get, runs)), None)


def tag(column: Column) -> str:
    """The last word of a heading, which tells one of a member's columns from the others."""
    return words(column.label.name)[-1]


def _stems(parts: list[str]) -> tuple[str, ...]:
    return tuple(part.removesuffix("s") for part in parts)


def is_name(column: Column, layout: Layout) -> bool:
    """Whether its heading could be a member's name or, with the films across, a title."""
    label = column.label
    return (
        bool(column.heading) and not label.topic and (label.hint in IN_NAMES or not layout.titles)
    )


def _by_figures(lines: dict[Column, arithmetic.Line], chosen: set[Column]) -> dict[Column, Verdict]:
    """Those that are headed like the rest, and behave otherwise."""
    middles = {c: median(filter(None, line)) for c, line in lines.items() if any(line)}
    usual = sorted(middles.values())[(len(middles) - 1) // 2] if middles else 0
    top = infer_scale([1.5 * usual if usual > 10 else 10])
    odd = {}
    for column, line in lines.items():
        own = [value for value in line if value is not None]
        states_scale = column.label.scale or column.mostly(lambda cell: "/" in cell)
        if arithmetic.is_numbering(line):
            odd[column] = Verdict("numbering or ranks", own == sorted(own) and len(own) > 3)
        elif middles.get(column, 0) > top and not states_scale:
            odd[column] = Verdict("on another scale", middles[column] > limits.TOP_OF_SCALE)
        elif usual > 2 and len(own) > 2 and max(own) <= (2 if min(own) < 0 else 1):
            odd[column] = Verdict("ticks or differences", min(own) < 0)
    rest = [column for column in lines if column not in odd or column in chosen]
    found = arithmetic.find_summaries(
        [c.heading for c in rest], [lines[c] for c in rest], {c.heading for c in chosen}
    )
    odd |= {rest[at]: Verdict(SUMMARY, is_sure) for at, is_sure in found.items()}
    return {column: verdict for column, verdict in odd.items() if column not in chosen}


def why_not(column: Column, evidence: Evidence) -> str:
    """The reason to give for a column that has no role."""
    hint = column.label.hint
    if hint is Topic.RATING or (not hint and evidence.is_person(column.heading)):
        if column.sample and not column.holds_scores:
            return IN_GRADES if column.mostly(is_letter_grade) else IN_WORDS
    elif not hint and column.mostly(is_letter_grade):
        return IN_GRADES
    return IN_PARTS if hint is Topic.CRITERION else REASONS.get(hint, "column not needed")


def is_in_tenths(column: Column) -> bool:
    return column.mostly(lambda cell: (score := score_in(cell)) and score.value % 0.5)
