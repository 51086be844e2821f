"""A table's layout: where its films are, and where its members."""

from statistics import fmean
from typing import NamedTuple

from core.domain.titles import name_key
from core.files.reader.guessing.details import holds_dates, names_kinds
from core.files.reader.guessing.evidence import CLEAR, Evidence, mostly_name
from core.files.reader.guessing.questions import Questions
from core.files.reader.labels import Topic
from core.files.reader.tables import Column, Table
from core.files.reading import Role

IN_NAMES = (None, Topic.RATING, Topic.MEMBER, Topic.NAME, Topic.TITLE)
_HEADING = 0.9  # the weight of the corner, which may head either the rows or the columns
_FEW_ROWS = 5
_WHAT_ROWS = "Does each row hold a film, or a member?"
_ROWS = ("films", "members")


class Layout(NamedTuple):
    titles: list[Column]  # the first is preferred; none if the films are across, or on the tab
    people: Column | None  # none if the members are across, on the tab, or just the uploader


def find_layout(
    table: Table, chosen: dict[Column, Role], questions: Questions, evidence: Evidence
) -> Layout:
    free = [column for column in table.columns if column.sample and column not in chosen]
    titles = [c for c in chosen if chosen[c] is Role.TITLE] or _headed_as_titles(free, evidence)
    member = next((c for c in chosen if chosen[c] is Role.MEMBER), None)
    keys = [member] if member else sorted(filter(_could_be_key, free), key=_key_rank)
    keys = [column for column in keys if column not in titles]
    scores = [c for c in table.columns if c.holds_scores and c not in (*titles, *keys[:1])]
    across = [c for c in scores if c.heading and not c.label.topic]
    across = [c for c in across if chosen.get(c) is not Role.IGNORE]
    one_score = len(across) < 2 or any(column.label.topic is Topic.RATING for column in scores)

    worded = [c for c in free if _could_be_key(c) and c.holds_names]
    worded = [c for c in worded if c.label.topic is not Topic.MEMBER]
    if not titles and one_score and worded and len({*keys, *worded}) > 1:
        titles = [_likeliest_titles(worded, questions, evidence)]
        keys = [column for column in keys if column not in titles]
    if titles and (raters := member or _raters(keys, titles[0], across, questions, evidence)):
        return Layout(titles, raters)
    if not (key := next(iter(titles + keys), None)):
        return Layout([], None)
    answer = questions.chosen("rows", table.name, _ROWS)
    if not answer and key in chosen:
        answer = "members" if key is member else "films"
    answer = answer or _what_rows_are(table, key, across, questions, evidence)
    return Layout([], key) if answer == "members" else Layout(titles or [key], None)


def _headed_as_titles(columns: list[Column], evidence: Evidence) -> list[Column]:
    """Under "Title" and "Original title", or failing those, under "Movie of the week"."""

    def merit(column: Column) -> tuple[bool, bool, int]:
        likeness = evidence.film_likeness(column.texts) + fmean(map(str.isascii, column.texts))
        return "id" not in column.label.words, bool(column.label.topic), round(3 * likeness)

    hinted = [c for c in columns if c.label.topics & {Topic.TITLE, Topic.MEMBER} == {Topic.TITLE}]
    worded = [c for c in hinted if c.holds_names and (c.label.topic or not c.holds_scores)]
    worded = [column for column in worded if not names_kinds(column)]
    if plain := [column for column in worded if column.label.hint is Topic.TITLE]:
        return sorted(plain, key=merit, reverse=True) if len(plain) > 1 else plain
    # A club may have watched nothing but 1917, but "Movie ID" gives way to any column of names.
    numbered = [c for c in hinted if c.label.topic is Topic.TITLE]
    if any(c.label.topic in (None, Topic.NAME) and c.holds_names for c in columns):
        numbered = [column for column in numbered if "id" not in column.label.words]
    return (sorted(worded, key=lambda column: -len(column.texts)) + numbered)[:1]


def _could_be_key(column: Column) -> bool:
    """A column of names, or of the numbers that a survey has in their place."""
    label = column.label
    if column.holds_names:
        is_headed_so = label.hint in IN_NAMES or label.words in (["pick"], ["email", "address"])
        return is_headed_so and not holds_dates(column)
    if label.topics == {Topic.MEMBER} and label.topic:
        return True
    is_unheaded_first = column.letter == "A" and not column.heading
    return (label.words == ["number"] or is_unheaded_first) and not column.repeats


def _key_rank(column: Column) -> tuple[bool, bool, bool]:
    is_headed = column.label.topic in (Topic.MEMBER, Topic.NAME)
    return not is_headed, not is_headed and column.repeats, not column.holds_names


def _likeliest_titles(columns: list[Column], questions: Questions, evidence: Evidence) -> Column:
    likeness = {column: evidence.film_likeness(column.texts) for column in columns}
    best, *rest = sorted(columns, key=lambda c: (-likeness[c], -len(c.texts)))
    if rivals := [column.name for column in rest if likeness[best] - likeness[column] < CLEAR]:
        questions.ask_which(Role.TITLE, "Which column has the films?", [best.name, *rivals])
    return best


def _raters(
    keys: list[Column],
    titles: Column,
    across: list[Column],
    questions: Questions,
    evidence: Evidence,
) -> Column | None:
    """Raters share films. People with a film each may be those who picked them."""
    in_headings = {name_key(column.label.name) for column in across}
    keys = [column for column in keys if not mostly_name(column.texts, in_headings)]
    headed = [c for c in keys if c.label.topic in (Topic.MEMBER, Topic.NAME)]
    people = [column for column in headed if column.holds_names] or headed
    if not people:
        hints = (Topic.MEMBER, Topic.NAME) if len(across) > 1 else (Topic.MEMBER, Topic.NAME, None)
        worded = [column for column in keys if column.texts and column.label.hint in hints]
        people = [c for c in worded if titles.repeats or evidence.look_like_people(c.texts)]
    if not people:
        return None
    first = people[0]
    if len(people) > 1:
        names = [column.name for column in people]
        questions.ask_which(Role.MEMBER, "Which column says who gave each score?", names)
    elif not first.label.hint and not evidence.look_like_people(first.texts):
        question, options = "Does this say who gave each score?", [Role.MEMBER, Role.IGNORE]
        questions.ask("column", first.name, question, options)
        return first

    share_films = titles.sample.total() > len(titles.sample) or "" in titles.cells
    if len(first.sample) < 2 or titles.repeats or (share_films and not across):
        return first
    if headed and len(across) < 2 and (share_films or titles.sample.total() < _FEW_ROWS):
        return first
    options = [Role.PICKER, Role.MEMBER] if len(across) > 1 else [Role.MEMBER, Role.PICKER]
    question = "Each film has one row. Did these people give the scores, or pick the films?"
    answer = questions.ask("column", first.name, question, [*options, Role.IGNORE])
    return first if answer == Role.MEMBER else None


def _what_rows_are(
    table: Table, key: Column, across: list[Column], questions: Questions, evidence: Evidence
) -> str:
    """Each sign adds to the lead that films have over members."""
    lead = _HEADING * ((Topic.TITLE in key.label.topics) - (Topic.MEMBER in key.label.topics))
    if not across and lead:
        return "members" if lead < 0 else "films"
    if not across and not table.tab.name:  # a single list
        if evidence.look_like_people(key.texts):
            return questions.ask("rows", table.name, _WHAT_ROWS, _ROWS)
        return "films"
    lead += any(c.label.topic in (Topic.PICKER, Topic.YEAR) and c.sample for c in table.columns)
    if lead <= 0 and any(column.heading.endswith(("]", "?")) for column in across):
        lead -= 1  # a form asks each person about several films
    headings = [column.label.name for column in across] or [table.tab.name]
    lead += evidence.film_likeness(key.texts) - evidence.film_likeness(headings)
    options = _ROWS[::-1] if lead < 0 or not key.texts else _ROWS
    if abs(lead) >= CLEAR:
        return options[0]
    return questions.ask("rows", table.name, _WHAT_ROWS, options)
