"""Following a member's Letterboxd feed: starting, stopping, and the polls in between."""

import asyncio
import random
from http import HTTPStatus
from typing import NamedTuple

from core.club import arrivals, diaries, diary_posts, fetching
from core.club.club import Club
from core.club.ratings import enrol_rater
from core.domain.clock import DAY, HOUR, MINUTE
from core.domain.errors import Refusal
from core.domain.records import NEW, Actor, Film, Member
from core.files import feed as feed_format
from core.files.feed import Diary, DiaryEntry
from core.services import letterboxd
from core.services.http import FetchError
from core.services.outside import LETTERBOXD
from core.store.feeds import Feed, Health

POLL_FEED = "poll feed"  # the schema's trigger on `feed` names it too
TELL_OF_DEAD_FEED = "tell of dead feed"

_BETWEEN_POLLS = (30 * MINUTE, 60 * MINUTE)
_MOST_DOUBLINGS = 3
_USUAL_PAUSE, _LONGEST_PAUSE = HOUR, DAY
# The count spares the members of a bot that was itself asleep for the week.
_DEAD_AFTER, _DEAD_AFTER_FAILURES = 7 * DAY, 10
_LATEST = 3

_BUSY = "Letterboxd has asked me to wait a while."


class Following(NamedTuple):
    name: str
    health: Health


class Latest(NamedTuple):
    film: Film
    entry: DiaryEntry | None  # None while the film's night is open


class Glimpse(NamedTuple):
    """Enough of a feed for a member to tell whether it is theirs."""

    name: str
    owner: str
    latest: list[Latest]
    entries: int


class Followed(NamedTuple):
    change: int
    name: str
    intake: diaries.Intake


def is_available(club: Club) -> bool:
    return club.clubs.outside.letterboxd is not None


def require_available(club: Club) -> None:
    if not is_available(club):
        raise Refusal(
            "Following Letterboxd is switched off on this bot. /import takes your export instead."
        )


async def of_member(club: Club, member: Member) -> Following | None:
    feed = await club.read.feeds.of_member(member.id)
    return Following(feed.name, await club.read.feeds.health(feed.id)) if feed else None


async def glimpse(club: Club, typed: str) -> Glimpse:
    """Anyone can type a friend's name here, so it gives away nothing of an open night."""
    name = letterboxd.user_name(typed)
    diary = await _read(club, name)
    newest = list(reversed(diary.entries[-_LATEST:]))
    films, open_nights = await arrivals.films_of(club, newest), await club.read.nights.open()
    latest = [
        Latest(film, None if film.id in open_nights else entry)
        for film, entry in zip(films, newest, strict=True)
    ]
    return Glimpse(name, diary.owner, latest, len(diary.entries))


async def follow(club: Club, actor: Actor, typed: str) -> Followed:
    """In place of any other feed. What it holds so far is taken in, and is not posted."""
    name = letterboxd.user_name(typed)
    arrived = await arrivals.in_diary(club, actor.member, await _read(club, name))
    async with club.change(actor, "Following a Letterboxd feed", bulk=True) as store:
        if actor.member.id != NEW and (await store.members.current(actor.member)).id == NEW:
            raise Refusal("You were deleted from this server meanwhile, so I follow nothing.")
        member = await enrol_rater(store, actor.member)
        await store.feeds.remove(member.id)
        feed = await store.feeds.add(member.id, name, int(club.now()))
        intake = await diaries.take_in(club, store, member.id, arrived)
        await store.feeds.set_health(feed.id, Health(read_at=feed.since))
        await store.jobs.schedule(POLL_FEED, _next_poll(club), member=member.id)
    return Followed(store.change, name, intake)


async def stop(club: Club, actor: Actor) -> int:
    """The viewings stay."""
    async with (
        club.write(affects_figures=False) as store,
        club.recording(store, actor, "No longer following a Letterboxd feed"),
    ):
        if not await store.feeds.remove((await store.members.current(actor.member)).id):
            raise Refusal("I am not following a Letterboxd feed for you.")
    return store.change


async def poll(club: Club, member_id: int) -> float | None:
    """Take in what is new in the member's feed, and say when to look again."""
    feed = await club.read.feeds.of_member(member_id)
    if feed is None:
        return None
    member = (await club.read.members.all()).get(member_id)
    if member is None or member.retired or club.settings.left_at or not is_available(club):
        return _next_poll(club)
    failures = 0
    if not await _pause_left(club):
        try:
            await _catch_up(club, member, feed)
        except Refusal as refusal:
            failures = await _note_failure(club, feed, str(refusal))
    return _next_poll(club, failures) + await _pause_left(club)


async def _catch_up(club: Club, member: Member, feed: Feed) -> None:
    diary = await _read(club, feed.name)
    arrived = await arrivals.in_diary(club, member, diary, news_since=feed.since)
    async with club.write(affects_figures=False) as store:
        if await store.feeds.of_member(member.id) != feed:  # stopped or forgotten meanwhile
            return
        intake = await diaries.take_in(club, store, member.id, arrived)
        await diary_posts.schedule(club, store, member.id, intake.news)
        await store.feeds.set_health(feed.id, Health(read_at=int(club.now())))
    await fetching.call_for_posters(club.clubs)


async def _note_failure(club: Club, feed: Feed, trouble: str) -> int:
    """Gives the number of failures in a row."""
    now = int(club.now())
    async with club.write(affects_figures=False) as store:
        if await store.feeds.of_member(feed.member) != feed:
            return 0
        health = await store.feeds.health(feed.id)
        since, failures = health.failing_since or now, health.failures + 1
        is_dead = now - since >= _DEAD_AFTER and failures >= _DEAD_AFTER_FAILURES
        if is_dead and not health.told:
            await store.jobs.schedule(TELL_OF_DEAD_FEED, now, member=feed.member)
        told = health.told or is_dead
        await store.feeds.set_health(
            feed.id, Health(health.read_at, since, failures, trouble, told)
        )
    return failures


def _next_poll(club: Club, failures: int = 0) -> float:
    """At random, so that feeds that came due together do not stay together."""
    patience: int = 2 ** min(max(0, failures - 1), _MOST_DOUBLINGS)
    return club.now() + patience * random.uniform(*_BETWEEN_POLLS)


async def _read(club: Club, name: str) -> Diary:
    require_available(club)
    if await _pause_left(club):
        raise Refusal(_BUSY)
    try:
        data = await letterboxd.fetch_feed(club.clubs.outside, name, feed_format.MAX_BYTES)
    except FetchError as error:
        if error.status == HTTPStatus.NOT_FOUND:
            raise Refusal(
                f"Letterboxd has no user called {name}. A user name is what follows"
                " letterboxd.com/ in the address of a profile."
            ) from None
        if error.status == HTTPStatus.TOO_MANY_REQUESTS or error.retry_after:
            await _pause(club, error.retry_after or _USUAL_PAUSE)
            raise Refusal(_BUSY) from None
        # The error itself may name the operator's proxy.
        answer = f"answered with error {error.status}" if error.status else "gave no usable answer"
        raise Refusal(f"Letterboxd {answer}.") from None
    try:
        return await asyncio.to_thread(feed_format.parse, data)
    except Refusal:
        raise Refusal("Letterboxd sent something other than a feed.") from None


async def _pause(club: Club, seconds: float) -> None:
    async with club.write(affects_figures=False) as store:
        await store.feeds.pause(LETTERBOXD, int(club.now() + min(seconds, _LONGEST_PAUSE)))


async def _pause_left(club: Club) -> float:
    """In seconds. More than the longest pause can only come from a clock that ran fast."""
    left = await club.read.feeds.paused_until(LETTERBOXD) - club.now()
    return left if 0 < left <= _LONGEST_PAUSE else 0
