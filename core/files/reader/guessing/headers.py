"""Finding the header of a tab, and any further tables below or beside the first."""

from collections import Counter
from itertools import compress, pairwise, zip_longest
from statistics import multimode

from core.domain.errors import Refusal
from core.domain.titles import name_key
from core.files.contents import Skip
from core.files.reader.cells import could_be_score, is_blank
from core.files.reader.guessing.questions import Questions
from core.files.reader.labels import Topic, read_label
from core.files.reader.tables import Column, Row, Tab, Table, column_letters

MISSHAPEN = "more cells than the header"
_HEADER_WITHIN = 30  # rows
_LABELS_WEIGHED = 60
_MOST_TABLES = 500
_KEYS = {Topic.TITLE, Topic.MEMBER, Topic.NAME}


def find_tables(tab: Tab, questions: Questions) -> list[Table]:
    rows, top = tab.rows, _header_at(tab, questions)
    if top is None:
        return _side_by_side(tab, [""] * max(len(row.cells) for row in rows), [], rows)
    first, last, headings = top, top, rows[top].cells
    if top and (joined := _join(rows[top - 1], rows[top])):
        first, headings = top - 1, joined
    elif top + 1 < len(rows) and (joined := _join(rows[top], rows[top + 1])):
        last, headings = top + 1, joined

    body = [row for row in rows[last + 1 :] if row.cells != rows[top].cells]
    starts = [*_further_headers(rows[top], body), len(body)]
    if len(starts) > _MOST_TABLES:
        raise Refusal(f"A tab has more than {_MOST_TABLES} header rows. Join its tables into one.")
    tables = _side_by_side(tab, headings, rows[:first], body[: starts[0]])
    for start, end in pairwise(starts):
        tables += _side_by_side(tab, body[start].cells, [], body[start + 1 : end])
    tables[1:] = [table for table in tables[1:] if table.places]
    for table in tables[1:]:
        table.name = f"{table.places[0]}, column {table.columns[0].letter}"
    return tables


def _header_at(tab: Tab, questions: Questions) -> int | None:
    questions.table = tab.name
    rows = [Row(row.number, row.cells[:_LABELS_WEIGHED]) for row in tab.rows[:_HEADER_WITHIN]]
    scores = [[at for at, cell in enumerate(row.cells) if could_be_score(cell)] for row in rows]
    beside_scores = Counter(
        cell for row in compress(rows, scores) for cell in enumerate(row.cells) if cell[1]
    )

    def merit(at: int) -> tuple[float, bool]:
        """Scores above a row count against it, and so do its cells that recur beside scores."""
        recurring = sum(
            beside_scores[cell] > bool(scores[at]) for cell in enumerate(rows[at].cells)
        )
        against = sum(map(bool, scores[:at])) / 2 + recurring
        return _weight(rows[at]) - against, any(scores[at + 1 : at + 2])

    top = max(range(len(rows)), key=merit)
    # The weightiest row may head a later table, with more members.
    if _topics(rows[top]) & _KEYS:
        top = _further_headers(rows[top], rows)[0]
    if top + 1 in _further_headers(rows[top], rows):  # the upper of the two heads nothing
        top += 1
    numbers = [str(row.number) for row in rows]
    answer = questions.chosen("header", tab.name, ["none", *numbers])
    is_like_the_rest = 2 * scores.count(scores[top]) > len(rows) or len(scores[top]) > 1
    if scores[top] and is_like_the_rest and not _topics(rows[top]):
        question = "There seems to be no header row. Which row has the headings?"
        answer = questions.ask("header", tab.name, question, ["none", numbers[0]])
    return None if answer == "none" else numbers.index(answer or numbers[top])


def _side_by_side(tab: Tab, headings: list[str], above: list[Row], body: list[Row]) -> list[Table]:
    # An unquoted comma in a title or a score pushes the rest of its row to the right.
    width = len(headings)
    usual = max(width, min(multimode(len(row.cells) for row in body), default=0))
    shifted = {row.number for row in body if len(row.cells) > usual or any(row.cells[width:])}
    body = [row for row in body if row.number not in shifted]
    places = [tab.place(f"row {row.number}") for row in body]
    skipped = [Skip(tab.place(f"row {row.number}"), "above the header") for row in above]
    skipped += [Skip(tab.place(f"row {number}"), MISSHAPEN) for number in sorted(shifted)]
    tables, after_gap, taken = [Table(tab.name, tab, [], places, skipped)], False, set[str]()
    for at, line in enumerate(zip_longest(headings, *(row.cells for row in body), fillvalue="")):
        if any(line):
            heading, *cells = line
            letter, over = column_letters(at), ["".join(row.cells[at : at + 1]) for row in above]
            column = Column(letter, heading, heading or letter, cells, over)
            if _starts_table(column, tables[-1].columns, after_gap):
                tables.append(Table(tab.name, tab, [], places))
                taken.clear()
            if name_key(heading) in taken:
                column.name = letter
            taken.add(name_key(heading))
            tables[-1].columns.append(column)
        after_gap = not any(line)
    return tables


def _starts_table(column: Column, before: list[Column], after_gap: bool) -> bool:
    """Whether a second list of films or people begins here, to the right of a whole table."""
    if _KEYS.isdisjoint(column.label.topics) or not column.holds_names:
        return False
    key = next((c for c in before if _KEYS & c.label.topics and c.holds_names), None)
    if not key or not (scores := [c for c in before[before.index(key) :] if c.holds_scores]):
        return False
    # "Ada's films" and "Bo's films" are alike, but "Title" and "Original title" are not.
    first, second = (c.label.words[0 if c.label.topic else -1 :] for c in (key, column))
    return first == second or (after_gap and any(not c.label.topic for c in scores))


def _filled(row: Row) -> list[str]:
    return [cell for cell in row.cells[:_LABELS_WEIGHED] if not is_blank(cell)]


def _topics(row: Row) -> set[Topic | None]:
    return {read_label(cell).topic for cell in _filled(row)} - {None}


def _weight(row: Row) -> float:
    """How much a row looks like the header: many labels, familiar ones, and no scores."""
    cells, topics = _filled(row), _topics(row)
    labels = sum(-1 if could_be_score(cell) else 1 for cell in cells)
    if len(cells) > 1 and topics & _KEYS:  # its members may go by numbers
        return max(labels, len(cells) / 2) + len(topics) + (5 if Topic.TITLE in topics else 2)
    return (labels + len(topics)) / (1 if len(cells) > 1 else 2)


def _join(upper: Row, lower: Row) -> list[str] | None:
    """The headings of a two-row header: names over "Score, Notes", or "Scores" over names."""
    above, below = _filled(upper), _filled(lower)
    if len(above) < 2 or len(below) < 2 or any(map(could_be_score, above + below)):
        return None
    pairs = list(zip_longest(upper.cells, lower.cells, fillvalue=""))
    under_names = any(below.count(c) > 1 and read_label(c).topic is Topic.RATING for c in below)
    if not (under_names or any(read_label(a).topic is Topic.TITLE and not b for a, b in pairs)):
        return None
    headings, spanning = [], ""
    for top, bottom in pairs:
        spanning = top or spanning  # a merged cell holds its text in its first column
        plain = top if top and not read_label(top).topic else bottom or top
        headings.append(f"{spanning} {bottom}" if below.count(bottom) > 1 else plain)
    return headings


def _further_headers(header: Row, rows: list[Row]) -> list[int]:
    """Where the header stands, and any with a like corner over other members or films."""
    keys = [at for at, cell in enumerate(header.cells) if read_label(cell).topic in _KEYS]
    corner = keys[0] if keys else 0
    is_long = len(keys) > 1 and Topic.RATING in _topics(header)

    def heads(row: Row) -> bool:
        cell = "".join(row.cells[corner : corner + 1])
        is_later_key = row.number > header.number and read_label(cell).topic in _KEYS
        if cell != header.cells[corner] and not is_later_key:
            return False
        enough = 2 if cell else max(2, len(_filled(header)) - 2)
        return len(set(_filled(row))) >= enough and not any(map(could_be_score, _filled(row)))

    return [
        at for at, r in enumerate(rows) if r.cells == header.cells or (not is_long and heads(r))
    ]
