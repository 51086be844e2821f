"""The reading of one person's export from a site, which sites.toml has ready."""

import tomllib
from importlib.resources import files
from typing import NamedTuple

from core.domain.titles import name_key
from core.files.contents import Skip
from core.files.reader.extraction import Findings, extract
from core.files.reader.guessing import scales
from core.files.reader.guessing.columns import blank_fields, chosen_roles
from core.files.reader.guessing.date_order import month_comes_first
from core.files.reader.guessing.questions import Questions
from core.files.reader.guessing.rows import total_row
from core.files.reader.labels import Topic
from core.files.reader.tables import Table
from core.files.reading import Part, Reading, Role, Use


class Site(NamedTuple):
    name: str
    told_by: str
    scale: float
    columns: dict[str, str]
    use: str = Use.RATINGS
    zeros_are_scores: bool = False


_READY = tomllib.loads((files(__package__) / "sites.toml").read_text("utf-8"))
_SITES = [Site(**site) for site in _READY["sites"]]


def read_export(tables: list[Table], questions: Questions) -> tuple[Reading, list[Findings]] | None:
    """None if the tables are not one person's export."""
    sites = {table: site for table in tables if (site := _site(table))}
    if len(sites) < len(tables):
        return None
    questions.table = None
    parts = [_part(table, site, questions) for table, site in sites.items()]
    if sum(part.use is Use.RATINGS for part in parts) > 1:
        return None  # several people's, a tab each
    site, found = sites[tables[0]], list(map(extract, tables, parts))
    is_corrected = any(key.startswith("column") for key in questions.heeded)
    scale = scales.chosen_scale(questions) or site.scale
    if scale != site.scale and not is_corrected:
        scale = site.scale
        found[0].skipped.append(Skip("the scale given", f"{site.name} is always out of {scale:g}"))
    what = "watchlist" if all(part.use is Use.WATCHLIST for part in parts) else "export"
    reading = Reading(f"{site.name} {what}", parts, personal=True, scale=scale)
    zeros = questions.chosen("zeros", options=scales.ZEROS)
    reading.zeros_are_scores = zeros == "scores" if zeros else site.zeros_are_scores
    reading.month_first = month_comes_first(found, questions)
    return reading, found


def _site(table: Table) -> Site | None:
    site = next((s for s in _SITES if set(s.told_by.split()) <= table.by_heading.keys()), None)
    # A club may have started its sheet from someone's export.
    if site is None or any(column.label.topic is Topic.MEMBER for column in table.columns):
        return None
    added = [c for c in table.columns if c.label.hint in (None, Topic.RATING) and not c.label.topic]
    return site if sum(column.holds_scores for column in added) < 2 else None


def _part(table: Table, site: Site, questions: Questions) -> Part:
    fields, chosen = blank_fields(table), chosen_roles(table, questions)
    chosen = {c: Role.MINE if role is Role.SCORE else role for c, role in chosen.items()}
    roles = {
        table.by_heading[heading]: Role(role)
        for role, headings in (_READY["any"] | site.columns).items()
        for heading in headings.split()
        if heading in table.by_heading and role not in chosen.values()
    }
    for column, role in (roles | chosen).items():
        fields[column].role = role
    part = Part(table.name, [fields[column] for column in roles | fields])
    part.other_rows = total_row(table, table.columns[0])
    part.use = Use(questions.chosen("tab", table.name, Use) or _use(table, part, site, questions))
    return part


def _use(table: Table, part: Part, site: Site, questions: Questions) -> str:
    called = name_key(table.name or table.tab.source)
    scores = [table.columns[field.at] for field in part.having(Role.MINE)]
    # Until 2017 IMDb's ratings came as a list like any other, but with every row rated.
    old_scores = table.by_heading.get("yourated")
    is_list = "position" in table.by_heading and not (old_scores and all(old_scores.cells))
    if "watchlist" in called or (site.name == "IMDb" and is_list):
        return Use.WATCHLIST
    if site.name == "TMDB" and not any(column.score_count for column in scores):
        return Use.WATCHLIST
    if scores or site.use != Use.RATINGS:
        return site.use
    question = "These films have no scores. Is it a diary of those you saw, or a watchlist?"
    options = [Use.DIARY, Use.WATCHLIST]
    return Use.DIARY if "watched" in called else questions.ask("tab", table.name, question, options)
