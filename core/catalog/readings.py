"""The ways to read what someone typed: `Dune 1984` is a title, or a title and a year."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from core.catalog.spelling import (
    halves,
    keys,
    plain_words,
    romanised,
    without_first_part,
    without_owner,
)
from core.domain.limits import TITLE_LENGTH
from core.domain.titles import Named, split_bare_year, split_year, tidy

_BRACKETS = re.compile(r"(.*\S)\s*[(\[](?:a\.?k\.?a\.? )?([^()\[\]]+)[)\]]", re.I)
_ARTICLE_LAST = re.compile(r"^(.+), (the|an?|l[aeo]s?|l'|il|el|un[ae]?|der|die|das)(?=:|$)", re.I)
# The 4 of "Ice Age 4: Continental Drift", and a closing "3D".
_LABEL = re.compile(r" (?:part )?(?:\d\d?|[ivx]+)(?=: )| (?:in )?3-?d$", re.I)
_MOST_CUTS = 3


class Cut(Enum):
    """What a reading leaves out."""

    NOTHING = auto()
    # Words in brackets, or a label such as the 1 of "Shrek 1".
    ASIDE = auto()
    # All but the words in brackets, which may be another title.
    ALIAS = auto()
    # So much that only the year can vouch for what is left: a subtitle, say.
    HALF = auto()
    # The series, without which "Wrong Turn 2: Dead End" is any "Dead End".
    SERIES = auto()


class Reading(NamedTuple):
    title: str
    year: int | None
    cut: Cut
    keys: list[str]


def readings(film: Named) -> list[Reading]:
    """Every reading, the most literal first."""
    text = tidy(film.title[: 2 * TITLE_LENGTH])[:TITLE_LENGTH]
    named = split_year(text)
    if film.year:
        dated = [Named(named.title if named.year == film.year else text, film.year)]
    else:
        dated = [named, *filter(None, [split_bare_year(text)])]
    return [
        Reading(title, year, cut, keys(title))
        for typed, year in dated
        for cut, left in _cuts(typed)
        for title in dict.fromkeys([left, romanised(_ARTICLE_LAST.sub(r"\2 \1", left))])
    ]


def _cuts(title: str) -> Iterator[tuple[Cut, str]]:
    yield Cut.NOTHING, title
    for _ in range(_MOST_CUTS):
        if found := _BRACKETS.fullmatch(title):
            title = found[1]
            yield Cut.ASIDE, title
            yield Cut.ALIAS, found[2]
    if (bare := without_first_part(title) or _LABEL.sub("", title)) != title:
        yield Cut.ASIDE, bare
    if owned := without_owner(title):
        yield Cut.HALF, owned
    for head, tail in halves(title)[:_MOST_CUTS]:
        # "Les Vampires: Episode Two" is not "Les Vampires".
        is_instalment = any(word.isdigit() for word in plain_words(tail))
        yield Cut.SERIES if is_instalment else Cut.HALF, head
        yield Cut.SERIES, tail
