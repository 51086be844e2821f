"""From a server's contents to its export."""

import csv
import io
from collections import Counter
from collections.abc import Iterator
from functools import cache

from core.domain import limits
from core.domain.titles import imdb_tag
from core.files.contents import Contents
from core.files.reader.cells import shield
from core.files.reader.tables import MOST_ROWS
from core.files.server_export import layout
from core.files.server_export.layout import Record

Row = dict[str, object]


def server_csv(contents: Contents) -> bytes:
    """No two of its films may share a title, a year and a `twin`."""
    file = io.BytesIO()
    # The byte order mark makes Excel read it as UTF-8.
    text = io.TextIOWrapper(file, "utf-8-sig", newline="")
    # Text is always quoted, because some spreadsheets also split cells at semicolons and tabs.
    writer = csv.DictWriter(
        text,
        layout.COLUMNS,
        extrasaction="ignore",
        lineterminator="\n",
        quoting=csv.QUOTE_NONNUMERIC,
    )
    text.write(",".join(layout.COLUMNS) + "\n")
    writer.writerows(_Rows(contents).all())
    text.flush()
    return file.getvalue()


def can_be_read_back(contents: Contents) -> bool:
    """Whether its export is within the limits on a file's rows."""
    members = len(contents.members) + len(contents.aliases)
    films = len(contents.films) + len(contents.spellings) + len(contents.watchlist)
    records = members + films + len(contents.nights) + len(contents.viewings)
    return (
        records + 1 < MOST_ROWS
        and len(contents.viewings) <= limits.RATINGS_A_FILE
        and len(contents.films) <= limits.FILMS_A_FILE
    )


class _Rows:
    def __init__(self, contents: Contents) -> None:
        self._contents = contents
        self._namesakes = Counter(member.name for member in contents.members)
        self._who, self._what = cache(self._member), cache(self._film)

    def all(self) -> Iterator[Row]:
        yield {
            "record": Record.SERVER,
            "scale": _number(self._contents.scale),
            "date": layout.TELLTALE_DATE,
            "detail": _text(self._contents.time_zone or ""),
        }
        yield from self._members()
        yield from self._films()
        yield from self._nights()
        yield from self._viewings()
        for entry in self._contents.watchlist:
            record = Record.SERVER_WATCHLIST if entry.shared else Record.OWN_WATCHLIST
            yield {"record": record, **self._who(entry.member), **self._what(entry.film)}

    def _members(self) -> Iterator[Row]:
        for member in self._contents.members:
            yield {
                "record": Record.RETIRED_MEMBER if member.retired else Record.MEMBER,
                "member": _text(member.name),
                "account": _account(member.account),
                "detail": layout.GUEST if member.guest else None,
            }
        for at, name in self._contents.aliases:
            yield {"record": Record.FORMER_NAME, **self._who(at), "other_name": _text(name)}

    def _films(self) -> Iterator[Row]:
        for at, film in enumerate(self._contents.films):
            yield {
                "record": Record.FILM,
                **self._what(at),
                "imdb_id": film.imdb_id and imdb_tag(film.imdb_id),
                "detail": layout.LINK_FIXED if film.link_fixed else None,
            }
        for at, spelling in self._contents.spellings:
            yield {
                "record": Record.OTHER_TITLE,
                **self._what(at),
                "imdb_id": spelling.imdb_id and imdb_tag(spelling.imdb_id),
                "other_name": _text(spelling.title),
                "other_year": spelling.year,
                "other_twin": spelling.twin or None,
            }

    def _nights(self) -> Iterator[Row]:
        for number, night in enumerate(self._contents.nights, 1):
            yield {
                "record": Record.NIGHT,
                **self._who(night.picker),
                **self._what(night.film),
                "date": night.watched_on,
                "night": number,
            }

    def _viewings(self) -> Iterator[Row]:
        viewings, order = self._contents.viewings, Counter[tuple[int, int]]()
        ratings = {(v.member, v.film): v for v in viewings if v.score is not None}
        for viewing in viewings:
            pair = viewing.member, viewing.film
            order[pair] += 1
            record = Record.RATING if ratings.get(pair) is viewing else Record.EARLIER_SCORE
            yield {
                "record": Record.SEEN if viewing.score is None else record,
                **self._who(viewing.member),
                **self._what(viewing.film),
                "rating": _number(viewing.score),
                "scale": _number(viewing.scale),
                "date": viewing.watched_on,
                "source": viewing.source,
                "night": None if viewing.night is None else viewing.night + 1,
                "order": order[pair],
                "review": viewing.review and _text(viewing.review),
                "detail": layout.SPOILER if viewing.spoiler else None,
            }

    def _member(self, at: int | None) -> Row:
        if at is None:
            return {}
        member = self._contents.members[at]
        account = member.account if self._namesakes[member.name] > 1 else None
        return {"member": _text(member.name), "account": _account(account)}

    def _film(self, at: int) -> Row:
        film = self._contents.films[at]
        return {"title": _text(film.title), "year": film.year, "twin": film.twin or None}


def _text(text: str) -> str:
    return shield(layout.protect(text.replace("\0", "").strip()))


def _number(value: float | None) -> float | None:
    return int(value) if value is not None and value == int(value) else value


def _account(account: int | None) -> str | None:
    """A spreadsheet would round the bare number."""
    return None if account is None else f"<@{account}>"
