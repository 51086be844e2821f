"""Autocomplete for a film that has more typed after it.

Enter may accept the first suggestion, so that one never drops what was typed, and is no mere guess.
"""

from bot.framework.command import Suggestion
from bot.framework.options import SUGGESTIONS, film_suggestions
from core.club import Club, finding, lines
from core.club.labelling import DOT
from core.domain import rating_lines
from core.domain.titles import title_key

_LONGEST = 100  # of a suggestion
_NUMBERED = 5


async def suggest_with_score(club: Club, line: str) -> list[Suggestion]:
    if len(line) > _LONGEST:
        return []
    whole = await finding.suggest(club, line, SUGGESTIONS - 1)
    cuts = rating_lines.cuts(line)
    if not cuts:
        return film_suggestions(whole, line)
    cut, as_it_stands = cuts[-1], Suggestion(line, line)
    numbered = {
        film: label
        for film, label in list(whole.items())[:_NUMBERED]
        if title_key(film.title).startswith(title_key(line))
        and title_key(line) != title_key(cut.title)
    }
    if cut.review or any(not earlier.has_subtitle for earlier in cuts[:-1]):
        return [as_it_stands, *film_suggestions(numbered, "")]

    films = await finding.suggest(club, cut.title, SUGGESTIONS - 2 - len(numbered))
    scored = [
        Suggestion(label + DOT + cut.score, value + DOT + cut.score)
        for label, value in film_suggestions(films, cut.title)
    ]
    likeliest = next(iter(films), None)
    # A bare title may have namesakes, which the reply offers only if it is sent as it stands.
    if likeliest and not numbered and title_key(cut.title) == title_key(str(likeliest)):
        return scored
    return [as_it_stands, *film_suggestions(numbered, ""), *scored]


async def suggest_with_member(club: Club, line: str) -> list[Suggestion]:
    if await lines.split_member(club, line):
        return [Suggestion(line, line)] if len(line) <= _LONGEST else []
    return film_suggestions(await finding.suggest(club, line, SUGGESTIONS - 1), line)
