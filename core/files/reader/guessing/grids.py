"""In a grid, which columns hold the scores of a member, or of a film."""

from statistics import median
from typing import NamedTuple

from core.domain import limits
from core.domain.scores import infer_scale
from core.domain.titles import words
from core.files.reader.cells import is_letter_grade, score_in
from core.files.reader.guessing import arithmetic
from core.files.reader.guessing.evidence import Evidence
from core.files.reader.guessing.layouts import IN_NAMES, Layout
from core.files.reader.guessing.rows import INITIALS, REASONS, SUMMARY, is_summary
from core.files.reader.labels import Topic, read_label
from core.files.reader.tables import Column

IN_WORDS, IN_GRADES = "scores in words", "letter grades"


class Verdict(NamedTuple):
    reason: str = ""  # for leaving a column out
    is_sure: bool = True


def judge_columns(
    columns: list[Column], chosen: list[Column], layout: Layout, evidence: Evidence
) -> dict[Column, Verdict]:
    """A verdict on each column that holds scores, or may be meant to."""
    of_films = not layout.titles
    names = (layout.people or layout.titles[0]).cells[: arithmetic.SAMPLE]
    rows = [at for at, name in enumerate(names) if name and not is_summary(name)]
    lines = {c: arithmetic.figures([c.cells[at] for at in rows]) for c in columns if c.holds_scores}
    named = [column for column in lines if column.heading and not column.label.topic]
    named = [column for column in named if of_films or column.label.hint in IN_NAMES]
    named = [column for column in lines if column in named or column in chosen]
    verdicts = _by_figures({column: lines[column] for column in named}, chosen)
    grid = {column: lines[column] for column in named if column not in verdicts}
    for column in columns:
        label = column.label
        is_person = not label.hint and evidence.is_person(label.name)
        if column in grid:
            verdicts[column] = Verdict(_why_unlike(column, grid, of_films, evidence), False)
        elif column in verdicts:
            if is_person and not of_films:  # who may well be halfway between the others
                reason, is_sure = verdicts[column]
                by_chance = (
                    not is_sure and (reason == SUMMARY or len(rows) < 4) and label.words != ["max"]
                )
                verdicts[column] = Verdict() if by_chance else Verdict(reason, is_sure=False)
        elif column in lines:
            is_sure = not _may_be_name(column, list(grid), of_films, evidence)
            is_sure = is_sure or _is_disproven(lines[column], list(grid.values()))
            verdicts[column] = Verdict(REASONS.get(label.hint, "an unclear heading"), is_sure)
        elif not column.sample and not label.hint and words(column.heading):
            if is_person != of_films:  # a newcomer, or next week's film
                verdicts[column] = Verdict()
        elif why_not(column, evidence) in (IN_WORDS, IN_GRADES):
            verdicts[column] = Verdict(why_not(column, evidence), bool(label.topic) or not grid)
    return verdicts


def _by_figures(
    lines: dict[Column, arithmetic.Line], chosen: list[Column]
) -> dict[Column, Verdict]:
    """Those that are headed like the rest, and behave otherwise."""
    middles = {c: median(filter(None, line)) for c, line in lines.items() if any(line)}
    usual = sorted(middles.values())[(len(middles) - 1) // 2] if middles else 0
    top = infer_scale([1.5 * usual if usual > 10 else 10])
    odd = {}
    for column, line in lines.items():
        own = [value for value in line if value is not None]
        states_scale = column.label.scale or column.mostly(lambda cell: "/" in cell)
        if arithmetic.is_numbering(line):
            odd[column] = Verdict("numbering or ranks", own == sorted(own) and len(own) > 3)
        elif middles.get(column, 0) > top and not states_scale:
            odd[column] = Verdict("on another scale", max(own) > limits.TOP_OF_SCALE)
        elif usual > 2 and len(own) > 2 and max(own) <= (2 if min(own) < 0 else 1):
            odd[column] = Verdict("ticks or differences", min(own) < 0)
    rest = [column for column in lines if column not in odd or column in chosen]
    found = arithmetic.find_summaries(
        [c.heading for c in rest], [lines[c] for c in rest], [c.heading for c in chosen]
    )
    scores = [lines[column] for at, column in enumerate(rest) if at not in found]
    sums = [column for column in odd if arithmetic.summarises(lines[column], scores)]
    odd |= dict.fromkeys(sums, Verdict(SUMMARY))
    odd |= {rest[at]: Verdict(SUMMARY, is_sure) for at, is_sure in found.items()}
    return {column: verdict for column, verdict in odd.items() if column not in chosen}


def _why_unlike(
    column: Column, grid: dict[Column, arithmetic.Line], of_films: bool, evidence: Evidence
) -> str:
    """A ground for asking about a column that has passed the arithmetic."""
    label = column.label
    if column.name != column.heading and not of_films:
        return "a name used twice"
    if evidence.film_likeness([label.name]) == (1 if of_films else -1):
        return ""
    if of_films and label.hint in REASONS and column is next(reversed(grid)):
        return REASONS[label.hint]
    suffixed = sum(Topic.RATING in other.label.topics for other in grid)
    if Topic.RATING not in label.topics and 2 * suffixed > len(grid):
        return "headed unlike the rest"
    if not of_films and read_label(label.name).topic:
        return "marks for a part of the film"
    if not of_films and None not in grid[column] and list(filter(is_in_tenths, grid)) == [column]:
        return REASONS[Topic.OUTSIDE]
    return ""


def _may_be_name(column: Column, grid: list[Column], of_films: bool, evidence: Evidence) -> bool:
    """Whether a heading with a familiar word in it may yet name a film or a member."""
    label = column.label
    if of_films:  # Split and Run are films
        is_word = (
            len(label.words) < 2 and "number" not in label.words and label.topic not in REASONS
        )
        return is_word or evidence.is_film(column.heading)
    if label.topic is Topic.RATING:  # the club's, unless the rest are marks for plot or gore
        return len(grid) < 2 or not any(evidence.is_person(c.label.name) for c in grid)
    if label.topic:
        return bool(INITIALS.fullmatch(column.heading))
    return label.hint is not Topic.OUTSIDE and not owner_of(column, grid)  # Mean Dave


def _is_disproven(line: arithmetic.Line, grid: list[arithmetic.Line]) -> bool:
    top = infer_scale(value for other in grid for value in other if value)
    is_off_scale = 2 * sum(bool(value and value > top) for value in line) > len(line)
    return is_off_scale or arithmetic.is_numbering(line) or arithmetic.summarises(line, grid) > 2


def owner_of(column: Column, scored: list[Column]) -> Column | None:
    """The column of scores whose member or film a heading such as "Ada's notes" names."""
    said = {word.removesuffix("s") for word in column.label.words}
    names = {c: {word.removesuffix("s") for word in words(c.label.name)} for c in scored}
    named = (c for c in scored if not c.label.topic and names[c] and names[c] <= said)
    return max(named, key=lambda c: len(names[c]), default=None)


def why_not(column: Column, evidence: Evidence) -> str:
    """The reason to give for a column that has no role."""
    hint = column.label.hint
    if hint is Topic.RATING or (not hint and evidence.is_person(column.heading)):
        if column.sample and not column.holds_scores:
            return IN_GRADES if column.mostly(is_letter_grade) else IN_WORDS
    elif not hint and column.mostly(is_letter_grade):
        return IN_GRADES
    return REASONS.get(hint, "column not needed")


def is_in_tenths(column: Column) -> bool:
    return column.mostly(lambda cell: (score := score_in(cell)) and score.value % 0.5)
