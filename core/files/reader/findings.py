"""What was read from a table, before films and members are told apart."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import NamedTuple

from core.domain.errors import Refusal
from core.domain.scores import Written
from core.domain.titles import Named, name_key
from core.files.contents import Doubt, Skip
from core.files.reader.cells import is_blank, is_letter_grade, score_in

Choices = Mapping[str, str]
NO_CHOICES: Choices = MappingProxyType({})

LETTER_GRADE = "letter grade"
_QUESTION_LENGTH = 60
_NAME_IN_QUESTION = 30


class Mention(NamedTuple):
    """A film as one row gives it. Dates stay text until the whole file has shown their order."""

    place: str
    film: Named
    imdb_id: int | None = None
    link: str = ""
    rated_on: str = ""
    watched_on: str = ""
    picker: str = ""
    tab: str = ""


class Mark(NamedTuple):
    mention: Mention
    member: str
    score: Written


@dataclass
class Findings:
    choices: Choices
    members: list[str] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    unrated: list[Mention] = field(default_factory=list)  # wishes, unless rated elsewhere
    asides: list[Mention] = field(default_factory=list)  # only for their dates and pickers
    skipped: list[Skip] = field(default_factory=list)
    doubts: dict[str, Doubt] = field(default_factory=dict)
    turned: bool = False  # the members were in rows

    def add(self, other: "Findings") -> None:
        self.members += other.members
        self.marks += other.marks
        self.unrated += other.unrated
        self.asides += other.asides
        self.skipped += other.skipped
        self.doubts |= other.doubts

    def skip(self, place: str, reason: str) -> None:
        self.skipped.append(Skip(place, reason))

    def mark(self, mention: Mention, member: str, cell: str, scale: float | None = None) -> bool:
        """Note the score in a cell, or why it is none. `scale` is for a bare number."""
        if score := score_in(cell):
            score = Written(score.value, scale) if scale and not score.scale else score
            self.marks.append(Mark(mention, member, score))
        elif not is_blank(cell):
            reason = LETTER_GRADE if is_letter_grade(cell) else "not a score"
            self.skip(place_of(mention, member), reason)
        return score is not None

    def decide(self, key: str, question: str, options: Sequence[str], guess: str) -> str:
        """Note a doubt, and give the answer to it: the reader's choice, or else the guess."""
        chosen = self.choices.get(key, guess)
        if chosen not in options:
            raise Refusal(f"{question} The answer can be {' or '.join(options)}, not “{chosen}”.")
        self.doubts[key] = Doubt(key, question[:_QUESTION_LENGTH], tuple(options), chosen)
        return chosen

    def counts(self, kind: str, name: str, guess: bool) -> bool:
        """Whether a doubtful column or tab is to be read."""
        options = ("leave it out", "count it")
        question = f"Does the {kind} “{name[:_NAME_IN_QUESTION]}” count?"
        key = f"{kind}:{name_key(name)[:_QUESTION_LENGTH]}"
        return self.decide(key, question, options, options[guess]) == options[True]


def place_of(mention: Mention, member: str) -> str:
    return f"{mention.place} ({member[:_NAME_IN_QUESTION]})" if member else mention.place
