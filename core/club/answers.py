"""Answering a film that the bot offered: seen it, not seen, not for me."""

from core.club.club import Club
from core.club.finding import keep
from core.club.ratings import enrol_rater, moment_after, stored
from core.domain.errors import Refusal
from core.domain.records import Actor, Film, Member, Viewing


async def mark_seen(club: Club, actor: Actor, film: Film) -> tuple[int, Film]:
    """Remember a viewing with no score and no date. /unrate takes it back."""
    async with club.change(actor, f"Marking {film} as seen") as store:
        member, film = await enrol_rater(store, actor.member), await keep(club, store, film)
        if await store.viewings.of_film(film.id, member.id):
            raise Refusal(f"I know that you have seen {film}. /rate gives it a score.")
        now = moment_after(club, [])
        await store.viewings.add(Viewing(member.id, film.id, None, club.scale, None, "deck", now))
        await store.watchlists.drop_watched(film.id)
    return store.change, film


async def mark_not_seen(club: Club, actor: Actor, film: Film) -> int:
    """The deck asks no more about it. It can still be recommended."""
    async with club.change(actor, f"Passing over {film}") as store:
        member, film = await store.members.enrol(actor.member), await keep(club, store, film)
        await store.answers.add("not seen", member.id, film.id)
    return store.change


async def turn_down(club: Club, actor: Actor, film: Film) -> int:
    """Keep a film out of the member's lists, and those of any room that they are in."""
    async with club.change(actor, f"Turning down {film}") as store:
        member, film = await store.members.enrol(actor.member), await keep(club, store, film)
        if not await store.answers.add("not for me", member.id, film.id):
            raise Refusal(f"You have turned down {film} already.")
    return store.change


async def bring_back(club: Club, actor: Actor, film: Film) -> int:
    async with club.change(actor, f"Bringing back {film}") as store:
        member, film = await store.members.current(actor.member), await stored(store, film)
        if not await store.answers.remove("not for me", member.id, film.id):
            raise Refusal(f"You have not turned down {film}.")
    return store.change


async def turned_down(club: Club, member: Member) -> list[Film]:
    """The latest first."""
    return await club.read.answers.films("not for me", [member.id])
