"""Judging a reading by what came of it."""

from collections import Counter

from core.files.contents import Contents
from core.files.reader.extraction import UNCLEAR
from core.files.reader.gathering import NO_NAME, NO_TITLE, OFF_SCALE, OVERRULED
from core.files.reader.guessing.grids import IN_GRADES, IN_WORDS
from core.files.reader.guessing.headers import MISSHAPEN
from core.files.reader.guessing.questions import Questions
from core.files.reader.guessing.sheets import IDS, NOBODY
from core.files.reading import Reading, Role, Use

_MAY_BE_RATINGS = {MISSHAPEN, NO_NAME, NO_TITLE, OFF_SCALE, UNCLEAR}
_CAUSES = {
    IDS: "That sheet has ids, such as “{}”, and no titles. Add a column of titles.",
    IN_GRADES: "That sheet has letter grades, such as “{}”. Change them to numbers first.",
    IN_WORDS: "That sheet has scores in words, such as “{}”. Change them to numbers first.",
    NOBODY: "That sheet has scores, but no column that names the member or film of each row.",
}


def judge(contents: Contents, reading: Reading, questions: Questions) -> None:
    """Give the contents their `problem`, if they have one, and their `doubts`."""
    contents.problem = _problem(contents, reading)
    lost = [skip for skip in contents.skipped if skip.reason in _MAY_BE_RATINGS]
    if lost and not contents.problem:
        what = f"{len(lost):,} of what may be ratings, such as {lost[0].place}: {lost[0].reason}"
        questions.ask("unread", "", f"I cannot read {what}. Go on without?", ["skip"])
    repeats = [skip for skip in contents.skipped if skip.reason == OVERRULED]
    if 20 * len(repeats) > len(contents.viewings):
        what = f"{len(repeats):,} of the scores, such as {repeats[0].place}"
        questions.ask("repeats", "", f"A later row overrules {what}. Is that right?", ["last"])
    for kind in ("unread", "repeats"):  # an answer may stay in a script after its question has gone
        questions.chosen(kind)
    unused = {part.name for part in reading.parts if part.use not in (Use.RATINGS, Use.DIARY)}
    contents.doubts = questions.doubts(but=unused if contents.viewings else set())
    reading.choices = questions.heeded


def _problem(contents: Contents, reading: Reading) -> str:
    reasons = Counter(skip.reason for skip in contents.skipped)
    if reasons[OFF_SCALE] > max(1, len(contents.viewings) / 4):
        return f"{reasons[OFF_SCALE]:,} of the scores are not from 0 to {reading.scale:g}."
    if reading.personal and any(part.having(Role.PICKER) for part in reading.parts):
        return "That sheet has one score a film, and does not say which member gave it."
    if contents.viewings or (contents.watchlist and contents.personal):
        return ""
    for cause, message in _CAUSES.items():
        for field in (f for part in reading.parts for f in part.fields if f.reason == cause):
            return message.format(max(field.first_cells, default="")[:30])
    places = {skip.reason: skip.place for skip in reversed(contents.skipped)}
    seen = "; ".join(f"{places[reason]}: {reason}" for reason, _ in reasons.most_common(3))
    return (
        f"I found no ratings in that file{f' ({seen})' if seen else ''}. A sheet needs the "
        "columns member, title and rating, or a column of films and one of scores for each member."
    )
