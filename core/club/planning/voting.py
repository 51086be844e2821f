"""The vote on a night's film, in which everyone ticks all that they would watch."""

from collections.abc import Collection
from typing import NamedTuple

from core.club import recommending
from core.club.club import Club
from core.club.finding import keep
from core.club.planning.attending import enrolling, sign_up
from core.club.planning.status import NightStatus, load, status_of
from core.domain import limits
from core.domain.errors import Refusal
from core.domain.plans import Nominee
from core.domain.records import NEW, Actor, Film, Member
from core.store.store import Store

_FROM_THE_BOT = 3
_STOCKED = "ballot stocked"


class BallotLine(NamedTuple):
    film: Film
    nominee: Nominee
    suggester: Member | None
    ticked: bool


async def ballot(club: Club, actor: Actor, night: int) -> list[BallotLine]:
    """The bot adds its own shortlist when the first member comes to vote."""
    status = _voting(await status_of(club, night))
    if _STOCKED not in await club.read.night_notes.of_night(night):
        await _stock(club, status)
    async with club.reading() as store:
        roster, member = await store.members.roster(), await store.members.current(actor.member)
        ticks = await store.ballots.ticks(night, member.id)
        return [
            BallotLine(film, nominee, roster.get(nominee.suggester or NEW), film.id in ticks)
            for nominee in await nominees(store, night)
            if (film := await store.films.get(nominee.film))
        ]


async def vote(club: Club, actor: Actor, night: int, films: Collection[int]) -> None:
    """These take the place of the member's earlier ticks."""
    async with enrolling(club, actor) as store:
        _voting(await load(store, night))
        offered = {nominee.film for nominee in await nominees(store, night)}
        if not offered.issuperset(films):
            raise Refusal("The list has changed, so I saved nothing. Please tick again.")
        member = await sign_up(store, actor)
        await store.ballots.set_ticks(night, member.id, films)


async def suggest(club: Club, actor: Actor, night: int, film: Film) -> None:
    """Put a film in the vote, with the member's tick."""
    async with enrolling(club, actor) as store:
        _voting(await load(store, night))
        member, film = await sign_up(store, actor), await keep(club, store, film)
        if film.id in await store.ballots.taken():
            raise Refusal(f"{film} has a night of its own already.")
        offered = await nominees(store, night)
        if all(nominee.film != film.id for nominee in offered):
            _check_room(offered, member)
            await store.ballots.nominate(night, film.id, member.id)
        ticks = await store.ballots.ticks(night, member.id)
        await store.ballots.set_ticks(night, member.id, [*ticks, film.id])


async def shortlist(club: Club, status: NightStatus, limit: int) -> list[recommending.Suggestion]:
    """For those who are coming, without the films that other nights have."""
    taken = await club.read.ballots.taken()
    room = status.who("in", "maybe")[: recommending.LARGEST_ROOM]
    found = await recommending.shortlist(club, room, limit + len(taken))
    return [suggestion for suggestion in found if suggestion.film.id not in taken][:limit]


async def nominees(store: Store, night: int) -> list[Nominee]:
    return await store.ballots.nominees(night, limits.FILMS_A_VOTE)


async def _stock(club: Club, status: NightStatus) -> None:
    night, suggestions = status.night.id, await shortlist(club, status, _FROM_THE_BOT)
    async with club.write(affects_figures=False) as store:
        if await store.night_notes.note(night, _STOCKED):
            for suggestion in suggestions:
                film = await keep(club, store, suggestion.film)
                await store.ballots.nominate(night, film.id, None)


def _voting(status: NightStatus) -> NightStatus:
    if not status.is_voting:
        raise Refusal("That vote has closed.")
    return status


def _check_room(offered: list[Nominee], member: Member) -> None:
    own = [each for each in offered if each.origin == "member" and each.suggester == member.id]
    if len(own) >= limits.SUGGESTIONS_A_VOTE:
        raise Refusal(f"Each member can suggest {limits.SUGGESTIONS_A_VOTE} films for a night.")
    if sum(1 for each in offered if each.votes or each.origin == "member") >= limits.FILMS_A_VOTE:
        raise Refusal(f"A vote holds {limits.FILMS_A_VOTE} films, and this one is full.")
