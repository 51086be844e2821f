"""The rows of a table that hold no ratings: averages, critics, notes and details."""

import re
from itertools import pairwise

from core.domain.titles import name_key, read_imdb_id, words
from core.files.reader.cells import is_blank, is_year, score_in
from core.files.reader.dates import date_in
from core.files.reader.guessing.arithmetic import EDGE, SAMPLE, figures, find_summaries
from core.files.reader.guessing.evidence import Evidence, mostly_name
from core.files.reader.guessing.questions import Questions
from core.files.reader.labels import Topic, read_label
from core.files.reader.tables import Column, Table
from core.files.reading import OtherRow, Part, Role

SUMMARY, NOTE, UNLIKE = "average or total", "heading or note", "named unlike the rest"
INITIALS = re.compile("(?!ID)[A-Z]{2}")  # LB and RT may be people
REASONS: dict[Topic | None, str] = {Topic.SUMMARY: SUMMARY, Topic.OUTSIDE: "critics' scores"}
_DETAILS = {Topic.PICKER: Role.PICKER, Topic.DATE: Role.DATE, Topic.YEAR: Role.YEAR}

# Both are matched against a row's title as plain words.
_SUMMARY_ROW = re.compile(
    r"""(\w+\ ){0,2}(average|avg|mean|median)s?(\ (rating|score)s?)?(\ given|\ (per|by)\ \w+)?
      | (grand\ |sub)?totals?(\ (points|score|films|movies|rated|watched|seen))*
      | ((no|number)\ )?(of\ )?(ratings|scores|(films|movies)\ (seen|watched|rated))
      | sum|count|bias|variance|st(an)?d?(ard)?\ ?dev(iation)?|(high|low)est(\ (rating|score))?
      | m(ax|in)imum|moyenne|durchschnitt|mittelwert|summe|gesamt|media|promedio|gemiddelde""",
    re.VERBOSE,
)
_SECTION_ROW = re.compile(
    r"""(round|season|week|month|cycle|year)\ \w{1,5}(\ .*)? | 20[1-3]\d
      | ((jan|febr)uary|march|april|june|july|august|(septem|octo|novem|decem)ber)(\ \d{4})?
      | may\ \d{4} | up\ next | upcoming | to\ watch | watchlist
      | .*\bout\ of\ \d+.* | (last\ )?updated\ .*\d | """,
    re.VERBOSE,
)


def is_summary(text: str) -> bool:
    return bool(_SUMMARY_ROW.fullmatch(" ".join(words(text[:60]))))


def settle_rows(table: Table, part: Part, questions: Questions, evidence: Evidence) -> None:
    """Fill in the part's `other_rows`, and what they say about the films."""
    scores = [table.columns[field.at] for field in part.having(Role.SCORE, Role.MINE)]
    titles = [table.columns[field.at] for field in part.having(Role.TITLE)]
    people = [table.columns[field.at] for field in part.having(Role.MEMBER)]
    names = (people + titles)[0].cells
    scored = {at for column in scores for at, cell in enumerate(column.cells) if score_in(cell)}
    answers = {name: questions.chosen("row", name, Role) for name in set(names)}
    vouched = {
        name for name, role in answers.items() if role in (Role.SCORE, Role.TITLE, Role.MEMBER)
    }
    if people:
        found = _not_people(names, scored, titles or scores)
    else:
        found = _not_films(names, scored, {name_key(f.subject) for f in part.fields if f.subject})

    if titles and people:
        found |= total_row(table, titles[0])
        part.fills_down = _fills_down(titles[0]) or _fills_down(people[0])
    else:
        rows = [at for at in sorted(scored) if at not in found or names[at] in vouched]
        lines = [figures([column.cells[at] for column in scores[:SAMPLE]]) for at in rows]
        summaries = find_summaries([names[at] for at in rows], lines, vouched)
        for index, is_sure in summaries.items():
            name = names[rows[index]]
            is_like_the_rest = evidence.film_likeness([name]) == (-1 if people else 1)
            if is_sure or not is_like_the_rest:
                found[rows[index]] = OtherRow(name, Role.IGNORE, SUMMARY)
            if name and is_sure == is_like_the_rest:  # figures and name point different ways
                questions.ask_if_scores("row", name, SUMMARY)

    doubtful = odd_names(set(names), evidence) if people else _footers(names, evidence)
    for at, name in enumerate(names):
        if name in doubtful and at in scored and at not in found:
            found[at] = OtherRow(name, Role.IGNORE, doubtful[name])
            questions.ask_if_scores("row", name, doubtful[name])
        if role := answers[name]:
            found[at] = OtherRow(name, Role(role), "left out")
    part.other_rows = {at: row for at, row in found.items() if names[at] not in vouched}
    if part.members_in_rows:
        _note_details(part, scores, set(map(name_key, names)))


def total_row(table: Table, titles: Column) -> dict[int, OtherRow]:
    """In a list of ratings only the last row can sum up the rest, and it has no year or link."""
    if not titles.cells or not is_summary(name := titles.cells[-1]) or titles.cells.count(name) > 1:
        return {}
    cells = (column.cells[-1] for column in table.columns)
    if any(is_year(cell) or read_imdb_id(cell) or "://" in cell for cell in cells):
        return {}
    return {len(titles.cells) - 1: OtherRow(name, Role.IGNORE, SUMMARY)}


def odd_names(names: set[str], evidence: Evidence) -> dict[str, str]:
    """Those that may name no member, and why."""
    among_people = sum(map(evidence.is_person, names)) > 1
    reasons = {}
    for name in names:
        is_heading = read_label(name).topic in (Topic.DETAIL, Topic.CRITERION, Topic.RATING)
        if evidence.is_critic(name):
            reasons[name] = REASONS[Topic.OUTSIDE]
        elif among_people and (is_heading or evidence.is_thing(name)):
            reasons[name] = UNLIKE
    return reasons


def _footers(titles: list[str], evidence: Evidence) -> dict[str, str]:
    """The last rows, if they are worded like headings, as "Films picked" is."""
    worded = (title for title in titles[-EDGE:] if " " in title and read_label(title).topic)
    return {title: SUMMARY for title in worded if not evidence.is_film(title)}


def _fills_down(column: Column) -> bool:
    cells = column.cells
    return 3 * cells.count("") >= len(cells) and not any(a and a == b for a, b in pairwise(cells))


def _not_people(names: list[str], scored: set[int], beside: list[Column]) -> dict[int, OtherRow]:
    topics = {name: read_label(name).topic for name in set(names) if not INITIALS.fullmatch(name)}
    found = {}
    for at, name in enumerate(names):
        if (topic := topics.get(name)) in REASONS:
            found[at] = OtherRow(name, Role.IGNORE, REASONS[topic])
        elif topic in _DETAILS and len(beside) > 1:
            found[at] = OtherRow(name, _DETAILS[topic], NOTE)
        elif at not in scored:  # a note, or else a member who has not rated this
            said = sum(not is_blank(column.cells[at]) for column in beside)
            if topic or _is_note(name) or (not said and len(words(name)) > 2):
                found[at] = OtherRow(name, Role.IGNORE, NOTE)
    return found


def _not_films(titles: list[str], scored: set[int], members: set[str]) -> dict[int, OtherRow]:
    summaries = {at for at, title in enumerate(titles) if is_summary(title)}
    by_member = {at for at, title in enumerate(titles) if name_key(title) in members}
    if len(by_member) > max(1, len(members) / 2):  # a line for each member, under the films
        summaries |= by_member
    found = {at: OtherRow(titles[at], Role.IGNORE, SUMMARY) for at in summaries}
    last_scores = max(scored, default=0)
    footer = min((at for at in summaries if at >= last_scores - 1), default=len(titles))
    for at, title in enumerate(titles):
        if at not in scored and title and (at > footer or _is_note(title)):
            role = Role.PICKER if mostly_name([title], members) else Role.IGNORE
            found.setdefault(at, OtherRow(title, role, NOTE))
    return found


def _is_note(text: str) -> bool:
    is_marked = text.startswith(("# ", "*", "Note:")) or text.endswith(":")
    is_section = _SECTION_ROW.fullmatch(" ".join(words(text[:100])))
    return bool(text and (is_marked or is_section or read_label(text).topic))


def _note_details(part: Part, scores: list[Column], members: set[str]) -> None:
    """With the films across the top, their dates and pickers are in rows, over or under them."""
    for field, column in zip(part.having(Role.SCORE, Role.MINE), scores, strict=True):
        for cell in column.above:
            if mostly_name([cell], members):
                field.details[Role.PICKER] = cell
            elif date_in(cell, year=part.year):
                field.details[Role.DATE] = cell
        field.details |= {row.role: column.cells[at] for at, row in part.other_rows.items()}
