"""What is posted of a member's new diary entries, and where."""

from collections.abc import Sequence
from typing import NamedTuple

from core.club import pictures
from core.club.club import Club
from core.domain.clock import MINUTE
from core.domain.records import Actor, Film, Member, Viewing
from core.store.store import Store

POST_DIARY = "post diary"
SHOWN = 4  # of the films in one post

_WAIT_FOR_POSTERS = 2 * MINUTE


class Logged(NamedTuple):
    film: Film
    viewing: Viewing
    guess: float | None
    rewatch: bool


class DiaryPost(NamedTuple):
    channel: int
    member: Member
    name: str  # on Letterboxd
    logged: list[Logged]  # the newest first


async def set_channel(club: Club, actor: Actor, channel: int | None) -> int:
    label = "Choosing the channel for posts" if channel else "Switching posts off"
    async with (
        club.write(affects_figures=False) as store,
        club.recording(store, actor, label, managerial=True),
    ):
        await store.set_settings(channel=channel)
    return store.change


async def is_posted(club: Club, member: Member) -> bool:
    """Unless they have opted out."""
    return await club.read.feeds.is_posted(member.id)


async def set_posted(club: Club, member: Member, posted: bool) -> None:
    async with club.write(affects_figures=False) as store:
        await store.feeds.set_posted((await store.members.current(member)).id, posted)


async def schedule(club: Club, store: Store, member: int, viewings: Sequence[int]) -> None:
    """One post for all of a poll's news. Its job holds their ids, and nothing else does."""
    if not (viewings and (await store.settings()).channel and await store.feeds.is_posted(member)):
        return
    due_at, ids = club.now() + _WAIT_FOR_POSTERS, ",".join(map(str, viewings))
    await store.jobs.schedule(POST_DIARY, due_at, member=member, detail=ids)
    for logged in (await _still_news(store, viewings))[:SHOWN]:
        pictures.poster(club, logged.film)  # which asks for one that is missing


async def post(club: Club, member: int, ids: str) -> DiaryPost | None:
    """As things stand now: a night may have opened since the poll, or the member opted out."""
    async with club.reading() as store:
        channel, feed = (await store.settings()).channel, await store.feeds.of_member(member)
        if not (channel and feed and await store.feeds.is_posted(member)):
            return None
        logged = await _still_news(store, [int(id) for id in ids.split(",")])
        roster = await store.members.roster()
    return DiaryPost(channel, roster[member], feed.name, logged) if logged else None


async def _still_news(store: Store, viewings: Sequence[int]) -> list[Logged]:
    open_nights, logged = await store.nights.open(), []
    for id in reversed(viewings):
        viewing = await store.viewings.get(id)
        film = await store.films.get(viewing.film) if viewing else None
        if viewing and film and film.id not in open_nights:
            first, *_ = await store.viewings.of_film(film.id, viewing.member)
            logged.append(Logged(film, viewing, await store.viewings.guess(id), first.id != id))
    return logged
