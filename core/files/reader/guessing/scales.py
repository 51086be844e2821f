"""What holds for a whole file: its scale, and what its zeros mean."""

from collections import Counter, defaultdict
from math import ceil

from core.domain import limits
from core.domain.errors import Refusal
from core.domain.scores import DEFAULT_SCALE, infer_scale, read_score
from core.files.reader.extraction import Findings, Mark
from core.files.reader.guessing.questions import Questions

ZEROS = ("scores", "blanks")
_USUAL = (1, 5, 10, 20, 100)
_TYPOS = 0.03  # the share of scores that may be off a guessed scale
# For each scale: if this many scores all stay this low, it may be a smaller one.
_STAYING_LOW = {1: (0, 0), 5: (30, 4), 10: (12, 7), 20: (1, 14), 100: (1, 60)}
_ENOUGH = 6  # scores of one tab or member, for their staying in the lower half to be odd


def chosen_scale(questions: Questions, subject: str = "") -> float | None:
    if not (answer := questions.chosen("scale", subject)):
        return None
    written = read_score(answer)
    if not written or written.scale or not 1 <= written.value <= limits.TOP_OF_SCALE:
        raise Refusal(f"A scale is a number from 1 to {limits.TOP_OF_SCALE}, such as 5 or 10.")
    return written.value


def settle_scale(marks: list[Mark], questions: Questions) -> float:
    if chosen := chosen_scale(questions):
        return chosen
    bare: Counter[float] = Counter()
    stated: Counter[float] = Counter()
    for score, count in Counter(mark.score for mark in marks).items():
        if score and score.scale:
            stated[score.scale] += count
        elif score and 0 < score.value <= limits.TOP_OF_SCALE:
            bare[score.value] += count

    def over(top: float) -> int:
        return sum(count for value, count in bare.items() if value > top)

    for top, count in stated.most_common(1):
        if 2 * count >= bare.total() and not over(top) and top <= limits.TOP_OF_SCALE:
            return top
    if set(bare) <= {1}:
        return 1 if bare.total() > 3 else DEFAULT_SCALE
    highest = max(bare)
    # One 85 that was meant for 8.5 must not put the whole sheet out of 100.
    typos = max(bare.total() >= 10 and highest > 10, _TYPOS * bare.total())
    guess = next(top for top in _USUAL if over(top) <= typos)
    many, low = _STAYING_LOW[guess]
    if not over(guess) and (highest > low or bare.total() < many):
        return guess
    tops = dict.fromkeys([guess, ceil(highest), *(top for top in _USUAL if top > guess)])
    question = f"The scores go up to {highest:g}. What are they out of?"
    return float(questions.ask("scale", "", question, [str(top) for top in tops]))


def own_scales(tables: list[Findings], scale: float, questions: Questions) -> dict[str, float]:
    """A club may change its scale between years, and one member may keep to their own."""
    found: dict[str, float] = {}
    for by_tab in (True, False):
        groups = defaultdict(list)
        for table in (table for table in tables if table.part.name not in found):
            for mark in table.marks:
                if mark.score and not mark.score.scale:
                    groups[table.part.name if by_tab else mark.member].append(mark.score.value)
        highest = max(map(max, groups.values()), default=0)
        for name, values in groups.items():
            top = infer_scale(values)
            if name and (chosen := chosen_scale(questions, name)):
                found[name] = chosen
            elif name and len(values) >= _ENOUGH and top < highest and top <= scale / 2:
                options = [f"{top:g}", f"{scale:g}"][:: 1 if by_tab else -1]
                question = f"No score is over {top:g}. What are they out of?"
                found[name] = float(questions.ask("scale", name, question, options))
    return found


def zeros_are_scores(tables: list[Findings], scale: float, questions: Questions) -> bool:
    """Real zeros are the tail of the low scores. Blanks fill a grid, or a whole film."""
    if answer := questions.chosen("zeros", options=ZEROS):
        return answer == "scores"
    shares = [
        (m, m.score.value / (m.score.scale or scale)) for t in tables for m in t.marks if m.score
    ]
    zeros = sum(share == 0 for _, share in shares)
    if not zeros:
        return True
    low = sum(0 < share <= 0.25 for _, share in shares)
    scored = {mark.mention.film for mark, share in shares if share}
    unscored = Counter(m.mention.film for m, _ in shares if m.mention.film not in scored)
    fills_a_film = max(unscored.values(), default=0) >= max(2, len({m.member for m, _ in shares}))
    has_gaps = any(_has_gaps(found) for found in tables)
    if has_gaps and not fills_a_film and zeros <= max(1, low):
        return True
    if not has_gaps and zeros > max(2, 4 * low):
        return False
    options = ZEROS if zeros <= max(1, low) else ZEROS[::-1]
    question = "Are the zeros scores, or blanks for films not rated?"
    return questions.ask("zeros", "", question, options) == "scores"


def _has_gaps(found: Findings) -> bool:
    """Whether the table has some other way than 0 to show that a film was not rated."""
    if len(found.members) == 1:
        return bool(found.unscored)
    films = {mark.mention.film for mark in found.marks}
    return len(found.marks) < len(films) * len({mark.member for mark in found.marks})
