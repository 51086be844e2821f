"""The role of each column, once a table's layout is known."""

import re
from collections.abc import Callable

from core.domain.titles import name_key
from core.files.reader.guessing import arithmetic, details
from core.files.reader.guessing.evidence import Evidence, mostly_name
from core.files.reader.guessing.grids import (
    SEVERAL,
    Grid,
    Owners,
    is_in_tenths,
    is_name,
    tag,
    why_not,
)
from core.files.reader.guessing.layouts import IN_NAMES, Layout
from core.files.reader.guessing.questions import Questions
from core.files.reader.labels import Topic
from core.files.reader.tables import Column, Table
from core.files.reading import Field, Role

_WATCHED = re.compile("watch|seen|view|screen", re.IGNORECASE)


def blank_fields(table: Table) -> dict[Column, Field]:
    return {
        c: Field(at, c.name, c.cells[:3], scale=c.label.scale) for at, c in enumerate(table.columns)
    }


def chosen_roles(table: Table, questions: Questions) -> dict[Column, Role]:
    answers = ((column, questions.chosen("column", column.name, Role)) for column in table.columns)
    return {column: Role(answer) for column, answer in answers if answer}


class ColumnGuesser:
    """Hands out roles, from the surest to the least sure. A column keeps the first it gets."""

    def __init__(self, table: Table, layout: Layout, questions: Questions, evidence: Evidence):
        self.table, self.layout, self.questions, self.evidence = table, layout, questions, evidence
        self.fields = blank_fields(table)
        self.roles = chosen_roles(table, questions) | dict.fromkeys(layout.titles, Role.TITLE)
        self.roles |= {layout.people: Role.MEMBER} if layout.people else {}

    def guess(self) -> list[Field]:
        figured = self._free(lambda column: column.holds_scores)
        if self._is_a_grid(figured):
            self._grid()
            self._name_subjects()
        elif not self._having(Role.SCORE, Role.MINE):
            self._one_score(figured)
        if self.layout.titles:
            self._details()
        self._reviews()
        for column, field in self.fields.items():
            field.role = self.roles.get(column, Role.IGNORE)
            if field.role is Role.IGNORE and column.sample:
                field.reason = field.reason or why_not(column, self.evidence)
        watched = [c for c in self._having(Role.DATE) if _WATCHED.search(c.heading)]
        preferred_first = dict.fromkeys([*self.layout.titles, *watched, *self.fields])
        return [self.fields[column] for column in preferred_first]

    def _free(self, test: Callable[[Column], object]) -> list[Column]:
        return [c for c in self.table.columns if c not in self.roles and c.sample and test(c)]

    def _having(self, *roles: Role) -> list[Column]:
        return [column for column in self.table.columns if self.roles.get(column) in roles]

    def _is_a_grid(self, figured: list[Column]) -> bool:
        """Whether its headings name members or films, as against one plain "Rating"."""
        if (self.layout.titles and self.layout.people) or self._having(Role.MINE):
            return False
        named = [column for column in figured if is_name(column, self.layout)]
        topics = {column.label.topic for column in figured}
        if any(column.label.topic is not Topic.RATING for column in self._having(Role.SCORE)):
            return True
        if Topic.RATING in topics:  # a list may tick off each film's genres
            named = [column for column in named if not set(column.sample) <= {"0", "1"}]
        elif not self.layout.titles:
            return bool(named)
        if len(named) > 1 and Topic.CRITERION not in topics:
            return True
        return any(map(self._names_a_person, named))

    def _names_a_person(self, column: Column) -> bool:
        is_one_of_several = self.table.name != self.table.tab.name
        if "'s " in column.heading or (is_one_of_several and column.label.hint is Topic.RATING):
            return True
        return self.evidence.is_person(column.label.name)

    def _one_score(self, figured: list[Column]) -> None:
        """The column with the scores of the row's member, or of the uploader."""
        plain = [c for c in figured if c.label.topic is Topic.RATING]
        own = [c for c in plain if {"my", "your", "personal", "own"} & set(c.label.words)]
        overall = [c for c in figured if {"overall", "total", "final"} & set(c.label.words)]
        others = [c for c in figured if c.label.hint in IN_NAMES and not c.label.topic]
        others = [c for c in others if not arithmetic.is_numbering(arithmetic.figures(c.cells))]
        if not (found := own or plain or overall or others):
            return
        role = self.roles[found[0]] = Role.SCORE if self.layout.people else Role.MINE
        if len(found) > 1:
            names = [column.name for column in found]
            self.questions.ask_which(role, "Which column has the scores to import?", names)
        elif role is Role.MINE and found is not own and is_in_tenths(found[0]):
            question = "Are these your own scores? They look like the public's."
            self.questions.ask("column", found[0].name, question, [Role.MINE, Role.IGNORE])
        elif found is others and role is Role.MINE:
            question = "Are these your own scores, or those of a member of that name?"
            self.questions.ask("column", found[0].name, question, [Role.MINE, Role.SCORE])

    def _grid(self) -> None:
        """A column for each member, or for each film."""
        free, chosen = (
            [c for c in self.table.columns if c not in self.roles],
            self._having(Role.SCORE),
        )
        in_order = sorted(free + chosen, key=lambda column: self.fields[column].at)
        grid = Grid(in_order, set(chosen), self.layout, self.evidence)
        for column in free:
            if (verdict := grid.judge(column)) is None:
                continue
            self.fields[column].reason = verdict.reason
            if not verdict.reason:
                self.roles[column] = Role.SCORE
            elif not verdict.is_sure:
                self._ask_if_scores(column, verdict.reason)

    def _ask_if_scores(self, column: Column, reason: str) -> None:
        if reason == SEVERAL:
            question = f"Members have several columns. Are the ratings under “{tag(column)}”?"
            self.questions.ask("column", column.name, question, [Role.IGNORE, Role.SCORE])
        elif column.label.topic is Topic.RATING and self.layout.titles:
            self.questions.ask_if_scores("column", column.name, reason, Role.MINE)
        else:
            self.questions.ask_if_scores("column", column.name, reason)

    def _name_subjects(self) -> None:
        scored = self._having(Role.SCORE)
        suffixed = all(Topic.RATING in column.label.topics for column in scored if column.sample)
        for column in scored:
            field = self.fields[column]
            field.subject = column.label.name
            if self.layout.titles and column.name != column.heading:
                field.subject = f"{field.subject} {column.letter}".strip()
            elif not self.layout.titles:
                if not suffixed and not column.heading.endswith(("]", "?")):
                    field.subject, field.scale = column.heading, None  # The Perfect Score
                field.details[Role.TITLE] = field.subject
        if self.layout.titles:
            self._drop_shared_word(scored)

    def _drop_shared_word(self, scored: list[Column]) -> None:
        """With "Ada before" left out, "Ada after" and "Bo after" are Ada and Bo."""
        names = [self.fields[column].subject.rpartition(" ") for column in scored]
        left_out = {column.heading.rpartition(" ")[0] for column in self._having(Role.IGNORE)}
        if len({last for _, _, last in names}) == 1:
            for column, (name, _, _) in zip(scored, names, strict=True):
                if name and name in left_out:
                    self.fields[column].subject = name

    def _details(self) -> None:
        members = {name_key(self.fields[column].subject) for column in self._having(Role.SCORE)}

        def names_members(column: Column) -> bool:
            return column.label.hint is not Topic.REVIEW and mostly_name(column.texts, members)

        for role, test in [*details.TESTS, (Role.PICKER, names_members)]:
            if not self._having(role):
                self.roles |= dict.fromkeys(self._free(test), role)
        for column in self._having(Role.YEAR):
            if details.may_be_years_seen(column, self.layout.titles[0]):
                question = "Are these the years in which the films came out?"
                self.questions.ask("column", column.name, question, [Role.YEAR, Role.IGNORE])

    def _reviews(self) -> None:
        """Ada's notes are Ada's. Bare notes go with the scores before them, if all have some."""
        scored = self._having(Role.SCORE, Role.MINE)
        headed = {column for column in self.table.columns if Topic.REVIEW in column.label.topics}
        owners, before = Owners(scored), next(iter(scored), None)
        for column in self.table.columns:
            role = self.roles.get(column)
            if role in (Role.SCORE, Role.MINE):
                before = column
            if role is not Role.REVIEW and (role or column not in headed or not column.texts):
                continue
            owner = owners.of(column) or (before if role or len(headed) >= len(scored) else None)
            if owner:
                self.roles[column] = Role.REVIEW
                self.fields[column].subject = self.fields[owner].subject
