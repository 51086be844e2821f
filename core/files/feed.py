"""A member's Letterboxd feed: the last fifty entries of their diary, as RSS."""

import calendar
import io
import re
from contextlib import suppress
from datetime import date
from typing import Any, NamedTuple

from core.domain import limits
from core.domain.errors import Refusal
from core.domain.records import Review
from core.domain.titles import Named, tidy
from core.files.contents import Contents, FilmRow, MemberRow, Skip, ViewingRow
from core.files.reader.cells import review_in

STARS = 5
MAX_BYTES = 2 * 2**20  # a full feed is about a fifteenth of this

_OPENING = re.compile(rb"\A(?:\xef\xbb\xbf)?\s*(?:<\?[^<>]*>\s*)*<rss\b")
# An entry that gains a review goes from "watch" to "review", and keeps its number.
_GUID = re.compile(r"letterboxd-(?:watch|review)-[0-9]{1,18}")
_POSTER = re.compile(r"<p>\s*<img [^<>]*>\s*</p>")
_WARNING = "<p><em>This review may contain spoilers.</em></p>"
_YEAR = re.compile(r"[12][0-9]{3}")
_SCORE = re.compile(r"0\.5|[1-4](?:\.[05])?|5(?:\.0)?")


class DiaryEntry(NamedTuple):
    number: int  # stays the same through every edit
    film: Named
    score: float | None  # of `STARS`
    watched_on: date | None
    published: int
    review: Review

    @property
    def row(self) -> FilmRow:
        """A film that has no year on Letterboxd is none of its well-known namesakes."""
        return FilmRow(self.film.title, self.film.year, link_fixed=self.film.year is None)


class Diary(NamedTuple):
    owner: str  # the name on their profile
    entries: list[DiaryEntry]  # the earliest published first
    skipped: list[Skip]


def is_feed(data: bytes) -> bool:
    return bool(_OPENING.match(data))


def parse(data: bytes) -> Diary:
    """Anything but a whole feed of Letterboxd's is refused."""
    import feedparser

    if len(data) > MAX_BYTES:
        raise Refusal(f"That feed is over the limit of {MAX_BYTES >> 20} MiB.")
    if not is_feed(data):
        raise Refusal("That is not a Letterboxd feed.")
    if not data.rstrip().endswith(b"</rss>"):
        raise Refusal("That feed is cut short.")
    # Given anything but a stream, the library would first try it as an address or a file's name.
    parsed = feedparser.parse(io.BytesIO(data), sanitize_html=False, resolve_relative_uris=False)
    site, _, owner = parsed.feed.get("title", "").partition(" - ")
    if site != "Letterboxd":
        raise Refusal("That feed is not one of Letterboxd's.")
    entries, skipped = {}, []
    for item in reversed(parsed.entries):
        if item.get("id", "").startswith("letterboxd-list-"):
            continue
        if reason := _reason_to_skip(item):
            skipped.append(Skip(tidy(item.get("title", ""))[: limits.TITLE_LENGTH], reason))
        else:
            entry = _entry(item)
            entries[entry.number] = entry
    in_order = sorted(entries.values(), key=lambda entry: entry.published)
    return Diary(tidy(owner)[: limits.NAME_LENGTH], in_order, skipped)


def read_feed(data: bytes) -> Contents:
    """A saved feed, as an import."""
    diary = parse(data)
    if not diary.entries:
        raise Refusal("That Letterboxd feed has no films in it.")
    contents = Contents("Letterboxd feed", personal=True, scale=STARS, skipped=diary.skipped)
    contents.members.append(MemberRow(""))
    places: dict[FilmRow, int] = {}
    for entry in sorted(diary.entries, key=lambda entry: entry.watched_on or date.min):
        place = places.setdefault(entry.row, len(places))
        contents.viewings.append(
            ViewingRow(0, place, entry.score, STARS, entry.watched_on, "feed", *entry.review)
        )
    contents.films = list(places)
    return contents


def _reason_to_skip(item: Any) -> str | None:
    if "tmdb_tvid" in item:
        return "television"
    title = tidy(item.get("letterboxd_filmtitle", ""))
    if not (_GUID.fullmatch(item.get("id", "")) and 0 < len(title) <= limits.TITLE_LENGTH):
        return "not a diary entry"
    return None


def _entry(item: Any) -> DiaryEntry:
    _, kind, number = item["id"].split("-")
    year = item.get("letterboxd_filmyear", "")
    score = item.get("letterboxd_memberrating", "")
    published = item.get("published_parsed")
    return DiaryEntry(
        int(number),
        Named(tidy(item["letterboxd_filmtitle"]), int(year) if _YEAR.fullmatch(year) else None),
        float(score) if _SCORE.fullmatch(score) else None,
        _day(item.get("letterboxd_watcheddate", "")),
        max(0, calendar.timegm(published)) if published else 0,
        _review(item) if kind == "review" else Review(),
    )


def _day(text: str) -> date | None:
    with suppress(ValueError):
        return date.fromisoformat(text)
    return None


def _review(item: Any) -> Review:
    html = _POSTER.sub("", item.get("summary", ""))
    spoiler = _WARNING in html or item.get("title", "").endswith("(contains spoilers)")
    paragraphs = html.replace(_WARNING, "").replace("</p>", "</p><br>")
    text = re.sub(r"\n{3,}", "\n\n", review_in(paragraphs))
    return Review(text, spoiler and bool(text))
