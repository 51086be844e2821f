"""Carrying out an import, all or nothing."""

import asyncio

from core.club import Club
from core.club.ratings import enrol_rater, moment_after
from core.domain import limits
from core.domain.clock import start_of
from core.domain.errors import Refusal
from core.domain.records import NEW, Actor, Night, Spelling, Viewing, WatchlistEntry
from core.domain.titles import title_key
from core.imports import corrections
from core.imports.plan import Plan, Request, draw_up, take_stock
from core.store.films import Link
from core.store.store import Store


async def apply(club: Club, actor: Actor, request: Request) -> tuple[int, Plan]:
    """Give the change and its plan, which is drawn up anew: others may have rated meanwhile."""
    contents = request.contents
    label = f"Importing a {contents.kind}"
    async with club.change(actor, label, managerial=not contents.personal, bulk=True) as store:
        plan = await asyncio.to_thread(
            draw_up, await take_stock(store, request), request, club.scale
        )
        if plan.changes_nothing:
            raise Refusal("All of that is here already, so nothing was changed.")
        members = await _store_members(store, plan)
        films = await _store_films(store, plan)
        nights = await _store_nights(store, plan, members, films)
        await _store_viewings(club, store, plan, members, films, nights)
        await store.watchlists.drop_watched()
        await store.watchlists.add(
            [
                WatchlistEntry(
                    films[w.film], None if w.member is None else members[w.member], w.shared
                )
                for w in plan.wishes
            ]
        )
        await corrections.remember(store, actor.account, contents)
        if plan.scale:
            await store.set_settings(scale=plan.scale)
    return store.change, plan


async def _store_members(store: Store, plan: Plan) -> list[int]:
    if plan.request.contents.personal:
        return [(await enrol_rater(store, plan.request.importer)).id]
    return [
        member.id if member.id > 0 else (await store.members.enrol(member._replace(id=NEW))).id
        for member in plan.members
    ]


async def _store_films(store: Store, plan: Plan) -> dict[int, int]:
    """Add the new films and remember the file's spellings. Gives film ids by the file's order."""
    rows, identified = plan.request.contents.films, plan.request.identified
    new = {plan.films[i].id: plan.films[i] for i in sorted(plan.used_films) if plan.films[i].id < 0}
    stored = dict(zip(new, await store.films.add(list(new.values())), strict=True))
    ids = {i: stored.get(film.id, film.id) for i, film in enumerate(plan.films)}
    ids = {i: id for i, id in ids.items() if id > 0}
    await store.films.remember(
        [
            Spelling(id, row.title, title_key(row.title), row.year, identified[i].twin, row.imdb_id)
            for i, id in ids.items()
            if not (row := rows[i]).year
            or (row.title, row.year) != (plan.films[i].title, plan.films[i].year)
        ]
    )
    await store.films.link(
        [
            Link(film.id, identified[i].imdb_id, identified[i].year)
            for i, film in enumerate(plan.films)
            if film.id > 0
            and film.imdb_id is None
            and (rows[i].imdb_id or (rows[i].year and not film.year))
        ]
    )
    return ids


async def _store_nights(
    store: Store, plan: Plan, members: list[int], films: dict[int, int]
) -> dict[int | None, int]:
    """Gives night ids by the file's order."""
    ids: dict[int | None, int] = {}
    needed = {viewing.night for viewing in plan.written} | set(plan.marked)
    for place, row in enumerate(plan.request.contents.nights):
        if (
            place not in needed
            or row.film not in films
            or films[row.film] in plan.stock.open_nights
        ):
            continue
        picker = None if row.picker is None else members[row.picker]
        if night := plan.nights[place]:
            await store.nights.edit(
                night.id,
                watched_on=night.watched_on or row.watched_on,
                picker=night.picker or picker,
            )
        else:
            night = await store.nights.add(
                Night(NEW, films[row.film], "revealed", row.watched_on, picker)
            )
        ids[place] = night.id
    return ids


async def _store_viewings(
    club: Club,
    store: Store,
    plan: Plan,
    members: list[int],
    films: dict[int, int],
    nights: dict[int | None, int],
) -> None:
    added, corrected, sealed = [], [], []
    for row in plan.written:
        member, film, night = members[row.member], films[row.film], nights.get(row.night)
        earlier = plan.stock.viewings.get((member, film), [])
        given_at = moment_after(club, earlier) if earlier else start_of(row.watched_on)
        viewing = Viewing(
            member,
            film,
            row.score,
            row.scale,
            row.watched_on,
            row.source,
            given_at,
            night,
            row.review,
            row.spoiler,
        )
        if film in plan.stock.open_nights:
            sealed.append(viewing._replace(night=plan.stock.open_nights[film].id))
        elif same := next((old for old in earlier if night and old.night == night), None):
            corrected.append(viewing._replace(id=same.id))
        else:
            added.append(viewing)
    await store.viewings.add_all(added)
    await store.viewings.correct(corrected)
    await store.sealed.seal(sealed)
    if await store.viewings.count() > limits.RATINGS_A_SERVER:
        raise Refusal(f"A server can hold {limits.RATINGS_A_SERVER:,} ratings, and no more.")
