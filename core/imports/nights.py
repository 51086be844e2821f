"""Which of a server's nights each of a file's nights is."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

from core.club.matching import Match
from core.domain.occasions import Distance, closest_pairs
from core.domain.records import Film, Member, Night
from core.files.contents import Contents
from core.imports.stock import Person, Stock

_DAYS_APART = 14  # a sheet and the bot may date one night by its start, or by its last score

Scores = dict[Person, float]


@dataclass(eq=False)
class NightMatch:
    """A night of the file. Its film and picker are places in the file's lists."""

    film: int
    watched_on: date | None
    picker: int | None
    scores: Scores = field(default_factory=dict)
    stored: Night | None = None

    @property
    def is_open(self) -> bool:
        return bool(self.stored and self.stored.state == "open")

    @property
    def completes_stored(self) -> bool:
        """Whether it has a date or a picker that the server's night lacks."""
        if self.stored is None or self.is_open:
            return False
        gains_date = bool(self.watched_on and not self.stored.watched_on)
        return gains_date or (self.picker is not None and self.stored.picker is None)


def match_nights(contents: Contents, films: Sequence[Match], stock: Stock) -> list[NightMatch]:
    """In the file's order. Rows that are one night share a `NightMatch`."""
    nights = [NightMatch(*row) for row in contents.nights]
    for row in contents.viewings:
        if row.night is not None and row.score is not None:
            nights[row.night].scores[stock.members[row.member]] = _share(row.score, row.scale)
    of_film, stored = defaultdict[Match, list[NightMatch]](list), _stored_nights(stock)
    for night in nights:
        of_film[films[night.film]].append(night)

    one_with: dict[NightMatch, NightMatch] = {}
    for film, listed in of_film.items():
        here = stored.get(film.id, []) if isinstance(film, Film) else []
        for at, (twin, _) in closest_pairs(listed, here, _nights_apart).items():
            listed[at].stored = twin
        if len({night.film for night in listed}) > 1:
            one_with |= _join_spellings(listed)
    return [one_with.get(night, night) for night in nights]


def _stored_nights(stock: Stock) -> dict[int | None, list[tuple[Night, Scores]]]:
    """By film, each with the scores that sheets gave it."""
    scores = defaultdict[int, Scores](dict)
    for member in {member for member in stock.members if isinstance(member, Member)}:
        for viewing in stock.viewings[member.id]:
            if viewing.night and viewing.source == "sheet" and viewing.score is not None:
                scores[viewing.night][member] = _share(viewing.score, viewing.scale)
    nights = defaultdict(list)
    for night in [*stock.nights, *stock.open_nights.values()]:
        nights[night.film].append((night, scores[night.id]))
    return nights


def _nights_apart(new: NightMatch, stored: tuple[Night, Scores]) -> Distance | None:
    old, scores = stored
    differs = new.scores != scores
    if new.watched_on and old.watched_on:
        days = abs((new.watched_on - old.watched_on).days)
        # The same scores from the same people: someone has corrected the date.
        is_redated = not differs and len(scores) > 1
        return (days, differs) if days <= _DAYS_APART or is_redated else None
    one_is_dated = new.watched_on != old.watched_on
    return _DAYS_APART + 1, differs, old.state == "open", one_is_dated


def _join_spellings(nights: list[NightMatch]) -> dict[NightMatch, NightMatch]:
    """Members who spelt one film's title in different ways were still at one night."""
    kept, joined = [night for night in nights if night.stored], {}
    for night in (night for night in nights if not night.stored):
        if other := next((other for other in kept if _is_part_of(night, other)), None):
            other.scores |= night.scores
            other.watched_on = other.watched_on or night.watched_on
            other.picker = night.picker if other.picker is None else other.picker
            joined[night] = other
        else:
            kept.append(night)
    return joined


def _is_part_of(night: NightMatch, other: NightMatch) -> bool:
    one, another = night.watched_on, other.watched_on
    is_near = not (one and another) or abs((one - another).days) <= _DAYS_APART
    return is_near and night.film != other.film and night.scores.keys().isdisjoint(other.scores)


def _share(score: float, scale: float) -> float:
    return round(score / scale, 5)
