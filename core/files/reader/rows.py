"""The ratings of a club's table, row by row, once its shape is known."""

import re
from collections import Counter
from itertools import accumulate, pairwise, repeat

from core.domain import limits
from core.domain.titles import name_key, read_imdb_id, words
from core.files.reader.cells import is_blank, score_in
from core.files.reader.findings import Findings, Mention
from core.files.reader.frames import Column, Frame
from core.files.reader.grids import NOTE, SUMMARY, member_columns, other_rows
from core.files.reader.labels import Role, read_label
from core.files.reader.tables import check_ratings

_WATCHED = re.compile("watch|seen|view|screen", re.IGNORECASE)
_NAME_WORDS = 2
_OVERALL = re.compile("overall|total|final", re.IGNORECASE)


def read_long(
    frame: Frame, titles: Column, people: Column, scores: Column, findings: Findings
) -> None:
    """A rating a row."""
    check_ratings(scores.score_count)
    scales = frame.first(Role.SCALE)
    used = {titles, people, scores, scales}
    mentions = _mentions(frame, _filled_down(titles), used, findings, together=False)
    names = _filled_down(people).cells
    left_out = {name: SUMMARY for name in set(names) if read_label(name).role is Role.SUMMARY}
    rows = zip(mentions, names, scores.cells, frame.cells(scales), strict=True)
    for mention, name, cell, top in rows:
        scale = written.value if top and (written := score_in(top)) else scores.label.scale
        if name in left_out:
            findings.skip(mention.place, left_out[name])
        elif not name:
            findings.skip(mention.place, NOTE if is_blank(cell) else "no name")
        elif is_blank(cell) and not mention.film.title:
            if not 0 < len(words(name)) <= _NAME_WORDS:  # or else a member with no ratings yet
                findings.skip(mention.place, left_out.setdefault(name, NOTE))
        elif scale is not None and not 1 <= scale <= limits.TOP_OF_SCALE:
            findings.skip(mention.place, "off the scale")
        elif not findings.mark(mention, name, cell, scale) and is_blank(cell):
            findings.unrated.append(mention)
    findings.members += [name for name in dict.fromkeys(names) if name and name not in left_out]


def read_wide(frame: Frame, titles: Column, findings: Findings) -> None:
    """A film a row. The scores of a single list, which names nobody, go to the member ""."""
    members, used = _members(frame, titles, findings)
    check_ratings(sum(column.score_count for column in members.values()))
    findings.members += members
    mentions = _mentions(frame, titles, used, findings, together="" not in members)
    others = other_rows(titles, members)
    for at, mention in enumerate(mentions):
        cells = [(name, c.cells[at], c.label.scale) for name, c in members.items() if c.cells[at]]
        if not mention.film.title:
            if not all(is_blank(cell) for _, cell, _ in cells):
                findings.skip(mention.place, "no title")
        elif at in others:
            findings.skip(mention.place, others[at])
        elif not sum(findings.mark(mention, *cell) for cell in cells):
            findings.unrated.append(mention)


def _members(
    frame: Frame, titles: Column, findings: Findings
) -> tuple[dict[str, Column], set[Column | None]]:
    """Each member's column, and all the columns that are thereby accounted for."""
    trial = Findings(findings.choices)
    columns, reasons = member_columns(frame, titles, trial)
    own = frame.rating_column
    if not own and not columns and frame.having(Role.DETAIL):  # after marks for plot, acting…
        own = next((c for c in frame.having(Role.SUMMARY) if _OVERALL.search(c.heading)), None)
    if own and len(columns) < 2 and not any(c.label.hint is Role.RATING for c in columns):
        return {"": own}, {titles, own}
    findings.add(trial)
    findings.skipped += [column.left_out(reason) for column, reason in reasons.items()]
    members, namesakes = {}, Counter[str]()
    for column in columns:
        name = column.label.name
        namesakes[key := name_key(name)] += 1
        members[name if namesakes[key] == 1 else f"{name} {namesakes[key]}"] = column
    return members, {titles, *columns, *reasons}


def _mentions(
    frame: Frame, titles: Column, used: set[Column | None], findings: Findings, together: bool
) -> list[Mention]:
    """The film of each row, with what the spare columns say about it. The rest are reported.

    `together`: a row is the whole club's, so its date is that of the film night.
    """
    spare = [column for column in frame.columns if column not in used and column.sample]
    dates = [c for c in spare if Role.DATE in c.label.roles and _holds_dates(c)]
    watched = next((c for c in dates if _WATCHED.search(c.heading)), None)
    rated = next((c for c in dates if c is not watched and c.label.role is Role.DATE), None)
    if together:
        watched, rated = watched or rated, None
    ids = next((c for c in spare if any(map(read_imdb_id, c.texts[:5]))), None)
    picker = next((c for c in spare if c.label.hint is Role.PICKER and c.holds_names), None)
    if together and not picker:
        picker = next(
            (c for c in spare if c.label.role is not Role.DETAIL and c.names_columns_of(frame)),
            None,
        )
    taken = {watched, rated, ids, picker, frame.first(Role.YEAR)}
    findings.skipped += [c.left_out("column not needed") for c in spare if c not in taken]
    return list(
        map(
            Mention,
            frame.places,
            frame.films(titles),
            map(read_imdb_id, ids.cells) if ids else repeat(None),
            *map(frame.cells, (None, rated, watched, picker)),
            repeat(frame.table.name if frame.table.is_tab else ""),
        )
    )


def _holds_dates(column: Column) -> bool:
    """As against ticks or counts under "Watched", or the day of the release."""
    dated = any(len(text) > 4 and any(map(str.isdigit, text)) for text in column.sample)
    return dated and column.label.role is not Role.YEAR


def _filled_down(column: Column) -> Column:
    """Where a name is written once for its run of rows, as merged cells have it."""
    cells = column.cells
    if 3 * cells.count("") < len(cells) or any(a and a == b for a, b in pairwise(cells)):
        return column
    return Column(column.heading, column.place, list(accumulate(cells, _latest)))


def _latest(above: str, cell: str) -> str:
    return cell or above
