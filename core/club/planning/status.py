"""All that anyone may know of a night: who has rated, and never what."""

from typing import NamedTuple

from core.club.club import Club
from core.club.nights import OVER, require_host
from core.domain import limits
from core.domain.errors import Refusal
from core.domain.plans import Plan, Reply, Series
from core.domain.records import NEW, Actor, Film, Member, Night, Place
from core.store.store import Store


class Tally(NamedTuple):
    voters: int
    votes: dict[Film, int]  # of the films that have any, most first


class NightStatus(NamedTuple):
    night: Night
    film: Film | None
    picker: Member | None
    raters: list[Member]  # those whose score is sealed
    place: Place | None
    plan: Plan | None  # None for a night that was started on the spot
    series: Series | None
    chooser: Member | None
    replies: dict[Member, Reply]
    tally: Tally

    def who(self, *replies: Reply) -> list[Member]:
        return [member for member, reply in self.replies.items() if reply in replies]

    def yet_to_rate(self, reply: Reply = "in") -> list[Member]:
        return [member for member in self.who(reply) if member not in self.raters]

    @property
    def is_voting(self) -> bool:
        return bool(self.needs_a_film and self.plan and self.plan.choosing == "vote")

    @property
    def needs_a_film(self) -> bool:
        return self.night.state == "planned" and self.film is None


async def status_of(club: Club, night: int) -> NightStatus:
    async with club.reading() as store:
        return await load(store, night)


async def hosted(club: Club, actor: Actor, night: int) -> tuple[NightStatus, Plan]:
    """A night that has yet to start, and is the actor's to manage."""
    async with club.reading() as store:
        return await load_planned(store, night, host=actor)


async def under_way(club: Club) -> list[NightStatus]:
    """The open nights, and then those to come."""
    async with club.reading() as store:
        ids = [night.id for night in await store.nights.in_state("open")]
        ids += [plan.night for plan in await store.plans.upcoming()]
        return [await load(store, id) for id in ids]


# Pieces of other actions


async def load(store: Store, id: int) -> NightStatus:
    night = await store.nights.get(id)
    if night is None:
        raise Refusal(OVER)
    roster, plan = await store.members.roster(), await store.plans.of_night(id)
    replies = await store.attendance.replies(id)
    status = NightStatus(
        night,
        await store.films.get(night.film or NEW),
        roster.get(night.picker or NEW),
        [roster[member] for member in await store.sealed.raters(id)],
        await store.nights.place(id),
        plan,
        await store.series.get(plan and plan.series),
        roster.get(plan.chooser or NEW) if plan else None,
        {roster[member]: reply for member, reply in replies.items()},
        Tally(0, {}),
    )
    return status._replace(tally=await _tally(store, id)) if status.is_voting else status


async def load_planned(
    store: Store, id: int, host: Actor | None = None
) -> tuple[NightStatus, Plan]:
    """A night that has yet to start. If `host` is given, it must be theirs to manage."""
    status = await load(store, id)
    if status.night.state != "planned" or status.plan is None:
        raise Refusal("That night has started." if status.night.state == "open" else OVER)
    if host:
        require_host(status.night, host)
    return status, status.plan


async def _tally(store: Store, night: int) -> Tally:
    votes = {
        film: nominee.votes
        for nominee in await store.ballots.nominees(night, limits.FILMS_A_VOTE)
        if nominee.votes and (film := await store.films.get(nominee.film))
    }
    return Tally(await store.ballots.voters(night), votes)
