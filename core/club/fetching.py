"""Filling the picture cache in the background."""

import asyncio
import logging

from core.analysis import boards
from core.club import jobs, recommending
from core.club.club import Club, Clubs
from core.domain.records import Film
from core.services.avatars import fetch_avatar
from core.services.http import FetchError
from core.services.wishes import Wearer
from core.store.servers import Servers
from core.store.store import Store

log = logging.getLogger(__name__)

FETCH_POSTERS, FETCH_AVATARS = "fetch posters", "fetch avatars"

_AHEAD_OF_A_KIND = 100  # films
_SUGGESTIONS, _MEMBERS_SUGGESTED_FOR = 5, 12
_FULL_ENOUGH = 0.8  # of the cache. Beyond it, fetching ahead would push out what was shown.
_TRIM_EVERY = 100  # films
_LONGEST_WAIT = 10  # seconds. A longer pause is left to the chore's next round.


async def follow_up(clubs: Clubs, server: int, account: int, avatar: str | None) -> None:
    """After a reply has gone: call for the posters that it lacked, and for a changed avatar."""
    wearer = Wearer(server, account)
    await call_for_posters(clubs)
    is_news = clubs.outside.avatars and not clubs.wishes.knows_avatar(wearer, avatar)
    if is_news and await _is_member(clubs, wearer):
        clubs.wishes.wears(wearer, avatar)
        if avatar:
            await jobs.start_chores(clubs, [FETCH_AVATARS])
        else:
            clubs.pictures.remove_face(*wearer)


async def call_for_posters(clubs: Clubs) -> None:
    """Have those that were just missed fetched now."""
    if clubs.wishes.take_news():
        await jobs.start_chores(clubs, [FETCH_POSTERS])


async def fetch_posters(clubs: Clubs) -> None:
    """Until none is wanted, or Wikimedia has trouble. What was just shown goes first."""
    wikimedia, fetched = clubs.wikimedia, 0
    if wikimedia is None or wikimedia.pause > _LONGEST_WAIT:
        return
    while imdb_id := clubs.wishes.next_film():
        if not clubs.pictures.lacks(imdb_id, clubs.clock()):
            continue
        try:
            finding = await wikimedia.find(imdb_id)
        except FetchError as error:
            clubs.wishes.failed(imdb_id)
            log.info("No posters for %.0f minutes. %s", wikimedia.pause / 60, error)
            return
        await asyncio.to_thread(clubs.pictures.keep_film, imdb_id, finding, clubs.clock())
        if clubs.pictures.poster(imdb_id):
            await jobs.redraw_nights_of(clubs, imdb_id)
        fetched += 1
        if fetched % _TRIM_EVERY == 0:
            await asyncio.to_thread(clubs.pictures.trim)


async def fetch_avatars(clubs: Clubs) -> None:
    while (site := clubs.outside.avatars) and (wanted := clubs.wishes.next_avatar()):
        wearer, address = wanted
        try:
            picture = await fetch_avatar(address, site)
        except FetchError as error:
            log.info("An avatar could not be fetched. %s", error)
            continue
        # Not if they have changed it, or asked to be forgotten, while it was on its way.
        if await _is_member(clubs, wearer) and clubs.wishes.knows_avatar(wearer, address):
            clubs.pictures.keep_face(*wearer, picture)


async def tend_cache(clubs: Clubs) -> None:
    """Remove what should not be there, and list what is likely to be shown next."""
    for server, account in await asyncio.to_thread(clubs.pictures.faces):
        if not await _is_member(clubs, Wearer(server, account)):
            clubs.pictures.remove_face(server, account)
    fullness = await asyncio.to_thread(clubs.pictures.trim)
    if clubs.wikimedia is None or fullness > _FULL_ENOUGH:
        return
    for server, revision in (await Servers(clubs.reader()).revisions()).items():
        if clubs.wishes.planned.get(server) != revision and clubs.wishes.has_room_ahead:
            clubs.wishes.look_ahead(await _likely_shown(await clubs.club(server)))
            clubs.wishes.planned[server] = revision
    if clubs.wishes.has_films:
        await jobs.start_chores(clubs, [FETCH_POSTERS])


async def _likely_shown(club: Club) -> list[int]:
    """IMDb ids: coming nights, the watchlist, past nights, the club's best, then suggestions."""
    snapshot, store = await club.snapshot(), club.read
    coming = [*await store.nights.in_state("open"), *await store.nights.in_state("planned")]
    kinds: list[list[int | None]] = [
        [night.film for night in coming],
        [entry.film for entry in reversed(await store.watchlists.all()) if entry.shared],
        [night.film for night in reversed(snapshot.nights.values())],
        boards.best(snapshot.ratings("here")).index.tolist(),
    ]
    ids = [id for kind in kinds for id in kind[:_AHEAD_OF_A_KIND]]
    films = [snapshot.films[id] for id in ids if id in snapshot.films]
    films += await _suggestions(club)
    return [
        film.imdb_id for film in films if film.imdb_id and film.imdb_id not in club.dropped_posters
    ]


async def _suggestions(club: Club) -> list[Film]:
    """The first page of /pick, and of each active member's /recommend."""
    found = await recommending.shortlist(club, [], _SUGGESTIONS)
    for member in (await club.snapshot()).active(_MEMBERS_SUGGESTED_FOR):
        found += await recommending.for_member(club, member, _SUGGESTIONS)
    return [suggestion.film for suggestion in found]


async def _is_member(clubs: Clubs, wearer: Wearer) -> bool:
    """Nothing is kept of someone who has only looked around."""
    return await Store(clubs.reader(wearer.server)).members.of_account(wearer.account) is not None
