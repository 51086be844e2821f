"""A wide table, a film a row: which columns are members, and which rows are films."""

import re
from itertools import takewhile
from statistics import median

from core.domain.scores import infer_scale
from core.domain.titles import name_key, words
from core.files.reader.cells import is_letter_grade, score_in
from core.files.reader.findings import LETTER_GRADE, Findings
from core.files.reader.frames import Column, Frame
from core.files.reader.labels import Role, read_label
from core.files.reader.summaries import SAMPLE, Line, figures, find_summaries, is_numbering

SUMMARY = "average or total"
NOTE = "heading or note"
_CRITICS = "critics' scores"
_NOT_A_MEMBER = "not a member's scores"
_REASONS = {Role.SUMMARY: SUMMARY, Role.OUTSIDE: _CRITICS}
_UNLIKE_NAMES = {Role.SUMMARY, Role.OUTSIDE, Role.DETAIL, Role.PICKER, Role.DATE, Role.YEAR}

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


def member_columns(
    frame: Frame, titles: Column, findings: Findings
) -> tuple[list[Column], dict[Column, str]]:
    """The members' columns, and the reason why each other column of scores is not one."""
    rest = [column for column in frame.columns if column is not titles]
    figured = [column for column in rest if column.holds_scores]
    likely = [
        c for c in figured if c.heading and not (c.label.role or c.label.roles & _UNLIKE_NAMES)
    ]
    odd = _odd_ones(likely, titles)
    members = set(likely) - odd.keys()
    first_names = {word for column in members for word in _name_words(column)[:1]}
    reasons = {}
    for column in figured:
        doubtful = column in odd or (column not in members and _could_be_name(column, first_names))
        if doubtful and findings.counts("column", column.heading, guess=False):
            members.add(column)
        elif column not in members:
            by_heading = _REASONS.get(column.label.hint or Role.DETAIL, _NOT_A_MEMBER)
            reasons[column] = odd.get(column, by_heading) if column.heading else "no name"
    for column in rest:
        if column.sample and not column.label.role and all(map(is_letter_grade, column.sample)):
            reasons[column] = LETTER_GRADE
    members.update(_newcomers(rest, members))
    return [column for column in rest if column in members], reasons


def other_rows(titles: Column, members: dict[str, Column]) -> dict[int, str]:
    """The rows that are not films, each with the reason."""
    rows = zip(*(column.cells for column in members.values()), strict=True)
    scored = {at: row for at, row in enumerate(rows) if any(map(score_in, row))}
    plain = [" ".join(words(title)) for title in titles.cells]
    reasons = {at: SUMMARY for at, title in enumerate(plain) if _SUMMARY_ROW.fullmatch(title)}

    names = {" ".join(words(name)) for name in members} & set(plain) - {""}
    if len(names) > max(1, len(members) / 2):  # a line for each member, under the films
        reasons |= {at: SUMMARY for at, title in enumerate(plain) if title in names}
    films = [at for at in scored if titles.cells[at] and at not in reasons]
    lines = [(plain[at], figures(scored[at])) for at in films]
    reasons |= {films[index]: SUMMARY for index in find_summaries(lines)}

    last_film = max((at for at in films if at not in reasons), default=len(plain))
    footer = min((at for at in reasons if at > last_film), default=len(plain))
    for at, title in enumerate(titles.cells):
        if at not in scored and (at > footer or _is_note(title, plain[at])):
            reasons.setdefault(at, NOTE)
    return reasons


def _is_note(title: str, plain: str) -> bool:
    marked = title.startswith(("# ", "*", "Note:")) or title.endswith(":")
    return bool(marked or _SECTION_ROW.fullmatch(plain) or read_label(title).role)


def _name_words(column: Column) -> list[str]:
    return words(re.sub(r"['’]|(?<=[a-z])(?=[A-Z])", " ", column.label.name))


def _could_be_name(column: Column, first_names: set[str]) -> bool:
    """ "Mean Dave" could, and so could the initials "LB", but not "Ada's rank" beside Ada."""
    if column.label.role:
        return len(column.heading) == 2 and column.heading.isupper() and column.heading != "ID"
    return bool(column.heading) and first_names.isdisjoint(_name_words(column))


def _odd_ones(columns: list[Column], titles: Column) -> dict[Column, str]:
    """Columns that are headed like members and do not behave like them."""
    plain = (" ".join(words(title)) for title in titles.written[:SAMPLE])
    films = [at for at, title in enumerate(plain) if title and not _SUMMARY_ROW.fullmatch(title)]
    lines = {column: figures([column.written[at] for at in films]) for column in columns}
    odd: dict[Column, str] = {}
    for test in (_namesakes, _numberings, _on_other_scales, _worked_out, _critics, _unsuffixed):
        odd |= test({column: line for column, line in lines.items() if column not in odd})
    return odd


def _namesakes(lines: dict[Column, Line]) -> dict[Column, str]:
    firsts = {name_key(column.label.name): column for column in reversed(lines)}
    return dict.fromkeys(lines.keys() - firsts.values(), "name used twice")


def _numberings(lines: dict[Column, Line]) -> dict[Column, str]:
    return {column: "numbering or ranks" for column, line in lines.items() if is_numbering(line)}


def _on_other_scales(lines: dict[Column, Line]) -> dict[Column, str]:
    """Minutes or percentages beside scores out of 10, or ticks written as 1."""
    middles = {
        column: median(values)
        for column, line in lines.items()
        if not _states_scale(column) and (values := list(filter(None, line)))
    }
    usual = sorted(middles.values())[(len(middles) - 1) // 2] if middles else 0
    top = max(10, infer_scale([1.5 * usual]) if usual > 10 else 0)
    ticks = {c for c in middles if c.score_count > 4 and c.sample.keys() <= {"0", "1"}}
    return {
        c: "on another scale" for c in middles if middles[c] > top or (c in ticks and usual > 2)
    }


def _states_scale(column: Column) -> bool:
    scores = filter(None, map(score_in, column.sample))
    return bool(column.label.scale) or all(score.scale and score.scale < 100 for score in scores)


def _worked_out(lines: dict[Column, Line]) -> dict[Column, str]:
    columns = list(lines)
    found = find_summaries([(name_key(column.heading), line) for column, line in lines.items()])
    return {columns[index]: SUMMARY for index in found}


def _critics(lines: dict[Column, Line]) -> dict[Column, str]:
    """The one column in tenths, if it has a score for every film, even those nobody has seen."""
    fine = [
        c for c, line in lines.items() if 2 * sum(bool(v and v % 0.5) for v in line) > len(line)
    ]
    unseen = any(
        sum(value is not None for value in row) == 1 for row in zip(*lines.values(), strict=True)
    )
    is_critic = len(lines) > 2 and len(fine) == 1 and None not in lines[fine[0]] and unseen
    return {fine[0]: _CRITICS} if is_critic else {}


def _unsuffixed(lines: dict[Column, Line]) -> dict[Column, str]:
    """Those that lack the "rating" which most have after their names."""
    bare = [column for column in lines if Role.RATING not in column.label.roles]
    return dict.fromkeys(bare, _NOT_A_MEMBER) if len(lines) > max(2, 2 * len(bare)) else {}


def _newcomers(columns: list[Column], members: set[Column]) -> list[Column]:
    """Named columns without a score yet, that stand among the members or right after them."""
    hints = {column.label.hint for column in members}

    def fits(column: Column) -> bool:
        empty = bool(words(column.heading)) and not column.label.role and not column.sample
        return empty and column.label.hint in hints

    places = [at for at, column in enumerate(columns) if column in members]
    if not places:
        return []
    among, after = columns[places[0] : places[-1]], columns[places[-1] + 1 :]
    return [*filter(fits, among), *takewhile(fits, after)]
