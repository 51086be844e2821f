"""Settling a planned night's film: by a member's word, by the vote, or by a draw."""

import random
from statistics import fmean
from typing import NamedTuple

from core.club import guessing, nights, recommending
from core.club.club import Club
from core.club.finding import keep
from core.club.planning import attending, turns, voting
from core.club.planning.status import NightStatus, hosted, load, load_planned
from core.domain.errors import Refusal
from core.domain.plans import Decided, Plan, Way
from core.domain.records import NEW, Actor, Film, Member
from core.store.store import Store


class Choice(NamedTuple):
    film: Film
    picker: int | None
    decided: Decided


async def to_pick_for(club: Club, actor: Actor, night: int) -> NightStatus:
    async with club.reading() as store:
        status, _ = await load_planned(store, night)
    require_say(status, actor)
    return status


async def pick(club: Club, actor: Actor, night: int, film: Film) -> Film:
    """By the night's picker, or by its host, who may be speaking for them."""
    async with club.write() as store:
        status, plan = await load_planned(store, night)
        require_say(status, actor)
        if status.chooser and status.chooser.account == actor.account:
            await attending.sign_up(store, actor)
        return await set_film(club, store, plan, film)


async def set_way(club: Club, actor: Actor, night: int, way: Way, whole_series: bool) -> None:
    """The night loses any film that it had, and is chosen for afresh."""
    takers = await likely_takers(club, actor)
    async with club.write() as store:
        status, plan = await load_planned(store, night, host=actor)
        await store.nights.edit(night, film=None, picker=None)
        await store.plans.edit(
            plan, choosing=way, chooser=None, decided=None, set_at=int(club.now())
        )
        for topic in ("film", "picker"):
            await store.night_notes.drop(night, topic)
        if whole_series and status.series:
            await store.series.save(status.series._replace(choosing=way))
        if way == "turns":
            await turns.begin(store, takers)
        await turns.deal(store)


async def set_picker(club: Club, actor: Actor, night: int, picker: Member) -> None:
    """A film that the night has already is then counted as theirs."""
    async with club.write() as store:
        status, plan = await load_planned(store, night, host=actor)
        chooser = (await store.members.enrol(picker)).id
        await store.plans.edit(plan, choosing="picker", chooser=chooser, decided=None)
        if status.film:
            await store.nights.edit(night, picker=chooser)


async def settle_now(club: Club, actor: Actor, night: int) -> None:
    """Close the vote, or make the draw, ahead of its time."""
    status, _ = await hosted(club, actor, night)
    if status.film:
        raise Refusal(f"The film is {status.film} already.")
    if not await settle(club, status):
        raise Refusal("I have no film to choose from. Try /watchlist add.")


async def settle(club: Club, status: NightStatus) -> bool:
    """Choose for a night that has no film, and say whether there was any to choose."""
    night, plan = status.night.id, status.plan
    assert plan
    by_the_club = await (_winner(club, status) if status.is_voting else draw(club))
    choice = by_the_club or await _best_guess(club, status)
    if choice is None:
        return False
    async with club.write() as store:
        # Any change meanwhile, such as a last vote, has the night looked at again.
        if await load(store, night) == status:
            film = await keep(club, store, choice.film)
            await store.nights.edit(night, film=film.id, picker=choice.picker)
            await store.plans.edit(plan, decided=choice.decided)
    return True


def require_say(status: NightStatus, actor: Actor) -> None:
    if not has_a_say(status, actor):
        whose = f"It is {status.chooser}'s pick. " if status.chooser else ""
        is_unclaimed = status.chooser and status.chooser.account is None
        claim = f" If you are {status.chooser}, say so with /iam." if is_unclaimed else ""
        raise Refusal(f"{whose}Only the picker, the host or a manager can set the film.{claim}")


def has_a_say(status: NightStatus, actor: Actor) -> bool:
    deciders = (status.night.host_account, status.chooser and status.chooser.account)
    return actor.manager or actor.account in deciders


# Pieces of other actions


async def set_film(club: Club, store: Store, plan: Plan, film: Film) -> Film:
    film = await keep(club, store, film)
    picker = plan.chooser or await nights.suggester(store, film)
    await store.nights.edit(plan.night, film=film.id, picker=picker)
    await store.plans.edit(plan, decided=None)
    return film


async def likely_takers(club: Club, actor: Actor) -> list[Member]:
    """Who takes turns in a club that has set no order: the asker, and the active members."""
    active = (await club.snapshot()).active(recommending.ROOM)
    return active if actor.member.retired else [actor.member, *active]


async def _winner(club: Club, status: NightStatus) -> Choice | None:
    """Of the films with the most votes, the one with the best guess for those who are coming."""
    async with club.reading() as store:
        nominees = await voting.nominees(store, status.night.id)
        leaders = {
            film: nominee
            for nominee in nominees
            if nominee.votes == nominees[0].votes and (film := await store.films.get(nominee.film))
        }
    if not leaders:
        return None
    room = status.who("in", "maybe") or (await club.snapshot()).active(recommending.ROOM)
    audience = [member.id for member in room] or [NEW]
    expected = {
        film: fmean(each.guess for each in await guessing.forecasts(club, audience, film))
        for film in leaders
    }
    film = max(leaders, key=expected.__getitem__)
    return Choice(film, leaders[film].suggester, "vote" if leaders[film].votes else "guess")


async def draw(club: Club) -> Choice | None:
    """First a suggester and then one of their films, so that a long list gains nothing."""
    films = await club.read.ballots.drawable()
    if not films:
        return None
    suggester = random.choice(list(films))
    film = await club.read.films.get(random.choice(films[suggester]))
    return Choice(film, suggester, "draw") if film else None


async def _best_guess(club: Club, status: NightStatus) -> Choice | None:
    best = await voting.shortlist(club, status, 1)
    return Choice(best[0].film, None, "guess") if best else None
