"""Offer films and directors for a title or a name that is still being typed."""

import re

from core.catalog.index import Film, Index, holding, starting
from core.catalog.matching import match
from core.catalog.readings import Cut, Reading
from core.catalog.searches import by_name
from core.catalog.spelling import keys, plain_words, written_words
from core.domain.facts import Director, Entry
from core.domain.limits import TITLE_LENGTH
from core.domain.titles import name_key, tidy, words

# The text is a film's title, starts it as written or by the rules of spelling, or is found in it.
_WHOLE, _START, _RESPELLED, _WITHIN = 20, 1, 0.2, 0.05
_YEAR_BEGUN = re.compile(r"(.*\S)\s*(?:\(([0-9]{0,4})\)?| ((?:1[89]|20)[0-9]{0,2}))")


def complete(index: Index, text: str, limit: int) -> list[Entry]:
    text = tidy(text)[:TITLE_LENGTH]
    if not text:
        return index.most_famous(limit)
    offers = _offers(index, text, limit)
    if dated := _YEAR_BEGUN.fullmatch(text):
        year = dated[2] or dated[3] or ""
        undated = _offers(index, dated[1], limit)
        offers += [offer for offer in undated if str(offer[1].entry.year).startswith(year)]
    offers.sort(key=lambda offer: -offer[0] * offer[1].fame)
    entries = list(dict.fromkeys(film.entry for _, film in offers))
    return (entries or match(index, text).candidates)[:limit]


def complete_director(index: Index, text: str, limit: int) -> list[Director]:
    begun = words(text[:TITLE_LENGTH])
    return index.search_directors(holding(begun=begun) if begun else None, limit)


def find_director(index: Index, text: str) -> Director | None:
    found = index.search_directors(holding(words(text[:TITLE_LENGTH])), limit=50)
    in_full = [director for director in found if name_key(director.name) == name_key(text)]
    # One word is a surname, even if some unknown goes by it alone.
    return next(iter(in_full + found if len(words(text)) > 1 else found), None)


def _offers(index: Index, text: str, limit: int) -> list[tuple[float, Film]]:
    """Films, each with how well the text fits it."""
    reading = Reading(text, None, Cut.NOTHING, keys(text))
    # A letter or two are seldom the whole title, so those gain less.
    whole = min(_WHOLE, len(reading.keys[0]) ** 2)
    (named,) = by_name(index, [reading])
    offers = [(whole * guess.closeness, guess.film) for guess in named]
    if typed := written_words(text):
        within = dict.fromkeys(holding(w[:-1], w[-1:]) for w in (typed, plain_words(text)))
        queries = [starting(["".join(typed)]), starting(reading.keys), " OR ".join(within)]
        found = zip((_START, _RESPELLED, _WITHIN), index.search(queries, limit), strict=True)
        offers += [(fit, film) for fit, films in found for film in films]
    return offers
