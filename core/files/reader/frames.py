"""A header and the rows under it, column by column."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property

from core.domain.titles import Named, name_key
from core.files.contents import Skip
from core.files.reader.cells import could_be_score, film_in, is_blank, score_in, unshield
from core.files.reader.labels import Label, Role, read_label
from core.files.reader.tables import Table

_CELLS_SAMPLED = 300  # different ones, to tell what a column holds
_STOCK_WORDS = 3
_HEADING_IN_PLACE = 30  # characters
_FORM_QUESTION = re.compile(r"([^\[]*)\[(.+)\]")  # Google Forms: "Your scores [Alien]"


@dataclass(eq=False)
class Column:
    heading: str
    place: str
    written: Sequence[str]

    @cached_property
    def cells(self) -> list[str]:
        return [unshield(cell.strip()) if "'" in cell else cell.strip() for cell in self.written]

    @cached_property
    def label(self) -> Label:
        return read_label(self.heading)

    @cached_property
    def sample(self) -> dict[str, int]:
        """The commonest cells that say something, with their counts."""
        common = Counter(self.written).most_common(_CELLS_SAMPLED)
        return {text: count for cell, count in common if not is_blank(text := cell.strip())}

    @cached_property
    def score_count(self) -> int:
        return sum(count for text, count in self.sample.items() if could_be_score(text))

    @cached_property
    def texts(self) -> list[str]:
        """The different cells that are neither numbers nor dates in figures."""
        return [t for t in self.sample if not score_in(t) and any(map(str.isalpha, t))]

    @property
    def holds_scores(self) -> bool:
        """Mostly scores, or scores among a few stock words such as "absent"."""
        stock = self.texts if len(self.texts) <= _STOCK_WORDS else []
        others = sum(self.sample.values()) - sum(map(self.sample.__getitem__, stock))
        return self.score_count > 0 and 2 * self.score_count >= others

    @property
    def holds_names(self) -> bool:
        return (
            bool(self.texts)
            and 2 * sum(map(self.sample.__getitem__, self.texts)) > self.score_count
        )

    @property
    def repeats(self) -> bool:
        return sum(self.sample.values()) > 1.25 * len(self.sample)

    def names_columns_of(self, frame: "Frame") -> bool:
        """Whether its cells are the names that head other columns, as a picker's are."""
        return 2 * sum(name_key(text) in frame.names for text in self.texts) > len(self.texts)

    def left_out(self, reason: str) -> Skip:
        heading = f" ({self.heading[:_HEADING_IN_PLACE]})" if self.heading else ""
        return Skip(self.place + heading, reason)


@dataclass
class Frame:
    table: Table
    columns: list[Column]
    places: list[str]  # of the rows
    around: list[Skip] = field(default_factory=list)  # banners, and what stands beside or below
    misshapen: list[Skip] = field(default_factory=list)

    @cached_property
    def by_heading(self) -> dict[str, Column]:
        return {name_key(column.heading): column for column in reversed(self.columns)}

    @cached_property
    def titles(self) -> Column | None:
        """The column of films, if its heading says so: "Title", or else "Movie of the week"."""
        plain = self.first(Role.TITLE)
        if plain and plain.holds_names:
            return plain
        names = self.having(Role.NAME)
        hinted = [
            column
            for column in self.columns
            if Role.TITLE in column.label.roles and Role.MEMBER not in column.label.roles
        ]
        worded = [column for column in hinted + names if column.holds_names]
        best = max(worded, key=lambda column: len(column.texts), default=None)
        if best in names and not self.having(Role.MEMBER):  # "Name" alone may be either
            return plain or next((c for c in worded if c in hinted and not c.label.role), None)
        return best or plain

    @cached_property
    def names(self) -> set[str]:
        """The keys of the headings that could be members."""
        return {name_key(column.label.name) for column in self.having(None) if column.heading}

    @property
    def rating_column(self) -> Column | None:
        """The one with scores and the plainest heading: "Rating" over "Rated" and "User rating"."""
        found = [column for column in self.having(Role.RATING) if column.sample]
        return min(found, key=lambda c: (not c.holds_scores, len(c.label.roles)), default=None)

    @property
    def people(self) -> Column | None:
        return self.first(Role.MEMBER, Role.NAME, but=self.titles)

    def having(self, *roles: Role | None) -> list[Column]:
        return [column for role in roles for column in self.columns if column.label.role is role]

    def first(self, *roles: Role, but: Column | None = None) -> Column | None:
        """Among columns of these roles, names are preferred to numbers, and those to nothing."""
        found = [column for column in self.having(*roles) if column is not but]
        return max(found, key=lambda c: (c.holds_names, bool(c.sample)), default=None)

    def cells(self, column: Column | None) -> list[str]:
        return column.cells if column else [""] * len(self.places)

    def films(self, titles: Column, years: Column | None = None) -> list[Named]:
        return list(map(cache(film_in), titles.cells, self.cells(years or self.first(Role.YEAR))))

    def turned(self, key: Column) -> "Frame":
        """Rows as columns, headed by their cells in `key`. The old headings become the titles."""
        rest = [column for column in self.columns if column is not key]
        unknown = [column for column in rest if not column.label.role]
        asked = {c: found for c in rest if (found := _FORM_QUESTION.fullmatch(c.heading))}
        if len({found[1] for found in asked.values()}) == 1 < len(asked):
            renamed = {column: found[2] for column, found in asked.items()}
        else:
            suffixed = all(Role.RATING in column.label.roles for column in unknown)
            renamed = {column: column.label.name for column in unknown if suffixed}
        titles = [renamed.get(column, column.heading) for column in rest]
        rows = zip(*(column.written for column in rest), strict=True)
        columns = [Column("Title", key.place, titles), *map(Column, key.cells, self.places, rows)]
        return Frame(self.table, columns, [column.place for column in rest])
