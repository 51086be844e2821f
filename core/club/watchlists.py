"""The server's watchlist, and members' own."""

from typing import NamedTuple

from core.club import guessing, undoing
from core.club.club import Club
from core.club.finding import keep
from core.club.ratings import stored
from core.club.recommending import ROOM
from core.domain.errors import Refusal
from core.domain.records import NEW, Actor, Film, Member, WatchlistEntry


class Listed(NamedTuple):
    film: Film
    suggester: Member | None
    expected: float | None  # None while its night is open


async def add(
    club: Club, actor: Actor, film: Film, instead_of: int | None = None
) -> tuple[int, Film]:
    """Put a film on the server's list. `instead_of` is a change that listed the wrong one."""
    async with club.write() as store:
        if instead_of is not None:
            await undoing.revert(club, store, actor, instead_of)
        async with club.recording(store, actor, f"Listing {film}"):
            film = await keep(club, store, film)
            if any(entry.shared for entry in await store.watchlists.all(film.id)):
                raise Refusal(f"{film} is on the watchlist already.")
            member = await store.members.enrol(actor.member)
            await store.watchlists.add([WatchlistEntry(film.id, member.id, shared=True)])
    return store.change, film


async def remove(club: Club, actor: Actor, film: Film) -> tuple[int, bool]:
    """Gives the change, and whether the film left the server's list."""
    async with club.change(actor, f"Unlisting {film}") as store:
        member, film = await store.members.current(actor.member), await stored(store, film)
        entries = await store.watchlists.all(film.id)
        listed = [entry for entry in entries if entry.shared or entry.member == member.id]
        allowed = [entry for entry in listed if entry.member in (member.id, None) or actor.manager]
        if not listed:
            raise Refusal(f"{film} is not on the watchlist.")
        if not allowed:
            raise Refusal(f"Only whoever suggested {film}, or a manager, can take it off.")
        for entry in allowed:
            await store.watchlists.remove(entry)
    return store.change, any(entry.shared for entry in allowed)


async def entries(club: Club) -> list[WatchlistEntry]:
    return await club.read.watchlists.all()


async def listing(club: Club, owner: Member | None) -> list[Listed]:
    """A member's own list, or the server's. Tonight's film is first, then the most promising."""
    guesser = await guessing.guesser(club)
    snapshot = guesser.snapshot
    suggesters = {
        entry.film: entry.member
        for entry in await entries(club)
        if (not entry.shared and entry.member == owner.id if owner else entry.shared)
        and entry.film in snapshot.films
    }
    films = list(suggesters)
    audience = [member.id for member in ([owner] if owner else snapshot.active(ROOM))] or [NEW]
    expected = guesser.rated(audience, films).fillna(guesser.table(audience, films)).mean(axis=1)
    listed = [
        Listed(
            snapshot.films[film],
            None if owner else snapshot.members.get(suggesters[film] or NEW),
            None if film in guesser.withheld else share,
        )
        for film, share in zip(films, expected.tolist(), strict=True)
    ]
    return sorted(listed, key=lambda item: (item.expected is not None, -(item.expected or 0)))
