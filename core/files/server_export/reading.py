"""From a server's export, of this or the first release, to its contents."""

import re
from collections.abc import Callable
from datetime import date
from functools import cache
from math import inf
from typing import get_args
from zoneinfo import available_timezones

from core.domain import limits
from core.domain.errors import Refusal
from core.domain.records import Source
from core.domain.scores import DEFAULT_SCALE
from core.domain.titles import name_key, tidy, words
from core.files.contents import (
    SERVER_EXPORT,
    Contents,
    FilmRow,
    MemberRow,
    NightRow,
    Skip,
    ViewingRow,
    WatchlistRow,
)
from core.files.reader.cells import imdb_id_in, score_in, shorten, year_in
from core.files.reader.dates import both_orders, date_in
from core.files.reader.tables import Table, check_ratings
from core.files.server_export import layout
from core.files.server_export.layout import Record

Row = dict[str, str]

_ACCOUNT = re.compile(r"<@([0-9]{1,19})>")
_LARGEST_ACCOUNT = 2**63 - 1
_SOURCES: dict[str, Source] = {source: source for source in get_args(Source)}
_VIEWINGS = (Record.RATING, Record.EARLIER_SCORE, Record.SEEN)
_DAYS_OPEN = 30  # for which a night of the first release could take scores


def is_server_export(table: Table) -> bool:
    return all(name_key(column) in table.by_heading for column in layout.FIRST_COLUMNS)


def read_server_export(table: Table) -> Contents:
    return _Reader(table).read()


class _Reader:
    """A row that cannot be read in full raises a `Refusal`, which says what was skipped and why."""

    def __init__(self, table: Table) -> None:
        self._places, blank = table.places, [""] * len(table.places)
        self._columns = {
            name: column.cells if (column := table.by_heading.get(name_key(name))) else blank
            for name in layout.COLUMNS
        }
        self._has_nights = "night" in table.by_heading
        days = set(self._columns["date"])
        month_first = any(both_orders(day) == (None, layout.TELLTALE_DATE) for day in days)
        self._dates = {day: date_in(day, month_first) for day in days}
        self._contents = Contents(SERVER_EXPORT, False, DEFAULT_SCALE, skipped=list(table.skipped))
        self._members: dict[tuple[str, int | None], int] = {}
        self._named: dict[str, int] = {}  # most rows give only the member's name
        self._films: dict[tuple[str, int | None, int], int] = {}
        # The first release wrote namesakes alike. This has all their places, by the first's.
        self._alike: dict[int, list[int]] = {}
        self._film_at = cache(self._find_film)
        self._nights: dict[tuple[int, int], int] = {}  # by film and number
        self._viewings: dict[tuple[int, int, float], ViewingRow] = {}  # by member, film and order

    def read(self) -> Contents:
        spelt = {cell: " ".join(words(cell)) for cell in set(self._columns["record"])}
        records = [spelt[cell] or Record.RATING for cell in self._columns["record"]]
        check_ratings(sum(record in _VIEWINGS for record in records))
        # Rows come after those that they refer to.
        readers: dict[str, Callable[[Row], None]] = {
            Record.SERVER: self._read_server,
            Record.MEMBER: self._read_member,
            Record.RETIRED_MEMBER: self._read_member,
            Record.FORMER_NAME: self._read_former_name,
            Record.FILM: self._read_film,
            Record.OTHER_TITLE: self._read_other_title,
            Record.NIGHT: self._read_night,
            **dict.fromkeys(_VIEWINGS, self._read_viewing),
            Record.OWN_WATCHLIST: self._read_listing,
            Record.SERVER_WATCHLIST: self._read_listing,
        }
        turn = {record: list(readers.values()).index(read) for record, read in readers.items()}
        for at in sorted(range(len(records)), key=lambda at: turn.get(records[at], 0)):
            row = {name: cells[at] for name, cells in self._columns.items()}
            row["record"] = records[at]
            try:
                readers.get(records[at], _refuse_unknown)(row)
                if row["date"] and not self._dates[row["date"]]:
                    raise Refusal("date not understood (the rest is kept)")
            except Refusal as reason:
                self._contents.skipped.append(Skip(self._places[at], str(reason)))
        self._contents.viewings = [self._viewings[key] for key in sorted(self._viewings)]
        return self._contents

    # One for each kind of record

    def _read_server(self, row: Row) -> None:
        self._contents.scale = _number(row["scale"], 1, limits.TOP_OF_SCALE)
        if row["detail"] and row["detail"] not in available_timezones():
            raise Refusal("unknown time zone")
        self._contents.time_zone = row["detail"] or None

    def _read_member(self, row: Row) -> None:
        at, members = self._enrol(row), self._contents.members
        retired, guest = row["record"] == Record.RETIRED_MEMBER, _says(row, layout.GUEST)
        members[at] = members[at]._replace(retired=retired, guest=guest)

    def _read_former_name(self, row: Row) -> None:
        name = _line(row["other_name"], "name", limits.NAME_LENGTH)
        self._contents.aliases.append((self._member(row), name))

    def _read_film(self, row: Row) -> None:
        first, films = self._film(row), self._contents.films
        at = first
        if alike := self._alike.setdefault(first, []):
            at = len(films)
            films.append(films[first]._replace(twin=films[first].twin + len(alike)))
        alike.append(at)
        films[at] = films[at]._replace(
            imdb_id=imdb_id_in(row["imdb_id"]), link_fixed=_says(row, layout.LINK_FIXED)
        )
        if row["date"] or row["member"]:
            self._note_night(at, row)

    def _read_other_title(self, row: Row) -> None:
        title = _line(row["other_name"], "title", limits.TITLE_LENGTH)
        year, twin = year_in(row["other_year"]), _count(row["other_twin"])
        spelling = FilmRow(title, year, imdb_id_in(row["imdb_id"]), twin)
        self._contents.spellings.append((self._film(row), spelling))

    def _read_night(self, row: Row) -> None:
        self._note_night(self._film(row), row)

    def _note_night(self, film: int, row: Row) -> None:
        picker = self._member(row) if row["member"] else None
        at = self._night(film, row["night"])
        self._contents.nights[at] = NightRow(film, self._dates[row["date"]], picker)

    def _read_viewing(self, row: Row) -> None:
        scale = _number(row["scale"] or str(self._contents.scale), 1, limits.TOP_OF_SCALE)
        score = None if row["record"] == Record.SEEN else _number(row["rating"], 0, scale)
        source, day = _SOURCES.get(row["source"].lower(), "sheet"), self._dates[row["date"]]
        order = _count(row["order"]) or inf  # a row that was added by hand is the latest
        first, member = self._film(row), self._member(row)
        alike = self._alike.get(first, [first])
        film = next((at for at in alike if (member, at, order) not in self._viewings), None)
        if film is None:
            raise Refusal("rated again")
        had_night = row["night"] if self._has_nights else self._was_for_night(film, source, day)
        night = self._night(film, row["night"]) if had_night else None
        review = shorten(layout.unprotect(row["review"]), limits.REVIEW_LENGTH)
        self._viewings[member, film, order] = ViewingRow(
            member, film, score, scale, day, source, review, _says(row, layout.SPOILER), night
        )
        if len(alike) > 1:
            raise Refusal("which of two films with one title and year (the rating is kept)")

    def _read_listing(self, row: Row) -> None:
        shared = row["record"] == Record.SERVER_WATCHLIST
        member = self._member(row) if row["member"] or not shared else None
        self._contents.watchlist.append(WatchlistRow(self._film(row), member, shared))

    # What a row refers to, as a place in the contents. It is added if it has had no row of its own.

    def _member(self, row: Row) -> int:
        known = None if row["account"] else self._named.get(row["member"])
        return self._enrol(row) if known is None else known

    def _enrol(self, row: Row) -> int:
        name = _line(row["member"], "name", limits.NAME_LENGTH)
        account = int(found[1]) if (found := _ACCOUNT.fullmatch(row["account"])) else None
        if account and account > _LARGEST_ACCOUNT:
            raise Refusal("not an account")
        at = self._members.setdefault((name, account), len(self._members))
        if at == len(self._contents.members):
            self._contents.members.append(MemberRow(name, account))
        if account is None or row["member"] not in self._named:
            self._named[row["member"]] = at
        return at

    def _film(self, row: Row) -> int:
        return self._film_at(row["title"], row["year"], row["twin"])

    def _find_film(self, title: str, year: str, twin: str) -> int:
        film = FilmRow(_line(title, "title", limits.TITLE_LENGTH), year_in(year), twin=_count(twin))
        films = self._contents.films
        at = self._films.setdefault((film.title, film.year, film.twin), len(films))
        if at == len(films):
            films.append(film)
        return at

    def _night(self, film: int, number: str) -> int:
        at = self._nights.setdefault((film, _count(number)), len(self._nights))
        if at == len(self._contents.nights):
            self._contents.nights.append(NightRow(film))
        return at

    def _was_for_night(self, film: int, source: Source, day: date | None) -> bool:
        """The first release kept no nights. This is how its database gets them, too."""
        at = self._nights.get((film, 0))
        watched_on = None if at is None else self._contents.nights[at].watched_on
        in_time = bool(day and watched_on and 0 <= (day - watched_on).days <= _DAYS_OPEN)
        return source == "sheet" or (source == "discord" and in_time)


def _refuse_unknown(_: Row) -> None:
    raise Refusal("unknown record")


def _says(row: Row, detail: str) -> bool:
    return row["detail"].lower() == detail


def _line(cell: str, what: str, longest: int) -> str:
    text = tidy(layout.unprotect(cell))
    if not 0 < len(text) <= longest:
        raise Refusal(f"{what} too long" if text else f"no {what}")
    return text


def _count(cell: str) -> int:
    return int(_number(cell, 0, limits.RATINGS_A_SERVER)) if cell else 0


def _number(cell: str, lowest: float, highest: float) -> float:
    written = score_in(cell)
    if not written or written.scale or not lowest <= written.value <= highest:
        raise Refusal("off the scale" if written else "not a score")
    return written.value
