"""Which tables of a file count, and for whom."""

import re
from collections import Counter, defaultdict

from core.domain.titles import name_key, title_key, words
from core.files.reader.cells import shorten
from core.files.reader.extraction import Findings
from core.files.reader.guessing.arithmetic import is_numbering
from core.files.reader.guessing.evidence import CODE, Evidence
from core.files.reader.guessing.questions import Questions
from core.files.reader.labels import Topic, read_label
from core.files.reading import Part, Role, Use

Scores = dict[tuple[str, str], float]  # by the keys of member and title

# All are searched in a tab's name as plain words.
_COMPUTED = re.compile(r"\b(predictions|biases)$")  # as in Matinee's own workbook
_SUMMARY = re.compile(
    r"\b(summary|overview|leaderboards?|rank(s|ed|ings?)?|averages?|totals?|stat(s|istics)"
    r"|analysis|charts?|dashboard|top \d+|copy of|correlations?|all time|best|worst"
    r"|expect\w+|hype|guess\w*)\b"
)
_WATCHLIST = re.compile(
    r"\b(watch ?list|to watch|wish ?list|suggest|nomin(at|ee)|queue|backlog|upcoming|ideas"
    r"|voting|poll)"
)
_NOBODY = re.compile(r"^(sheet|tab(elle)?|feuille?|hoja|foglio|master|main|all)? ?\d*$")
_AFTER_OWNER = re.compile(r"['’]s\s.*|[\s_-]+20\d\d$")
_FIGURES = "tab looks like a summary"


def name_owners(tables: list[Findings], questions: Questions, evidence: Evidence) -> None:
    """Give each list that names nobody to the member that its tab is named after, if any is."""
    lists = [found for found in tables if found.members == [""]]
    owners = {found.part.name: name for found in lists if (name := _owner(found.part.name))}
    names_members = any(found.marks and found.members != [""] for found in tables)
    if not names_members:
        films = Counter(film for found in lists for film in {m.mention.film for m in found.marks})
        share_films = 4 * sum(count > 1 for count in films.values()) > len(films)
        are_people = share_films or all(map(evidence.is_person, owners.values()))
        answer = questions.chosen("tabs", options=["mine", "members"])
        if len(owners) > 1 and not are_people:
            question = "Is each tab a member's list, or are they all your own?"
            answer = questions.ask("tabs", "", question, ["mine", "members"])
        if answer == "mine" or len(owners) < 2:
            return
    for found, part in ((found, found.part) for found in lists):
        owner = owners.get(part.name, part.name)
        is_odd = names_members or evidence.is_thing(owner) or evidence.film_likeness([owner]) > 0
        if part.name in owners and found.marks and is_odd and not evidence.is_person(owner):
            question = f"Is “{shorten(owner)}” a member, and are these their ratings?"
            questions.ask("tab", part.name, question, [Use.IGNORE, Use.RATINGS])
            del owners[part.name]
        if part.name in owners or questions.chosen("tab", part.name) == Use.RATINGS:
            part.given[Role.MEMBER] = owner
            found.members, found.marks = [owner], [m._replace(member=owner) for m in found.marks]
        else:
            part.use, part.reason = Use.DETAILS, "scores that name no member"


def settle_uses(tables: list[Findings], questions: Questions, evidence: Evidence) -> None:
    # The fullest plain tabs go first, so that it is the summaries that are found to repeat them.
    def rank(found: Findings) -> tuple[bool, bool, bool, int]:
        is_named_so = _is_named_otherwise(found.part)
        return _are_ticks(found), is_named_so, len(found.members) < 2, -len(found.marks)

    counted: Scores = {}
    for found in sorted(tables, key=rank):
        part, doubt = found.part, ""
        scores = _scores(found) if len(tables) > 1 else {}
        if _says(_COMPUTED, part.name):
            part.use, part.reason = Use.IGNORE, _FIGURES
        elif not found.marks and len(tables) > 1:
            is_list = _says(_WATCHLIST, part.name) or any(found.members)
            part.use, part.reason = Use.WATCHLIST if is_list else Use.DETAILS, "tab without ratings"
        elif questions.is_unsettled(part.name):
            pass  # too soon to say
        elif counted and scores.items() <= counted.items():
            part.use, part.reason = Use.DETAILS, "tab repeats other tabs"
        elif _is_about_members(scores, counted):
            part.use, part.reason = Use.IGNORE, _FIGURES
        elif part.use is Use.RATINGS:
            doubt = _why_doubt(found, scores, counted, evidence)
        if doubt:
            questions.ask(
                "tab", part.name, f"{doubt} Are these ratings?", [Use.IGNORE, Use.RATINGS]
            )
            part.use, part.reason = Use.IGNORE, "tab may not be ratings"
        if answer := questions.chosen("tab", part.name, Use):
            part.use, part.reason = Use(answer), "tab left out"
        counted |= scores if part.use is Use.RATINGS else {}


def _why_doubt(found: Findings, scores: Scores, counted: Scores, evidence: Evidence) -> str:
    """Nothing for the first table, another round of the same people, or another member's list."""
    part = found.part
    if _are_ticks(found):
        return "Only 0s and 1s, like a checklist."
    if _are_ranks(found):
        return "Each member has 1, 2, 3… once each, like a ranking."
    films = [field.subject for field in part.having(Role.SCORE) if part.members_in_rows]
    if len(films) > 4 and all(map(CODE.fullmatch, films)):
        return "The headings look like ids, not titles."
    if not counted:
        return ""
    if 4 * sum(counted.get(pair, score) != score for pair, score in scores.items()) > len(scores):
        return "Other scores for the same films as in another tab."
    if len(found.members) == 1:
        return ""
    if _is_named_otherwise(part):
        return "Named like a summary or a watchlist."
    if {member for member, _ in scores}.isdisjoint(member for member, _ in counted):
        return "No member in common with the other tabs."
    return "The headings may not be films." if _are_no_films(films, part, evidence) else ""


def _is_named_otherwise(part: Part) -> bool:
    return _says(_SUMMARY, part.name) or _says(_WATCHLIST, part.name)


def _are_no_films(headings: list[str], part: Part, evidence: Evidence) -> bool:
    """Unlike a further round, a table of the members' own figures has no sign of a film."""
    unlabelled = [heading for heading in headings if not read_label(heading).topic]
    if not headings or re.search(r"\d$", part.name):
        return False
    return Evidence(evidence.known).film_likeness(unlabelled) <= 0


def _scores(found: Findings) -> Scores:
    return {
        (name_key(mark.member), title_key(mark.mention.film.title)): mark.score.value
        for mark in found.marks
        if mark.score
    }


def _are_ticks(found: Findings) -> bool:
    return len(found.marks) > 3 and all(m.score and m.score.value in (0, 1) for m in found.marks)


def _are_ranks(found: Findings) -> bool:
    given = defaultdict(list)
    for mark in found.marks:
        given[mark.member].append(mark.score.value if mark.score else 0)
    return len(given) > 1 and all(is_numbering(sorted(own)) for own in given.values())


def _is_about_members(scores: Scores, counted: Scores) -> bool:
    """As is a table of who agrees with whom."""
    members = {member for member, _ in counted}
    return 2 * sum(film in members for _, film in scores) > len(scores)


def _says(pattern: re.Pattern[str], name: str) -> bool:
    return bool(pattern.search(" ".join(words(name))))


def _owner(tab_name: str) -> str | None:
    label = read_label(_AFTER_OWNER.sub("", tab_name))
    impersonal = any(_says(pattern, label.name) for pattern in (_NOBODY, _SUMMARY, _WATCHLIST))
    named = not label.topic and label.hint in (None, Topic.RATING, Topic.MEMBER)
    return label.name if named and not impersonal and ", column " not in tab_name else None
