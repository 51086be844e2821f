"""Saying whether one is coming, and whether one wants to be pinged."""

from collections.abc import Iterable
from contextlib import AbstractAsyncContextManager

from core.club.club import Club
from core.club.nights import OVER
from core.domain.errors import Refusal
from core.domain.plans import Reply
from core.domain.records import NEW, Actor, Member
from core.store.store import Store


async def reply(club: Club, actor: Actor, night: int, reply: Reply) -> None:
    async with enrolling(club, actor) as store:
        found = await store.nights.get(night)
        if not (found and found.state in ("planned", "open") and await store.plans.of_night(night)):
            raise Refusal(OVER)
        await store.attendance.reply(night, (await sign_up(store, actor)).id, reply)


async def set_muted(club: Club, actor: Actor, muted: bool) -> None:
    async with enrolling(club, actor) as store:
        await store.attendance.set_muted((await store.members.enrol(actor.member)).id, muted)


async def is_muted(club: Club, member: Member) -> bool:
    return member.id in await club.read.attendance.subscribers(muted=True)


async def pingable(club: Club, members: Iterable[Member]) -> list[int]:
    """The accounts of those who have signed up, and have not muted the bot."""
    willing = set(await club.read.attendance.subscribers(muted=False))
    return [member.account for member in members if member.account and member.id in willing]


async def sign_up(store: Store, actor: Actor) -> Member:
    """Whoever takes part in planning can from then on be pinged, about their own nights."""
    member = await store.members.enrol(actor.member)
    await store.attendance.subscribe(member.id)
    return member


def enrolling(club: Club, actor: Actor) -> AbstractAsyncContextManager[Store]:
    """A transaction that changes no figure, unless it puts a newcomer on the roster."""
    return club.write(affects_figures=actor.member.id == NEW)
