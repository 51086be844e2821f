"""The scale that a sheet's scores are on, and whether its zeros are scores."""

from collections import Counter, defaultdict
from math import ceil

from core.domain import limits
from core.domain.errors import Refusal
from core.domain.scores import DEFAULT_SCALE, Written, infer_scale, read_score
from core.domain.titles import name_key
from core.files.reader.findings import Choices, Findings, Mark

_USUAL = (5, 10, 20, 100)
_TYPOS = 0.03  # the share of scores that may be off a guessed scale
_MISFITS = 0.2  # and off a chosen one
_REACHED = 0.7  # a scale is plain once some score gets further up it than this
_MANY = 8  # scores, for their staying low to be odd
_FEW = 4  # doubts
_ZEROS = ("not rated", "a score of 0")


def chosen_scale(choices: Choices) -> float | None:
    if "scale" not in choices:
        return None
    written = read_score(choices["scale"])
    if not written or written.scale or not 1 <= written.value <= limits.TOP_OF_SCALE:
        raise Refusal(f"A scale is a number from 1 to {limits.TOP_OF_SCALE}, such as 5 or 10.")
    return written.value


def settle_scale(findings: Findings) -> float:
    bare: Counter[float] = Counter()
    stated: Counter[float] = Counter()
    for score, count in Counter(mark.score for mark in findings.marks).items():
        if score.scale:
            stated[score.scale] += count
        elif 0 < score.value <= limits.TOP_OF_SCALE:
            bare[score.value] += count

    def over(top: float) -> int:
        return sum(count for value, count in bare.items() if value > top)

    chosen, highest = chosen_scale(findings.choices), max(bare, default=0)
    misfits = max(1, _MISFITS * bare.total())
    if chosen and over(chosen) > misfits:
        raise Refusal(f"The scores go up to {highest:g}, so they are not out of {chosen:g}.")
    for top, count in stated.most_common(1):
        if 2 * count >= bare.total() and not over(top):
            return chosen or top
    if not bare:
        return chosen or DEFAULT_SCALE

    def holds(top: int) -> bool:
        """One 85 that was meant for 8.5 must not put the whole sheet out of 100."""
        lone = bare.total() >= 10 and highest > 10
        return over(top) <= max(lone, _TYPOS * bare.total())

    guess = next(filter(holds, _USUAL))
    if _REACHED * guess < highest <= guess:
        return chosen or guess
    tops = {top for top in (*_USUAL, ceil(highest)) if over(top) <= misfits} | {chosen or guess}
    findings.choices = {**findings.choices, "scale": f"{chosen or guess:g}"}
    options = [f"{top:g}" for top in sorted(tops)]
    return float(findings.decide("scale", "What are the scores out of?", options, f"{guess:g}"))


def settle_smaller_scales(findings: Findings, scale: float) -> None:
    """Ask about the tabs and members whose many scores all stay within a smaller scale."""
    groups: dict[tuple[str, str], list[int]] = defaultdict(list)
    for at, (mention, member, score) in enumerate(findings.marks):
        if not score.scale:
            groups["tab", mention.tab].append(at)
            groups["member", member].append(at)
    marks = findings.marks
    for (kind, name), group in sorted(groups.items(), key=lambda item: item[0][0] != "tab"):
        group = [at for at in group if not marks[at].score.scale]
        top = infer_scale(marks[at].score.value for at in group)
        alone = len(group) == len(marks)
        if (
            len(group) < _MANY
            or top > scale / 2
            or alone
            or not name
            or len(findings.doubts) > _FEW
        ):
            continue
        # A club changes its scale between years. A member is more often just hard to please.
        options = (f"{scale:g}", f"{top:g}")
        question = f"What are the scores of “{name[:25]}” out of?"
        key = f"scale:{name_key(name)[:50]}"
        out_of = float(findings.decide(key, question, options, options[kind == "tab"]))
        for at in group:
            marks[at] = marks[at]._replace(score=Written(marks[at].score.value, out_of))


def zeros_are_blanks(findings: Findings, scale: float) -> bool:
    marks = findings.marks
    zeros = [mark for mark in marks if mark.score.value == 0]
    if not zeros:
        return False
    guess = _ZEROS[not _look_like_blanks(zeros, marks, scale)]
    return findings.decide("zeros", "What does a 0 mean?", _ZEROS, guess) == _ZEROS[0]


def on_scale(score: Written, scale: float) -> float | None:
    """The score in proportion on `scale`, unless it is off its own."""
    top = score.scale or scale
    return round(abs(score.value) * scale / top, 6) if 0 <= score.value <= top else None


def _look_like_blanks(zeros: list[Mark], marks: list[Mark], scale: float) -> bool:
    """Real zeros are the tail of the low scores. Blanks fill a grid, or a whole film."""
    low = sum(0 < mark.score.value <= (mark.score.scale or scale) / 4 for mark in marks)
    if len(zeros) <= max(1, low):
        return False
    scored = {mark.mention.film for mark in marks if mark.score.value}
    unscored = Counter(mark.mention.film for mark in zeros if mark.mention.film not in scored)
    cells = len({mark.member for mark in marks}) * (len(scored) + len(unscored))
    return max(unscored.values(), default=0) > 1 or len(marks) >= cells or len(zeros) > cells / 5
