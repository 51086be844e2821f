"""Ways to find the films that a reading may mean. Each gives a list of guesses for each reading."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from core.catalog.guesses import SAME_LETTERS, Fit, Guess
from core.catalog.index import Film, Index, holding
from core.catalog.readings import Reading
from core.catalog.schema import Role
from core.catalog.spelling import halves, initials, is_numbered, telling_words
from core.domain.titles import name_key, words

_ROLES = {Role.TITLE: 1, Role.SHORT_TITLE: 0.5, Role.HEAD: 0.04, Role.TAIL: 0.02}
_RESPELLED, _TYPO, _GIST, _OTHER_WORD, _SOME_WORDS, _VAGUE = 0.04, 0.03, 0.01, 0.003, 1e-3, 1e-6
_MOST_WORDS = 8
_LONG_RUN = 8  # letters


def by_name(index: Index, asked: Sequence[Reading]) -> Iterator[list[Guess]]:
    """Films that have it as a title, or as a half of one."""
    named = index.named(key for reading in asked for key in reading.keys)
    for reading in asked:
        yield [
            Guess(film, reading, Fit.PART, _ROLES[role])
            if role > Role.SHORT_TITLE
            else Guess(film, reading, Fit.TITLE, _closeness(reading.title, film, role))
            for key in reading.keys
            for role, film in named[key]
        ]


def by_typo(index: Index, asked: Sequence[Reading]) -> Iterator[list[Guess]]:
    """Films with a name that is a letter or two away."""
    typed = [reading.keys[0] for reading in asked]
    near = [
        process.extract(
            key, sorted(set(like)), scorer=OSA.distance, score_cutoff=_leeway(key), limit=30
        )
        for key, like in zip(typed, index.keys_like([_shape(key) for key in typed]), strict=True)
    ]
    named = index.named(key for found in near for key, typos, _ in found if typos)
    for reading, key, found in zip(asked, typed, near, strict=True):
        yield [
            Guess(film, reading, _typo_fit(key, other, typos, role), _ROLES[role] * _TYPO**typos)
            for other, typos, _ in found
            if typos
            for role, film in named[other]
        ]


def by_words(index: Index, asked: Sequence[Reading]) -> Iterator[list[Guess]]:
    """Films whose titles have all of its words."""
    found = index.search([holding(telling_words(reading.title)) for reading in asked], limit=12)
    for reading, films in zip(asked, found, strict=True):
        yield [
            Guess(film, reading, Fit.PART, _GIST)
            if any(_is_gist(reading, title) for title in film.titles)
            else Guess(film, reading, Fit.LOOSE, _SOME_WORDS)
            for film in films
        ]


def by_other_word(index: Index, asked: Sequence[Reading]) -> Iterator[list[Guess]]:
    """Films of its year with a long title that differs in a word: Philosopher's for Sorcerer's."""
    typed = [telling_words(reading.title) if reading.year else [] for reading in asked]
    queries = [_all_but_one(each) if 4 <= len(each) <= _MOST_WORDS else [] for each in typed]
    found = iter(index.search([query for some in queries for query in some], limit=5))
    for reading, each, some in zip(asked, typed, queries, strict=True):
        yield [
            Guess(film, reading, Fit.SLIP, _OTHER_WORD)
            for films in islice(found, len(some))
            for film in films
            if film.entry.year == reading.year and _differ_in_a_word(each, film.entry.title)
        ]


def by_resemblance(index: Index, asked: Sequence[Reading]) -> Iterator[list[Guess]]:
    """A last resort, never sure: words that only begin alike, or one that is wrong."""
    for reading in asked:
        told = telling_words(reading.title)[:_MOST_WORDS]
        # A number that found nothing may be a score, or a sequel that has a name instead.
        typed = [word for word in told if not word.isdigit()] or told
        queries = [holding(begun=[word[:3] for word in typed]), *_all_but_one(typed)]
        yield [
            Guess(film, reading, Fit.LOOSE, _VAGUE * share**20)
            for film in dict.fromkeys(f for films in index.search(queries, limit=25) for f in films)
            if (share := max(_resemblance(typed, title) for title in film.titles)) >= 0.7
        ]


def _closeness(typed: str, film: Film, role: Role) -> float:
    """Among films filed alike, favour the one written as typed: Batman over The Batman."""
    if role is Role.SHORT_TITLE:
        is_start = name_key(film.entry.title).startswith(name_key(typed))
        return _ROLES[role] if is_start else _RESPELLED
    for closeness, form in ((1, str.casefold), (0.6, _spoken), (SAME_LETTERS, name_key)):
        if form(typed) in map(form, film.titles):
            return closeness
    return _RESPELLED


def _spoken(title: str) -> list[str]:
    """A web address drops an ampersand, and some people do."""
    return [word for word in words(title) if word != "and"]


def _leeway(key: str) -> int:
    return 0 if len(key) < 4 else 1 if len(key) < 9 else 2


def _shape(key: str) -> tuple[str, str, range]:
    """Its two ends, of which one typo cannot spoil both, and the sizes that it may have had."""
    typos = _leeway(key)
    end = len(key) // (typos + 1)
    sizes = range(len(key) - typos, len(key) + typos + 1) if typos else range(0)
    return key[:end], key[-max(end - 1, 2) :], sizes


def _typo_fit(typed: str, key: str, typos: float, role: Role) -> Fit:
    """A slip is small for its length, and spares the numbers, which would name another sequel."""
    only_dropped = len(key) - len(typed) == typos
    slight = len(typed) >= (8 if typos == 1 else 10 if only_dropped else 15)
    in_digits = re.findall(r"\d+", typed) != re.findall(r"\d+", key)
    in_numeral = typed.rstrip("ivx") == key.rstrip("ivx")
    is_slip = slight and role <= Role.SHORT_TITLE and not (in_digits or in_numeral)
    return Fit.SLIP if is_slip else Fit.LOOSE


def _is_gist(reading: Reading, title: str) -> bool:
    """Whether the words given, all of which the title has, are enough to name it."""
    given, whole = set(telling_words(reading.title)), set(telling_words(title))
    if len(given) < (2 if reading.year else 3):
        return False
    # "Hunger Games 2" is not "The Hunger Games: Mockingjay - Part 2", nor is "The Hunger Games".
    if is_numbered(reading.title) or is_numbered(title):
        return False
    parts = (set(telling_words(half)) for pair in halves(title) for half in pair)
    return (
        len(given & whole) >= 0.65 * len(whole)
        or any(len(part) > 1 and part <= given for part in parts)
        or not given.isdisjoint(initials(title))
    )


def _all_but_one(typed: list[str]) -> list[str]:
    return [holding(typed[:place] + typed[place + 1 :]) for place in range(len(typed))]


def _differ_in_a_word(typed: list[str], title: str) -> bool:
    odd = set(typed) ^ set(telling_words(title))
    return len(odd) <= 2 and not any(word.isdigit() for word in odd)


def _resemblance(typed: list[str], title: str) -> float:
    """From 0 to 1: how alike the two are, or how much of what was typed the title has."""
    own = telling_words(title)
    if len(run := "".join(typed)) >= _LONG_RUN and run in "".join(own):  # "spiderverse"
        return 0.95
    best = ((word, max((fuzz.ratio(word, other) for other in own), default=0)) for word in typed)
    covered = sum(len(word) * score for word, score in best if score >= 70)
    alike = fuzz.token_sort_ratio(" ".join(typed), " ".join(own))
    return max(alike, 0.95 * covered / len("".join(typed))) / 100
