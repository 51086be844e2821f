"""Which tabs of a workbook count, and for whom."""

import re

from core.domain.titles import name_key, title_key, words
from core.files.reader.findings import Findings
from core.files.reader.labels import Role, read_label

Scores = dict[tuple[str, str], float]  # by the keys of member and title

# All are searched in a tab's name as plain words.
_COMPUTED = re.compile(r"\b(predictions|biases)$")
_SUMMARY = re.compile(
    r"\b(summary|overview|leaderboards?|rank(s|ed|ings?)?|averages?|totals?|stat(s|istics)"
    r"|analysis|charts?|dashboard|top \d+|copy of|correlations?)\b"
)
_WATCHLIST = re.compile(
    r"\b(watch ?list|to watch|wish ?list|suggest|nomin(at|ee)|queue|backlog|upcoming|ideas)"
)
_NOBODY = re.compile(r"^(sheet|tab(elle)?|feuille?|hoja|foglio|master|main|all)? ?\d*$")
_MONTH = re.compile(
    r"^(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)([a-z]*(ary|ber)|ch|il|e|y|ust)?\b"
)
_AFTER_OWNER = re.compile(r"['’]s\s.*|[\s_-]+20\d\d$")


def is_computed(name: str) -> bool:
    """As are the tabs beside "Ratings" in Matinee's own workbook."""
    return _says(_COMPUTED, name)


def name_lists(tabs: dict[str, Findings]) -> bool:
    """Give each single list to the member that its tab is named after.

    True if no tab has members and at most one has such a name: the file is one person's own.
    """
    lists = {name: tab for name, tab in tabs.items() if tab.members and not any(tab.members)}
    by_month = 2 * sum(_says(_MONTH, name) for name in lists) > len(lists) > 1
    owners = {name: owner for name in lists if not by_month and (owner := _owner(name))}
    if len(owners) < 2 and not any(tab.marks for name, tab in tabs.items() if name not in lists):
        return bool(lists)
    for name, tab in lists.items():
        if name in owners:
            tab.members = [owners[name]]
            tab.marks = [mark._replace(member=owners[name]) for mark in tab.marks]
        else:
            tab.unrated = [mark.mention for mark in tab.marks] + tab.unrated
            tab.members, tab.marks = [], []
    return False


def merge_tabs(tabs: dict[str, Findings], findings: Findings) -> None:
    """Tabs that are left out still give their watch dates and pickers."""
    reasons = _reasons_to_leave(tabs, findings) if len(tabs) > 1 else {}
    for name, tab in tabs.items():
        if name in reasons:
            findings.skip(name, reasons[name])
            findings.asides += [*dict.fromkeys(mark.mention for mark in tab.marks), *tab.unrated]
        else:
            findings.add(tab)


def _says(pattern: re.Pattern[str], name: str) -> bool:
    return bool(pattern.search(" ".join(words(name))))


def _owner(tab_name: str) -> str | None:
    label = read_label(_AFTER_OWNER.sub("", tab_name))
    impersonal = any(_says(pattern, label.name) for pattern in (_NOBODY, _SUMMARY, _WATCHLIST))
    named = not label.role and label.hint in (None, Role.RATING, Role.MEMBER)
    return label.name if named and not impersonal else None


def _reasons_to_leave(tabs: dict[str, Findings], findings: Findings) -> dict[str, str]:
    # The fullest plain tabs go first, so that it is the summaries that are found to repeat them.
    ranked = sorted(
        tabs, key=lambda n: (not tabs[n].marks, _says(_SUMMARY, n), -len(tabs[n].marks))
    )
    known: Scores = {}
    reasons = {}
    for name in ranked:
        tab = tabs[name]
        scores = {
            (name_key(member), title_key(mention.film.title)): score.value
            for mention, member, score in tab.marks
        }
        if not scores:
            if not _says(_WATCHLIST, name) and not (tab.members and tab.unrated):
                reasons[name] = "tab without ratings"
        elif scores.items() <= known.items():
            reasons[name] = "tab repeats other tabs"
        elif known and not _counts(
            name, scores, known, tab.turned != tabs[ranked[0]].turned, findings
        ):
            reasons[name] = "tab looks like a summary"
        else:
            known |= scores
    return reasons


def _counts(name: str, scores: Scores, known: Scores, other_way: bool, findings: Findings) -> bool:
    """Plainly so for another round or another member. Anything else is asked about."""
    members, films = map(set, zip(*scores, strict=True))
    known_members, known_films = map(set, zip(*known, strict=True))
    shared = scores.keys() & known.keys()
    if _says(_WATCHLIST, name) or 2 * len(films & known_members) > len(films):
        guess = False
    elif 2 * len(shared) > len(scores):
        guess = all(known[pair] == scores[pair] for pair in shared)
    elif members == {name_key(_owner(name) or "")}:
        return True
    elif _says(_SUMMARY, name) or (other_way and films.isdisjoint(known_films)):
        guess = len(scores) > len(known)
    elif members.isdisjoint(known_members):
        # New people with new films are another season. With the same films, they are statistics.
        guess = films.isdisjoint(known_films)
    else:
        return True
    return findings.counts("tab", name, guess)
