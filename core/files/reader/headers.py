"""Finding the header in a table, and any further tables below or beside the first."""

import re
from collections import Counter
from itertools import pairwise, zip_longest

from core.domain.titles import words
from core.files.contents import Skip
from core.files.reader.cells import could_be_score, is_blank, unshield
from core.files.reader.frames import Column, Frame
from core.files.reader.labels import Role, read_label
from core.files.reader.tables import Row, Table, column_letters

_HEADER_WITHIN = 30  # rows
_LABELS_WEIGHED = 60
_KEYS = (Role.TITLE, Role.MEMBER, Role.NAME)
_DIGIT = re.compile(r"\d")


def find_frames(table: Table) -> list[Frame]:
    rows = table.rows
    top = max(range(min(len(rows), _HEADER_WITHIN)), key=lambda at: _weight(rows[at]), default=None)
    if top is None or not _is_header(rows[top]):
        return []
    # The weightiest row may head a later table, with more members.
    top = next((at for at in _further_headers(rows[top], rows[:top]) if _has_title(rows[at])), top)
    first, last, headings = top, top, rows[top].cells
    if top and (joined := _join(rows[top - 1], rows[top])):
        first, headings = top - 1, joined
    elif top + 1 < len(rows) and (joined := _join(rows[top], rows[top + 1])):
        last, headings = top + 1, joined

    body, frames = rows[last + 1 :], []
    for start, end in pairwise([-1, *_further_headers(rows[top], body), len(body)]):
        same = start < 0 or body[start].cells == rows[top].cells
        frames += _frames(table, headings if same else body[start].cells, body[start + 1 : end])

    main, *others = frames
    main.around += [_skip(table, row, "above the header") for row in rows[:first]]
    main.around += [
        Skip(
            f"{frame.columns[0].place} from {frame.places[0].rpartition(', ')[2]}", "another table"
        )
        for frame in others
        if frame.places and not frame.titles
    ]
    return [main, *(frame for frame in others if frame.titles)]


def _frames(table: Table, headings: list[str], body: list[Row]) -> list[Frame]:
    shifted = _shifted(len(headings), body)
    body = [row for row in body if row.number not in shifted] if shifted else body
    prefix = table.place("row ")
    places = [f"{prefix}{row.number}" for row in body]
    frames = [Frame(table, [], places)]
    frames[0].misshapen = [
        _skip(table, row, "more cells than the header") for row in shifted.values()
    ]
    after_gap = False
    for at, line in enumerate(zip_longest(headings, *(row.cells for row in body), fillvalue="")):
        if any(line):
            place = table.place(f"column {column_letters(at)}")
            column = Column(unshield(line[0].strip()), place, line[1:])
            if _starts_table(column, frames[-1].columns, after_gap):
                frames.append(Frame(table, [], places))
            frames[-1].columns.append(column)
        after_gap = not any(line)
    return frames


def _shifted(width: int, body: list[Row]) -> dict[int, Row]:
    """An unquoted comma in a title or a score pushes the rest of its row to the right."""
    lengths = Counter(len(row.cells) for row in body)
    if max(lengths, default=0) <= width:
        return {}
    usual = max(width, min(lengths, key=lambda length: (-lengths[length], length)))
    return {row.number: row for row in body if len(row.cells) > usual or any(row.cells[width:])}


def _starts_table(column: Column, before: list[Column], after_gap: bool) -> bool:
    """Whether a second list of films or people begins here, to the right of a whole table."""
    if not (Role.TITLE in column.label.roles or column.label.role in _KEYS):
        return False
    titles = next((c for c in before if Role.TITLE in c.label.roles and c.holds_names), None)
    if not titles or not column.holds_names:
        return False
    scores = [c for c in before[before.index(titles) :] if c.holds_scores]
    if Role.TITLE not in column.label.roles:  # or else the member column of a long table
        return after_gap and any(not c.label.role for c in scores)
    # "Ada's films" and "Bo's films" are alike, but "Title" and "Original title" are not.
    first, second = (words(c.heading)[0 if c.label.role else -1 :] for c in (titles, column))
    return bool(scores) and (after_gap or first == second)


def _skip(table: Table, row: Row, reason: str) -> Skip:
    return Skip(table.place(f"row {row.number}"), reason)


def _filled(row: Row) -> list[str]:
    return [text for cell in row.cells[:_LABELS_WEIGHED] if not is_blank(text := cell.strip())]


def _roles(row: Row) -> set[Role | None]:
    return {read_label(cell).role for cell in _filled(row)} - {None}


def _has_title(row: Row) -> bool:
    return Role.TITLE in _roles(row)


def _weight(row: Row) -> float:
    """How much a row looks like the header: many labels, familiar ones, and no scores."""
    cells, roles = _filled(row), _roles(row)
    labels = sum(-1 if could_be_score(cell) else 1 for cell in cells)
    if len(cells) > 1 and not roles.isdisjoint(_KEYS):  # its members may go by numbers
        return max(labels, len(cells) / 2) + len(roles) + (5 if Role.TITLE in roles else 1)
    return (labels + len(roles)) / (1 if len(cells) > 1 else 2)


def _is_header(row: Row) -> bool:
    """Not so the first row of a file that has none."""
    cells = _filled(row)
    return bool(_roles(row)) or 4 * sum(map(could_be_score, cells)) < len(cells)


def _join(upper: Row, lower: Row) -> list[str] | None:
    """The headings of a two-row header: names over "Score, Notes", or "Scores" over names."""
    above, below = _filled(upper), _filled(lower)
    if len(above) < 2 or len(below) < 2 or any(map(could_be_score, above + below)):
        return None
    pairs = list(zip_longest(upper.cells, lower.cells, fillvalue=""))
    under_names = any(
        below.count(cell) > 1 and read_label(cell).role is Role.RATING for cell in below
    )
    if not (under_names or any(read_label(a).role is Role.TITLE and not b for a, b in pairs)):
        return None
    headings, spanning = [], ""
    for top, bottom in pairs:
        spanning = top or spanning  # a merged cell holds its text in its first column
        if below.count(bottom.strip()) > 1:
            headings.append(f"{spanning} {bottom}")
        else:
            headings.append(top if top and not read_label(top).role else bottom or top)
    return headings


def _further_headers(header: Row, rows: list[Row]) -> list[int]:
    """Where the header comes again, or, in a wide table, one with other members or figures."""
    roles = [read_label(cell).role for cell in header.cells]
    if Role.TITLE not in roles:
        return [at for at, row in enumerate(rows) if row.cells == header.cells]
    key = roles.index(Role.TITLE)
    is_long = Role.MEMBER in roles or Role.NAME in roles

    def heads(row: Row) -> bool:
        cell = "".join(row.cells[key : key + 1])
        if cell != header.cells[key] and _DIGIT.search("".join(row.cells)):
            return False
        filled = _filled(row)
        return (
            len(filled) > 1
            and read_label(cell).role in _KEYS
            and not any(map(could_be_score, filled))
        )

    return [
        at
        for at, row in enumerate(rows)
        if row.cells == header.cells or (not is_long and heads(row))
    ]
