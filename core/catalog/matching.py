"""Decide which film a text means, and whether that is sure enough to take without asking."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from core.catalog import searches
from core.catalog.guesses import Fit, Guess
from core.catalog.index import Index
from core.catalog.readings import Cut, Reading, readings
from core.domain.facts import Entry, Kind
from core.domain.titles import Named, read_imdb_id

CANDIDATES = 10
# How many times likelier than any other film a guess has to be.
CLEAR_LEAD = 5
_BATCH = 250

Finder = Callable[[Index, Sequence[Reading]], Iterator[list[Guess]]]

_WHOLE = {Cut.NOTHING, Cut.ASIDE}
# A text goes through the rounds until one settles it. Most need only the first.
_ROUNDS: list[dict[Finder, set[Cut]]] = [
    {searches.by_name: {Cut.NOTHING}},
    {searches.by_name: {Cut.ASIDE, Cut.ALIAS}},
    {
        searches.by_name: {Cut.HALF, Cut.SERIES},
        searches.by_typo: _WHOLE,
        searches.by_words: _WHOLE,
        searches.by_other_word: _WHOLE,
    },
]


class Match(NamedTuple):
    """The films that a text may mean, best first.

    `sure`: the first may be taken without asking.
    `exact`: the text is the first one's title, give or take the rules of spelling.
    """

    candidates: list[Entry]
    sure: bool
    exact: bool


def match(index: Index, text: str) -> Match:
    if imdb_id := read_imdb_id(text):
        entry = index.entry(imdb_id)
        return Match([entry], True, True) if entry else Match([], False, False)
    (case,) = _investigate(index, [Named(text)])
    verdict = case.verdict(allow_slip=False)
    if not verdict:
        _consult(index, searches.by_resemblance, [case], {Cut.NOTHING})
    entries = dict.fromkeys(guess.film.entry for guess in case.guesses)
    return Match(list(entries)[:CANDIDATES], bool(verdict), bool(verdict and verdict.is_exact))


def link(index: Index, films: Sequence[Named]) -> Iterator[Entry | None]:
    """Each film's sure match. Nobody is there to ask, so a slight slip passes."""
    for start in range(0, len(films), _BATCH):
        batch = films[start : start + _BATCH]
        for film, case in zip(batch, _investigate(index, batch), strict=True):
            if imdb_id := read_imdb_id(film.title):
                yield index.entry(imdb_id)
            else:
                verdict = case.verdict(allow_slip=True)
                yield verdict.film.entry if verdict else None


class _Case:
    """One text, and the guesses so far, likeliest first."""

    def __init__(self, film: Named) -> None:
        self.readings = readings(film)
        self.guesses: list[Guess] = []

    def add(self, guesses: list[Guess]) -> None:
        self.guesses = sorted(self.guesses + guesses, key=lambda guess: -guess.weight)

    def verdict(self, *, allow_slip: bool) -> Guess | None:
        """The guess that makes the likeliest film sure, if any does."""
        own = [guess for guess in self.guesses if guess.film == self.guesses[0].film]
        rival = next((guess.weight for guess in self.guesses if guess.film != own[0].film), 0)
        # What is spelled just as some film's title is, however obscure, may be no slip.
        allow_slip &= not any(guess.is_exact and guess.is_credible for guess in self.guesses)
        for guess in own:
            passes = guess.is_credible and (allow_slip or guess.fit is not Fit.SLIP)
            if passes and guess.weight >= _lead_needed(guess) * rival:
                return guess
        return None

    def is_settled(self) -> bool:
        """An obscure film's title, with no year, may well be a famous one's, mistyped."""
        verdict = self.verdict(allow_slip=False)
        return verdict is not None and verdict.is_backed


def _lead_needed(guess: Guess) -> int:
    """Among films with the very title, the likeliest is taken. A series has to be far ahead."""
    is_series = guess.film.entry.kind is Kind.SERIES
    return 1 if guess.is_exact and not guess.years_apart and not is_series else CLEAR_LEAD


def _investigate(index: Index, films: Sequence[Named]) -> list[_Case]:
    cases = unsettled = [_Case(film) for film in films]
    for one_round in _ROUNDS:
        unsettled = [case for case in unsettled if not case.is_settled()]
        for finder, cuts in one_round.items():
            _consult(index, finder, unsettled, cuts)
    return cases


def _consult(index: Index, finder: Finder, cases: list[_Case], cuts: set[Cut]) -> None:
    asked = [[reading for reading in case.readings if reading.cut in cuts] for case in cases]
    answers = finder(index, [reading for some in asked for reading in some])
    for case, some in zip(cases, asked, strict=True):
        case.add([guess for found in islice(answers, len(some)) for guess in found])
