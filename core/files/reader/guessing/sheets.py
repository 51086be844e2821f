"""The reading of a sheet that people made themselves."""

import re

from core.domain.titles import name_key, read_imdb_id, title_key
from core.files.reader.extraction import Findings, extract
from core.files.reader.guessing import columns, scales, tabs
from core.files.reader.guessing.date_order import month_comes_first
from core.files.reader.guessing.evidence import CODE, Evidence
from core.files.reader.guessing.layouts import find_layout
from core.files.reader.guessing.questions import Questions
from core.files.reader.guessing.rows import settle_rows
from core.files.reader.labels import Topic
from core.files.reader.tables import Column, Table, check_ratings
from core.files.reading import Part, Reading, Role, Use

IDS, NOBODY = "ids in place of titles", "no column of names"
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)(?![-/–]\d\d(?![-/\d]))")  # but not 2024-25
_TURN = re.compile(r"(week|round|night) ?\d", re.IGNORECASE)


def read_sheet(
    tables: list[Table], questions: Questions, evidence: Evidence
) -> tuple[Reading, list[Findings]]:
    found: dict[Table, Findings] = {}
    with_titles = {table.name for table in tables if _is_headed(table, Topic.TITLE)}
    # Tables whose headings say which way round they are go first, and inform the rest.
    for table in sorted(tables, key=lambda table: not _is_headed(table, Topic.TITLE, Topic.MEMBER)):
        questions.table = table.name
        found[table] = own = extract(table, _propose(table, questions, evidence))
        check_ratings(sum(len(each.marks) for each in found.values()) // 2)  # half may be repeats
        if table.tab.name in with_titles and table.name not in with_titles:
            own.part.use, own.part.reason = Use.IGNORE, "another table"
        elif own.marks and len(tables) > 1:
            evidence.people |= set(map(name_key, filter(None, own.members))) - evidence.films
            evidence.films |= set(map(title_key, {mark.mention.film.title for mark in own.marks}))
    findings, questions.table = [found[table] for table in tables], None
    tabs.name_owners(findings, questions, evidence)
    tabs.settle_uses(findings, questions, evidence)

    rated = [each for each in findings if each.part.use in (Use.RATINGS, Use.DIARY) and each.marks]
    personal = bool(rated) and all(each.members == [""] for each in rated)
    scale = scales.settle_scale([mark for each in rated for mark in each.marks], questions)
    return Reading(
        "list of ratings" if personal else "club sheet",
        [each.part for each in findings],
        personal,
        scale,
        scales.own_scales(rated, scale, questions),
        scales.zeros_are_scores(rated, scale, questions),
        month_comes_first(findings, questions),
    ), findings


def _propose(table: Table, questions: Questions, evidence: Evidence) -> Part:
    chosen = columns.chosen_roles(table, questions)
    layout = find_layout(table, chosen, questions, evidence)
    part = Part(table.name, list(columns.blank_fields(table).values()), year=_year_of(table))
    if layout.titles and layout.titles[0] not in chosen and _holds_ids(layout.titles[0]):
        part.fields[table.columns.index(layout.titles[0])].reason = IDS
    elif layout.titles or layout.people:
        part.fields = columns.ColumnGuesser(table, layout, questions, evidence).guess()
        part.members_in_rows = any(Role.TITLE in field.details for field in part.fields)
        if not layout.titles and not part.members_in_rows:
            part.given[Role.TITLE] = table.tab.name
        if _TURN.match(table.tab.name):
            part.given[Role.PICKER] = table.tab.name
        settle_rows(table, part, questions, evidence)
    elif sum(column.holds_scores and not column.label.topic for column in table.columns) > 1:
        part.fields[0].reason = NOBODY
    return part


def _holds_ids(column: Column) -> bool:
    cells = list(column.sample)
    if not all(CODE.fullmatch(cell) and not read_imdb_id(cell) for cell in cells):
        return False
    alike = len(cells) > 4 and (not column.texts or min(map(len, cells)) > 3)
    return alike or "id" in column.label.words


def _year_of(table: Table) -> int | None:
    """From the name of its tab, or else a banner, or else the name of its file."""
    banners = " ".join(cell for column in table.columns for cell in column.above)
    for text in (table.tab.name, banners, table.tab.source):
        if len(years := set(_YEAR.findall(text))) == 1:
            return int(years.pop())
    return None


def _is_headed(table: Table, *topics: Topic) -> bool:
    return any(c.label.topics & set(topics) and c.holds_names for c in table.columns)
