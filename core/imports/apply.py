"""Carrying out an import, all or nothing."""

import asyncio
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from core.club import Club
from core.club.matching import keep_all
from core.club.ratings import enrol_rater
from core.domain.errors import Refusal
from core.domain.records import NEW, Actor, Film, Member, Night, Spelling, Viewing, WatchlistEntry
from core.domain.titles import title_key
from core.files.contents import SERVER_EXPORT, FilmRow
from core.imports import corrections
from core.imports.nights import NightMatch
from core.imports.plan import Plan, draw_up
from core.imports.request import Request
from core.imports.stock import take_stock
from core.imports.viewings import Addition
from core.store.films import Link
from core.store.store import Store


@dataclass
class _Stored:
    """What the server has for each place in the file's lists."""

    members: list[int]
    films: dict[int, Film]  # but for new ones that nothing needs
    nights: list[int]


async def apply(
    club: Club, actor: Actor, request: Request, check: Callable[[], object] = lambda: None
) -> tuple[int, Plan]:
    """Give the change and its plan, which is drawn up anew: anything may have happened meanwhile.

    `check` runs first in the transaction, and can refuse an import that is no longer wanted.
    """
    contents = request.contents
    label = f"Importing a {contents.kind}"
    async with club.change(actor, label, managerial=not contents.personal, bulk=True) as store:
        check()
        stock = await take_stock(store, request)
        plan = await asyncio.to_thread(draw_up, club, stock, request)
        if plan.changes_nothing:
            raise Refusal("All of that is here already, so nothing was changed.")
        stored = _Stored(await _store_members(store, plan), await _store_films(store, plan), [])
        await _store_names(store, plan, stored)
        stored.nights = await _store_nights(store, plan, stored)
        await _store_viewings(store, plan, stored, stock.open_nights)
        await _store_watchlist(store, plan, stored)
        await corrections.remember(store, actor.account, contents)
        if plan.scale:
            await store.set_settings(scale=plan.scale)
        if plan.time_zone:
            await store.set_settings(time_zone=plan.time_zone)
    return store.change, plan


async def _store_members(store: Store, plan: Plan) -> list[int]:
    if plan.request.contents.personal:
        return [(await enrol_rater(store, plan.request.importer)).id]
    added = {
        row: await store.members.enrol(Member(NEW, row.name, row.account, row.retired, row.guest))
        for row in plan.new_members
    }
    return [(member if isinstance(member, Member) else added[member]).id for member in plan.members]


async def _store_films(store: Store, plan: Plan) -> dict[int, Film]:
    known = [film for film in plan.films if isinstance(film, Film)]
    stored = await keep_all(store, [*known, *plan.new_films])
    return {at: stored[film] for at, film in enumerate(plan.films) if film in stored}


async def _store_names(store: Store, plan: Plan, stored: _Stored) -> None:
    """Remember how a club's file names things, so that next month's is read the same way."""
    contents, identities = plan.request.contents, plan.request.identified
    spellings, links = [], []
    for at, film in stored.films.items():
        row, identity = contents.films[at], identities[at]
        is_new = not isinstance(plan.films[at], Film)
        if contents.personal:
            # An id that nothing vouches for only tells the film from its namesakes.
            if is_new and row.imdb_id and not film.imdb_id:
                spellings.append(_spelling(film, row._replace(twin=film.twin)))
            continue
        is_bare = row.year is None and contents.kind != SERVER_EXPORT
        if is_bare or (row.title, row.year) != (film.title, film.year):
            spellings.append(_spelling(film, row._replace(twin=identity.twin)))
        if not (is_new or film.imdb_id) and (row.imdb_id or (row.year and not film.year)):
            links.append(Link(film.id, identity.film.imdb_id, identity.film.year))
    spellings += (
        _spelling(stored.films[at], row) for at, row in contents.spellings if at in stored.films
    )
    await store.films.remember(spellings)
    await store.films.link(links)
    await store.members.remember([(stored.members[at], name) for at, name in contents.aliases])


def _spelling(film: Film, row: FilmRow) -> Spelling:
    return Spelling(film.id, row.title, title_key(row.title), row.year, row.twin, row.imdb_id)


async def _store_nights(store: Store, plan: Plan, stored: _Stored) -> list[int]:
    def picker(night: NightMatch) -> int | None:
        return None if night.picker is None else stored.members[night.picker]

    for night in plan.completed_nights:
        assert night.stored
        await store.nights.edit(
            night.stored.id,
            watched_on=night.stored.watched_on or night.watched_on,
            picker=night.stored.picker or picker(night),
        )
    added = {
        night: await store.nights.add(
            Night(NEW, stored.films[night.film].id, "revealed", night.watched_on, picker(night))
        )
        for night in plan.new_nights
    }
    return [(night.stored or added[night]).id for night in plan.nights]


async def _store_viewings(
    store: Store, plan: Plan, stored: _Stored, open_nights: dict[int, Night]
) -> None:
    def as_viewings(additions: Iterable[Addition]) -> list[Viewing]:
        return [
            Viewing(
                stored.members[row.member],
                stored.films[row.film].id,
                row.score,
                row.scale,
                row.watched_on,
                row.source,
                given_at,
                None if row.night is None else stored.nights[row.night],
                row.review,
                row.spoiler,
            )
            for row, given_at in additions
        ]

    revised = [
        viewing if row.night is None else viewing._replace(night=stored.nights[row.night])
        for row, viewing in plan.viewings.revised
    ]
    await store.viewings.revise(revised)
    await store.viewings.add_all(await asyncio.to_thread(as_viewings, plan.viewings.added))
    sealed = as_viewings(plan.viewings.sealed)
    await store.sealed.seal([one._replace(night=open_nights[one.film].id) for one in sealed])


async def _store_watchlist(store: Store, plan: Plan, stored: _Stored) -> None:
    await store.watchlists.drop_watched()
    await store.watchlists.add(
        [
            WatchlistEntry(
                stored.films[row.film].id,
                None if row.member is None else stored.members[row.member],
                row.shared,
            )
            for row in plan.watchlist
        ]
    )
