"""Carrying out an import, all or nothing."""

from core.club.club import Club
from core.domain.errors import Refusal
from core.domain.records import NEW, Spelling, WatchlistEntry
from core.domain.titles import title_key
from core.imports.plan import Plan, Request, draw_up, take_stock
from core.store.ratings import Given
from core.store.store import Tables


async def apply(
    club: Club, account: int, request: Request, upload: int | None = None
) -> tuple[int, Plan]:
    """Give the change and its plan, which is drawn up anew: others may have rated meanwhile."""
    contents = request.contents
    label = f"Importing a {contents.kind}"
    async with club.change(account, label, managerial=not contents.personal) as tables:
        plan = await draw_up(club, await take_stock(tables, request), request)
        if plan.changes_nothing:
            raise Refusal("All of that is here already, so nothing was changed.")
        members = [
            member.id
            if member.id > 0 and not contents.personal
            else (await tables.members.enrol(member._replace(id=max(member.id, NEW)))).id
            for member in plan.members
        ]
        films = await _store_films(club, tables, plan)

        def split_ratings() -> tuple[list[Given], list[Given]]:
            parts: tuple[list[Given], list[Given]] = [], []
            for member, film, *rest in plan.written:
                parts[films[film] in plan.nights].append(
                    Given._make([members[member], films[film], *rest])
                )
            return parts

        open_ratings, sealed = await club.compute(split_ratings, len(contents.ratings))
        await tables.ratings.put(open_ratings)
        await tables.nights.seal(sealed)
        await tables.wishes.drop_watched()
        await tables.wishes.add(
            [
                WatchlistEntry(
                    films[w.film], None if w.member is None else members[w.member], w.shared
                )
                for w in plan.wishes
            ]
        )
        marks = []
        for i in plan.marked:
            row, film = contents.films[i], plan.films[i]
            day = film.watched_on or row.watched_on
            marks.append(
                (
                    films[i],
                    day,
                    film.picker or (None if row.picker is None else members[row.picker]),
                )
            )
        await tables.films.mark_watched(marks)
        if plan.scale:
            await tables.set_scale(plan.scale)
        if upload:
            await tables.stash.drop(upload)
    return tables.change, plan


async def _store_films(club: Club, tables: Tables, plan: Plan) -> dict[int, int]:
    """Add the new films and remember the file's spellings. Gives film ids by the file's order."""
    rows, identified = plan.request.contents.films, plan.request.identified
    new = list(
        {
            plan.films[i].id: plan.films[i] for i in sorted(plan.used_films) if plan.films[i].id < 0
        }.values()
    )
    stored = dict(zip((film.id for film in new), await tables.films.add(new), strict=True))
    ids = {i: stored.get(film.id, film.id) for i, film in enumerate(plan.films)}
    ids = {i: id for i, id in ids.items() if id > 0}

    def spellings() -> list[Spelling]:
        return [
            Spelling(id, row.title, title_key(row.title), row.year, identified[i].twin, row.imdb_id)
            for i, id in ids.items()
            if not (row := rows[i]).year or row[:2] != plan.films[i][1:3]
        ]

    await tables.films.remember(await club.compute(spellings, len(ids)))
    await tables.films.link(
        [
            (film.id, identified[i].imdb_id, identified[i].year)
            for i, film in enumerate(plan.films)
            if film.id > 0
            and film.imdb_id is None
            and (rows[i].imdb_id or (rows[i].year and not film.year))
        ]
    )
    return ids
