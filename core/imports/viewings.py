"""How a file's viewings join those that the server has, for one member and film at a time."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from core.club.ratings import latest_scored
from core.domain.clock import start_of
from core.domain.occasions import is_diary_entry, is_personal, same_viewings, scores_agree
from core.domain.records import Viewing
from core.domain.scores import Score
from core.files.contents import ViewingRow
from core.imports.nights import NightMatch
from core.imports.request import Options


class Addition(NamedTuple):
    row: ViewingRow
    given_at: int


class Revision(NamedTuple):
    """A stored viewing, as it is to be once the row has added to it."""

    row: ViewingRow
    viewing: Viewing


class Clash(NamedTuple):
    row: ViewingRow
    here: Score


@dataclass
class Outcome:
    """What becomes of the file's viewings."""

    added: list[Addition] = field(default_factory=list)
    sealed: list[Addition] = field(default_factory=list)
    revised: list[Revision] = field(default_factory=list)
    clashes: list[Clash] = field(default_factory=list)  # these may be added or revised too
    unrated: list[ViewingRow] = field(default_factory=list)  # taken back since their date
    repeats: list[ViewingRow] = field(default_factory=list)  # a link or merge made two rows one
    unchanged: int = 0
    held_back: int = 0  # their film's night is open, and has room for one sealed score
    not_known: int = 0


class Standing(NamedTuple):
    """Where one member stands with one film."""

    viewings: Sequence[Viewing] = ()
    unrated_on: date | None = None
    night_is_open: bool = False
    has_sealed: bool = False


class Entry(NamedTuple):
    row: ViewingRow
    twin: Viewing | None  # the stored viewing that it is


class Sorter:
    def __init__(self, nights: Sequence[NightMatch], options: Options, now: int) -> None:
        self._nights, self._options, self._now = nights, options, now
        self.outcome = Outcome()

    def sort(self, rows: list[ViewingRow], standing: Standing) -> None:
        """`rows` are the file's viewings of that member and film, earliest first."""
        rows = self._once_a_night(rows)
        twins = self._twins(rows, standing.viewings)
        entries = [Entry(row, twins.get(at)) for at, row in enumerate(rows)]
        if standing.unrated_on:
            since = standing.unrated_on
            entries = [e for e in entries if e.twin or self._outlives_unrating(e.row, since)]
        if standing.night_is_open:
            self._seal([entry for entry in entries if self._is_blind(entry.row)], standing)
            entries = [entry for entry in entries if not self._is_blind(entry.row)]
        self._merge(entries, standing.viewings)

    def _once_a_night(self, rows: list[ViewingRow]) -> list[ViewingRow]:
        if len(rows) == 1:
            return rows
        last = {self._night(row): row for row in rows}
        kept: list[ViewingRow] = []
        for row in rows:
            is_repeat = row.night is not None and last[self._night(row)] is not row
            (self.outcome.repeats if is_repeat else kept).append(row)
        return kept

    def _twins(self, rows: list[ViewingRow], stored: Sequence[Viewing]) -> dict[int, Viewing]:
        """For each place among the rows, the stored viewing that it is."""
        if not stored:
            return {}
        of_night = {viewing.night: viewing for viewing in stored if viewing.night}
        twins = {
            at: of_night[night.stored.id]
            for at, row in enumerate(rows)
            if (night := self._night(row)) and night.stored and night.stored.id in of_night
        }
        rest = [at for at in range(len(rows)) if at not in twins]
        taken = {viewing.id for viewing in twins.values()}
        free = [viewing for viewing in stored if viewing.id not in taken]
        for at, twin in same_viewings([rows[at] for at in rest], free).items():
            if _can_stand_for(twin, rows[rest[at]]):
                twins[rest[at]] = twin
        return twins

    def _outlives_unrating(self, row: ViewingRow, unrated_on: date) -> bool:
        if row.watched_on and row.watched_on > unrated_on:
            return True
        self.outcome.unrated.append(row)
        return self._options.take_unrated

    def _seal(self, entries: list[Entry], standing: Standing) -> None:
        """A sealed score is never compared with the file's: that would give it away."""
        new = [row for row, twin in entries if twin is None]
        self.outcome.unchanged += len(entries) - len(new)
        self.outcome.held_back += len(new)
        scored = [row for row in new if row.score is not None]
        if scored and not standing.has_sealed:
            moment = self._moment(scored[-1])
            if rating := latest_scored(standing.viewings):
                moment = self._now if self._options.replace else min(moment, rating.given_at - 1)
            self.outcome.sealed.append(Addition(scored[-1], moment))
            self.outcome.held_back -= 1

    def _merge(self, entries: list[Entry], stored: Sequence[Viewing]) -> None:
        """The server's rating stays, unless the file has that very viewing and then a new one."""
        scored = (entry for entry in reversed(entries) if entry.row.score is not None)
        newest = next(scored, None)
        is_rewatched = newest and (newest.twin is None or newest.twin.score is None)
        rating, moment = _rating_to_keep(entries, stored), 0
        for entry in entries:
            row, twin = entry
            moment = max(moment + 1, self._moment(row))
            rival = _contradicted(entry, rating if entry is newest else None)
            if rival:
                self.outcome.clashes.append(Clash(row, rival))
            if rival and self._options.replace:
                ahead = max(self._now, *(viewing.given_at + 1 for viewing in stored))
                self._replace(entry, ahead if entry is newest else None)
                if rating and twin is rating:
                    rating = twin = rating._replace(score=row.score, scale=row.scale)
            else:
                given_at = min(moment, rating.given_at - 1) if rating else moment
                self._keep(entry, given_at, clashes=rival is not None)
            if is_rewatched and rating and twin is rating and scores_agree(row, rating):
                moment, rating = max(moment, rating.given_at), None

    def _keep(self, entry: Entry, given_at: int, clashes: bool) -> None:
        row, twin = entry
        if twin is None:
            # A bare score that lost to the server's tells of no other viewing.
            if not clashes or row.review or row.night is not None or is_diary_entry(row):
                self.outcome.added.append(Addition(row, given_at))
            return
        revised = _completed(twin, row, given_at)
        if revised != twin or (row.night is not None and twin.night is None):
            self.outcome.revised.append(Revision(row, revised))
        elif not clashes:
            self.outcome.unchanged += 1

    def _replace(self, entry: Entry, ahead: int | None) -> None:
        """`ahead` is the moment that makes the row's score the member's rating, if it is to be."""
        row, twin = entry
        if twin and _may_change(row, twin):
            given_at = twin.given_at if ahead is None else ahead
            revised = _completed(twin, row, given_at)
            self.outcome.revised.append(
                Revision(row, revised._replace(score=row.score, scale=row.scale, given_at=given_at))
            )
        elif ahead is not None:
            self.outcome.added.append(Addition(row, ahead))

    def _night(self, row: ViewingRow) -> NightMatch | None:
        return None if row.night is None else self._nights[row.night]

    def _is_blind(self, row: ViewingRow) -> bool:
        """While a film's night is open, only the scores of its earlier nights may show."""
        night = self._night(row)
        return night is None or night.is_open

    def _moment(self, row: ViewingRow) -> int:
        return min(start_of(row.watched_on), self._now)


def _rating_to_keep(entries: list[Entry], stored: Sequence[Viewing]) -> Viewing | None:
    """A club's scores are weighed against those that the club's figures count, if there are any."""
    if stored and not any(is_personal(entry.row) for entry in entries):
        twins = {entry.twin for entry in entries}
        stored = [one for one in stored if one in twins or not is_personal(one)] or stored
    return latest_scored(stored)


def _contradicted(entry: Entry, rating: Viewing | None) -> Score | None:
    """The score here that the row has differently: that of the same viewing, or else the rating."""
    row, twin = entry
    for viewing in (twin if twin and _may_change(row, twin) else None, rating):
        if viewing and not scores_agree(row, viewing):
            return viewing.given
    return None


def _may_change(row: ViewingRow, viewing: Viewing) -> bool:
    """A personal row never changes the score or date of anything that the club's figures count."""
    return is_personal(row) == is_personal(viewing) or row.night is not None


def _can_stand_for(viewing: Viewing, row: ViewingRow) -> bool:
    if row.night is None:
        lacks_score = viewing.score is None and row.score is not None
        return _may_change(row, viewing) or (is_personal(row) and not lacks_score)
    # The night takes over a score that was given for it by another way.
    is_dated = row.watched_on is not None and viewing.source != "export"
    is_free = viewing.night is None and scores_agree(row, viewing)
    return is_free and (is_dated or not is_personal(viewing))


def _completed(viewing: Viewing, row: ViewingRow, given_at: int) -> Viewing:
    """The stored viewing, with whatever the row has and it lacks."""
    if row.review and not viewing.review:
        viewing = viewing._replace(review=row.review, spoiler=row.spoiler)
    if not _may_change(row, viewing):
        return viewing
    if viewing.score is None and row.score is not None:
        viewing = viewing._replace(score=row.score, scale=row.scale, given_at=given_at)
    joins_night = row.night is not None and viewing.night is None
    joins_diary = is_diary_entry(row) and not is_diary_entry(viewing)
    if is_personal(viewing) and (joins_night or joins_diary):
        viewing = viewing._replace(source=row.source)
    if row.watched_on and (joins_night or joins_diary or not viewing.watched_on):
        viewing = viewing._replace(watched_on=row.watched_on)
    return viewing
