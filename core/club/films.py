"""A manager's corrections to the server's films."""

from typing import NamedTuple

from core.club.club import Club
from core.club.planning import series
from core.club.ratings import of_film, stored
from core.domain.errors import Refusal
from core.domain.facts import Entry
from core.domain.records import Actor, Film, Member
from core.domain.scores import Score
from core.domain.titles import Named, name_key, title_key
from core.store.store import Store


class Clash(NamedTuple):
    """A member has rated both of two films."""

    member: Member
    moving: Score
    staying: Score


async def rename(club: Club, actor: Actor, film: Film, name: Named) -> int:
    async with club.change(actor, f"Renaming {film}", managerial=True) as store:
        film = await stored(store, film)
        ids = [spelling.film for spelling in await store.films.spellings(title_key(name.title))]
        for other in await store.films.with_ids(ids):
            same_name = name_key(other.title) == name_key(name.title) and other.year == name.year
            if same_name and other.id != film.id:
                raise Refusal(f"This server has {other} already. /admin merge-films joins the two.")
        await store.films.rename(film, name)
    return store.change


async def clashes(club: Club, film: Film, into: Film) -> list[Clash]:
    await _check_mergeable(club.read, film, into)
    moving, staying = await of_film(club, film), await of_film(club, into)
    return [
        Clash(member, one, other)
        for id, member in (await club.read.members.roster()).items()
        if id in moving and id in staying
        if (one := moving[id].given) and (other := staying[id].given)
    ]


async def merge(club: Club, actor: Actor, film: Film, into: Film) -> int:
    """Where a member rated both, the score for `into` stays, and the other is an earlier one."""
    async with club.change(actor, f"Merging {film} into {into}", managerial=True) as store:
        film, into = await stored(store, film), await stored(store, into)
        await _check_mergeable(store, film, into)
        await store.viewings.put_behind("film", film.id, into.id)
        await store.films.merge(film, into)
        await store.belongings.move("film", film.id, into.id)
    return store.change


async def ratings_to_delete(club: Club, film: Film) -> int:
    await _check_deletable(club.read, film)
    return len(await of_film(club, film))


async def delete(club: Club, actor: Actor, film: Film) -> int:
    await series.carry_all_on(club)
    async with club.change(actor, f"Deleting {film}", managerial=True) as store:
        if (await stored(store, film)).id != film.id:
            raise Refusal(f"{film} has just been merged with another, so I left it.")
        await _check_deletable(store, film)
        await store.belongings.delete("film", film.id)
    return store.change


async def relink(club: Club, actor: Actor, film: Film, entry: Entry | None) -> int:
    async with club.change(actor, f"Relinking {film}", managerial=True) as store:
        film = await stored(store, film)
        if entry is None:
            await store.films.relink(film, None, film.year)
            return store.change
        holder = await store.films.with_imdb_id(entry.imdb_id)
        if holder and holder.id != film.id:
            raise Refusal(f"{holder} is linked to that already. /admin merge-films joins the two.")
        await store.films.relink(film, entry.imdb_id, entry.year)
    return store.change


async def _check_mergeable(store: Store, film: Film, into: Film) -> None:
    if film.id == into.id:
        raise Refusal("Those are one film already.")
    await _refuse_during_night(store, film, into)


async def _check_deletable(store: Store, film: Film) -> None:
    await _refuse_during_night(store, film)
    if any(night.film == film.id for night in await store.nights.in_state("planned")):
        raise Refusal(f"A night is planned for {film}. Change its film, or cancel it, first.")


async def _refuse_during_night(store: Store, *films: Film) -> None:
    nights = await store.nights.open()
    for film in films:
        if film.id in nights:
            raise Refusal(f"The night of {film} is under way. Reveal or cancel it first.")
