"""A whole server as one CSV, out and back in.

Each row is one record: the server, a member, a film, a rating or a wish. A film's row has its
picker under `member` and its watch date under `date`. The order of the rows means nothing.
"""

import re
from collections import Counter
from datetime import date
from functools import cache
from typing import cast, get_args

from core.domain import limits
from core.domain.errors import Refusal
from core.domain.records import Source
from core.domain.scores import DEFAULT_SCALE
from core.domain.titles import imdb_tag, name_key, tidy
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
from core.files.reader.cells import imdb_id_in, score_in, year_in
from core.files.reader.dates import both_orders, date_in
from core.files.reader.tables import Table, check_ratings
from core.files.writer.spreadsheets import csv_file

_HEADER = (
    *("member", "title", "year", "rating", "scale", "date", "source"),
    *("record", "account", "twin", "imdb_id"),
)
_ACCOUNT = re.compile(r"<@([0-9]{1,19})>")  # a spreadsheet would round the bare number
_WISHES = ("own watchlist", "server watchlist")
_MEMBERS = ("member", "retired member")
# However a spreadsheet rewrites the dates, this one shows whether day or month comes first.
_TELLTALE_DATE = date(2000, 12, 31)
# Text that a spreadsheet would turn into a number, a date or a truth value: 007, 9/11, May 5.
_CONVERTIBLE = re.compile(
    r"""'.* | true | false | (?![1-9]\d{0,9}$)(?=.*\d)
        ( [\W\d] | e | [ap]m | (jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}+ )++""",
    re.IGNORECASE | re.VERBOSE,
)


def server_csv(contents: Contents) -> bytes:
    namesakes = Counter(member.name for member in contents.members)

    @cache
    def who(index: int | None, in_full: bool) -> tuple[str | None, str | None]:
        if index is None:
            return None, None
        name, account, *_ = contents.members[index]
        needed = account is not None and (in_full or namesakes[name] > 1)
        return _as_text(name), f"<@{account}>" if needed else None

    @cache
    def what(index: int | None) -> tuple[str | None, int | None, int | None]:
        if index is None:
            return None, None, None
        film = contents.films[index]
        return _as_text(film.title), film.year, film.twin or None

    def row(
        record: str,
        member: int | None = None,
        film: int | None = None,
        score: float | None = None,
        scale: float | None = None,
        day: date | None = None,
        source: Source | None = None,
        imdb_id: int | None = None,
    ) -> tuple[object, ...]:
        (name, account), (title, year, twin) = who(member, record in _MEMBERS), what(film)
        tag = imdb_id and imdb_tag(imdb_id)
        return name, title, year, score, scale, day, source, record, account, twin, tag

    rows = [row("server", scale=contents.scale, day=_TELLTALE_DATE)]
    rows += (row(_MEMBERS[member.retired], at) for at, member in enumerate(contents.members))
    nights = {night.film: night for night in contents.nights}
    for at, film in enumerate(contents.films):
        night = nights.get(at, NightRow(at))
        rows.append(row("film", night.picker, at, day=night.watched_on, imdb_id=film.imdb_id))
    rows += (row("rating", *rating[:6]) for rating in contents.ratings)
    rows += (row(_WISHES[wish.shared], wish.member, wish.film) for wish in contents.watchlist)
    return csv_file([_HEADER, *rows])


def is_backup(table: Table) -> bool:
    return all(name_key(column) in table.by_heading for column in _HEADER)


def read_backup(table: Table) -> Contents:
    columns = {column: table.by_heading[name_key(column)].cells for column in _HEADER}
    records = [record.lower() or "rating" for record in columns["record"]]
    check_ratings(records.count("rating"))
    days = set(columns["date"])
    month_first = any(both_orders(day) == (None, _TELLTALE_DATE) for day in days)
    restorer = _Restorer({day: date_in(day, month_first) for day in days})
    skipped = list(table.skipped)
    # Members before the films that they picked, and both before their ratings.
    turn = dict.fromkeys(_MEMBERS, 0) | {"film": 1}
    for at in sorted(range(len(records)), key=lambda at: turn.get(records[at], 2)):
        try:
            restorer.restore(records[at], {column: cells[at] for column, cells in columns.items()})
        except Refusal as reason:
            skipped.append(Skip(table.places[at], str(reason)))
    contents = restorer.contents
    contents.viewings = list(restorer.ratings.values())
    contents.skipped = skipped
    return contents


class _Restorer:
    """A row that cannot be restored raises a `Refusal` with the reason for skipping it."""

    def __init__(self, dates: dict[str, date | None]) -> None:
        self.dates = dates
        self.contents = Contents(SERVER_EXPORT, personal=False, scale=DEFAULT_SCALE)
        self.members: dict[tuple[str, int | None], int] = {}
        self.named: dict[str, int] = {}  # most rows give only the name
        self.films: dict[tuple[str, str, str], int] = {}
        self.nights: dict[int, int] = {}  # by film
        self.ratings: dict[tuple[int, int], ViewingRow] = {}

    def restore(self, record: str, row: dict[str, str]) -> None:
        if row["date"] and not self.dates[row["date"]]:
            raise Refusal("date not understood")
        if record == "server":
            self.contents.scale = _number(row["scale"], 1, limits.TOP_OF_SCALE)
        elif record in _MEMBERS:
            self._enrol(row, retired=record == _MEMBERS[True])
        elif record == "film":
            picker = self._member(row) if row["member"] else None
            self._film(row, self.dates[row["date"]], picker)
        elif record in _WISHES:
            member = self._member(row) if row["member"] else None
            self.contents.watchlist.append(
                WatchlistRow(self._film(row), member, record == _WISHES[True])
            )
        elif record == "rating":
            self._rate(row)
        else:
            raise Refusal("unknown record")

    def _rate(self, row: dict[str, str]) -> None:
        scale = _number(row["scale"] or f"{self.contents.scale}", 1, limits.TOP_OF_SCALE)
        score, source = _number(row["rating"], 0, scale), row["source"].lower()
        pair = self._member(row), self._film(row)
        if pair in self.ratings:
            raise Refusal("rated again")
        known = cast(Source, source if source in get_args(Source) else "sheet")
        if known == "sheet" and pair[1] not in self.nights:
            self.nights[pair[1]] = len(self.contents.nights)
            self.contents.nights.append(NightRow(pair[1]))
        night = self.nights.get(pair[1]) if known == "sheet" else None
        self.ratings[pair] = ViewingRow(
            *pair, score, scale, self.dates[row["date"]], known, night=night
        )

    def _member(self, row: dict[str, str]) -> int:
        known = None if row["account"] else self.named.get(row["member"])
        return self._enrol(row) if known is None else known

    def _enrol(self, row: dict[str, str], retired: bool = False) -> int:
        name = _from_text(row["member"], "name", limits.NAME_LENGTH)
        account = int(found[1]) if (found := _ACCOUNT.fullmatch(row["account"])) else None
        at = self.members.setdefault((name, account), len(self.members))
        if at == len(self.contents.members):
            self.contents.members.append(MemberRow(name, account, retired))
        if account is None or row["member"] not in self.named:
            self.named[row["member"]] = at
        return at

    def _film(self, row: dict[str, str], day: date | None = None, picker: int | None = None) -> int:
        key = row["title"], row["year"], row["twin"]
        if key not in self.films:
            title = _from_text(row["title"], "title", limits.TITLE_LENGTH)
            twin = int(_number(row["twin"] or "0", 0, limits.RATINGS_A_FILE))
            film = FilmRow(title, year_in(row["year"]), imdb_id_in(row["imdb_id"]), twin)
            if day or picker is not None:
                self.nights[len(self.films)] = len(self.contents.nights)
                self.contents.nights.append(NightRow(len(self.films), day, picker))
            self.films[key] = len(self.contents.films)
            self.contents.films.append(film)
        return self.films[key]


def _as_text(text: str) -> str:
    return f"'{text}" if _CONVERTIBLE.fullmatch(text) else text


def _from_text(cell: str, what: str, longest: int) -> str:
    text = tidy(cell[1:] if cell.startswith("'") and _CONVERTIBLE.fullmatch(cell[1:]) else cell)
    if not 0 < len(text) <= longest:
        raise Refusal(f"{what} too long" if text else f"no {what}")
    return text


def _number(cell: str, lowest: float, highest: float) -> float:
    written = score_in(cell)
    if not written or written.scale or not lowest <= written.value <= highest:
        raise Refusal("off the scale" if written else "not a score")
    return written.value
