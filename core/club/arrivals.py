"""What is new in a feed, which repeats itself at every poll, and which films that is about."""

import asyncio
import zlib
from collections.abc import Sequence
from typing import NamedTuple

from core.club import matching, ratings
from core.club.club import Club
from core.domain.records import NEW, Film, Forecast, Member, Review
from core.domain.titles import title_key
from core.files.feed import Diary, DiaryEntry
from core.store.feeds import Checksums, SeenEntry


class Arrival(NamedTuple):
    """An entry that is new, was edited, or has no viewing yet."""

    entry: DiaryEntry
    film: Film
    is_news: bool
    forecast: Forecast | None


async def in_diary(
    club: Club, member: Member, diary: Diary, news_since: int | None = None
) -> list[Arrival]:
    """The slow part, before any transaction: matching films, and guessing the news.

    An old entry can turn up late, when its owner deletes a newer one. That is no news.
    """
    seen = await club.read.feeds.seen(member.id, (entry.number for entry in diary.entries))
    entries = [entry for entry in diary.entries if not is_settled(entry, seen.get(entry.number))]
    found = []
    for entry, film in zip(entries, await films_of(club, entries), strict=True):
        is_recent = news_since is not None and entry.published >= news_since
        is_news = is_recent and entry.number not in seen
        is_guessed = is_news and entry.score is not None
        forecast = await ratings.first_guess(club, member, film) if is_guessed else None
        found.append(Arrival(entry, film, is_news, forecast))
    return found


async def films_of(club: Club, entries: Sequence[DiaryEntry]) -> list[Film]:
    """The server's film for each entry, or one that is not stored yet."""
    if not entries:
        return []
    rows = list(dict.fromkeys(entry.row for entry in entries))
    identities = await asyncio.to_thread(matching.identify, rows, club.catalog, personal=True)
    matches = dict(zip(rows, await matching.match_own(club.read, identities), strict=True))
    showing = await club.read.films.with_ids(list(await club.read.nights.open()))
    return [_film(matches[entry.row], showing) for entry in entries]


def _film(match: matching.Match, showing: Sequence[Film]) -> Film:
    """Sites differ by a year on many films, and that must not let a night's score out."""
    if isinstance(match, Film):
        return match
    for film in showing:
        is_near = film.year and match.year and abs(film.year - match.year) <= 1
        is_another = film.imdb_id and match.imdb_id
        if is_near and not is_another and title_key(film.title) == title_key(match.title):
            return film
    return Film(NEW, match.title, match.year, match.imdb_id)


def is_settled(entry: DiaryEntry, seen: SeenEntry | None) -> bool:
    """Whether nothing is left to take from it."""
    if seen is None:
        return False
    film_was_deleted = seen.film is None
    return film_was_deleted or (seen.viewing is not None and seen.taken == checksums(entry))


def checksums(entry: DiaryEntry) -> Checksums:
    return Checksums(
        _sum(entry.film), _sum(entry.score), _sum(entry.watched_on), review_sum(entry.review)
    )


def _sum(part: object) -> int:
    return 0 if part is None else zlib.crc32(str(part).encode())


def review_sum(review: Review) -> int:
    return _sum(f"{review.spoiler} {review.text}") if review.text else 0
