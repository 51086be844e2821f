"""Which shape a table has: long, wide either way round, or a single list."""

import re
from collections.abc import Sequence
from math import log
from statistics import fmean

from core.domain.titles import name_key
from core.files.reader.findings import Findings
from core.files.reader.frames import Column, Frame
from core.files.reader.labels import Role, read_label
from core.files.reader.rows import read_long, read_wide
from core.files.reader.summaries import figures, summarises
from core.files.reader.tables import check_ratings

_WAYS_ROUND = ("a film", "a member")
_TITLE_LIKE = re.compile(r"(?i)\b(the|of|and|in|to|la|le|der)\b|[:,!?&·]|(^| )\(?\d|\S \S+ \S")
_MOST_OPTIONS = 25
_SHOWN = 30  # characters of a heading or a cell, in a question


def read_frame(frame: Frame, findings: Findings) -> None:
    findings.skipped += frame.around + frame.misshapen
    if not frame.places:
        return
    titles, people = frame.titles, frame.people
    if not titles and (keys := _keys_by_shape(frame, findings)):
        titles, people = keys
    if titles and people and (scores := _long_scores(frame, titles, people, findings)):
        read_long(frame, titles, people, scores, findings)
    elif titles:
        read_wide(frame, titles, findings)
    elif key := people or _unknown_key(frame):
        _read_without_titles(frame, key, findings)


def _read_without_titles(frame: Frame, key: Column, findings: Findings) -> None:
    """The names in `key` are films or members. If members, the films are across, or on the tab."""
    across = [column for column in frame.having(None) if column is not key and column.heading]
    of_members = key.label.roles >= {Role.MEMBER} and Role.TITLE not in key.label.roles
    if of_members and (scores := frame.rating_column) and len(across) < 2:
        if frame.table.is_tab:
            film = Column("Title", key.place, [frame.table.name] * len(frame.places))
            read_long(frame, film, key, scores, findings)
    elif of_members or _rows_are_members(frame, key, across, findings):
        if across:
            check_ratings(sum(column.score_count for column in across))
            findings.turned, frame = True, frame.turned(key)
            read_wide(frame, frame.columns[0], findings)
    else:
        read_wide(frame, key, findings)


def _unknown_key(frame: Frame) -> Column | None:
    """The first column of names under a blank or unfamiliar heading, or "Pick"."""
    unknown = [column for column in frame.having(None, Role.PICKER) if column.holds_names]
    return next((column for column in unknown if not column.repeats), next(iter(unknown), None))


def _unknown_figures(frame: Frame, *keys: Column) -> list[Column]:
    return [column for column in frame.having(None) if column not in keys and column.holds_scores]


def _long_scores(frame: Frame, titles: Column, people: Column, findings: Findings) -> Column | None:
    """The column of scores, unless the table is wide and `people` are those who picked."""
    if people.names_columns_of(frame):
        return None
    others = _unknown_figures(frame, titles, people)
    if scores := frame.rating_column:
        lines = [figures(column.written) for column in (scores, *others)]
        return None if not titles.repeats and summarises(lines[0], lines[1:], "") else scores
    if len(others) > 1 and not titles.repeats:
        return None
    totals = [column for column in frame.having(Role.SUMMARY) if column.holds_scores]
    candidates = sorted(others, key=lambda column: column.label.hint is not Role.RATING) + totals
    return _choose(frame, "scores", candidates, findings) if candidates else None


def _keys_by_shape(frame: Frame, findings: Findings) -> tuple[Column, Column] | None:
    """Titles and people under unknown headings: two columns of names, and one of scores."""
    keys = [c for c in frame.having(None, Role.NAME, Role.MEMBER) if c.holds_names]
    if not (frame.rating_column or len(_unknown_figures(frame, *keys)) == 1):
        return None
    keys = keys if len(keys) == 2 else [column for column in keys if column.repeats]
    if len(keys) != 2 or not all(c.repeats or c.label.role is Role.MEMBER for c in keys):
        return None
    keys.sort(key=lambda c: (c.label.role is Role.MEMBER, -_title_likeness(list(c.sample))))
    titles = _choose(frame, "films", keys, findings)
    return titles, keys[titles is keys[0]]


def _choose(frame: Frame, what: str, columns: list[Column], findings: Findings) -> Column:
    """Ask which column holds something. The first is the guess."""
    options = {
        f"{column.place.rpartition(' ')[2]}: {column.heading[:_SHOWN]}": column
        for column in columns[:_MOST_OPTIONS]
    }
    if len(options) == 1:
        return columns[0]
    question, names = f"Which column has the {what}?", list(options)
    return options[findings.decide(_key(frame, what), question, names, names[0])]


def _rows_are_members(frame: Frame, key: Column, across: list[Column], findings: Findings) -> bool:
    about_films = any(c.sample and not c.holds_scores for c in frame.having(Role.PICKER, Role.YEAR))
    if about_films or not any(column.holds_scores for column in across):
        return False
    down = [text for text in key.sample if not read_label(text).role]
    headings = [column.label.name for column in across]
    guess = _WAYS_ROUND[_title_likeness(headings) > _title_likeness(down)]
    question = f"Is “{next(iter(down), '')[:_SHOWN]}” a film or a member?"
    return findings.decide(_key(frame, "rows"), question, _WAYS_ROUND, guess) == _WAYS_ROUND[1]


def _title_likeness(names: Sequence[str]) -> float:
    """Films outnumber members, and have longer names, with articles and punctuation."""
    if not names:
        return 0
    marked = fmean(bool(_TITLE_LIKE.search(name[:100])) for name in names)
    return 4 * marked + log(fmean(map(len, names))) + log(len(names)) / 2


def _key(frame: Frame, doubt: str) -> str:
    return f"{doubt}:{name_key(frame.table.name)[:_SHOWN]}" if frame.table.is_tab else doubt
