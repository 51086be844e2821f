"""Whether a text looks like a film or like a person."""

import re
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from core.domain.titles import name_key, title_key, words
from core.files.reader.cells import film_in
from core.files.reader.labels import VOCABULARY

CLEAR = 0.5  # a lead in film-likeness that needs no question
CODE = re.compile(r"[^\s\d]*\d\S*")  # as ids are, and few titles
_SAMPLE = 20
_FIRST_NAMES = frozenset(VOCABULARY["first_names"].split())
_CRITICS = frozenset(VOCABULARY["critics"].split())
_THING = re.compile(r"[A-Z]\w+ [a-z]{3,}|\w{2,}[^\Waiosu]s")  # Jump scares, Beers
_HANDLE = re.compile(r"(user|member|person|player|[a-z])[ _]?\d+|\S*@\S+", re.I)
_PROSE_OR_CODE = re.compile(r"[{}=]|://|^(\S+ ){10}")
_TITLE_LIKE = re.compile(r"\b(the|of|and|in|to)\b|[:,!?&·]|^\d{3}| \(?\d|\d |\S \S+ \S", re.I)


class Known(NamedTuple):
    """What is known before a file is opened."""

    films: frozenset[str] = frozenset()  # by `title_key`
    people: Sequence[str] = ()


class Evidence:
    """What is known, and the keys of the people and films in the tables read so far."""

    def __init__(self, known: Known) -> None:
        self.known = known
        self.people, self.films = set(map(name_key, known.people)), set[str]()

    def is_film(self, text: str) -> bool:
        return title_key(film_in(text).title) in self.known.films

    def is_person(self, text: str) -> bool:
        parts = words(text)
        has_first_name = 0 < len(parts) <= 2 and parts[0] in _FIRST_NAMES
        return name_key(text) in self.people or has_first_name or bool(_HANDLE.fullmatch(text[:80]))

    def is_critic(self, text: str) -> bool:
        return name_key(text) not in self.people and not _CRITICS.isdisjoint(words(text))

    def is_thing(self, text: str) -> bool:
        """Whether it is worded like something that people count, and not like a name."""
        return bool(_THING.fullmatch(text[:80])) and not self.is_person(text)

    def film_likeness(self, texts: Sequence[str]) -> float:
        """From −1 if all look like people, to 1 if all look like films."""
        return fmean([self._likeness(text[:100]) for text in texts[:_SAMPLE]] or [0])

    def look_like_people(self, texts: Sequence[str]) -> bool:
        return self.film_likeness(texts) <= -CLEAR

    def _likeness(self, text: str) -> int:
        if name_key(text) in self.people:
            return -1
        if title_key(text) in self.films:
            return 1
        if self.is_person(text):
            return 0 if self.is_film(text) else -1  # Carol may be either
        is_shaped = _TITLE_LIKE.search(text) and not _PROSE_OR_CODE.search(text)
        return 1 if is_shaped or self.is_film(text) else 0


def mostly_name(texts: Sequence[str], keys: set[str]) -> bool:
    """Whether most texts hold a name with one of these keys, as "Ada" and "Week 3 - Ada" do."""
    return 2 * sum(not keys.isdisjoint([name_key(t), *words(t)]) for t in texts) > len(texts)
