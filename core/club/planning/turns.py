"""Taking turns to pick. The order is a queue, and whoever has had a night goes to its back."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from core.club.club import Club
from core.club.planning.attending import enrolling, sign_up
from core.domain import limits
from core.domain.errors import Refusal
from core.domain.plans import Plan
from core.domain.records import Actor, Member
from core.store.store import Store

_NOT_IN_THE_ORDER = "You are not taking turns. Press Join under /turns."


class Turn(NamedTuple):
    member: Member
    starts_at: int | None  # of the night that it is for, if that has been planned


async def order(club: Club) -> list[Turn]:
    async with club.reading() as store:
        roster, dealt = await store.members.roster(), await _dealt(store)
        starts = {
            dealt.get(plan, plan.chooser): plan.starts_at
            for plan in reversed(await store.plans.under_way())
        }
        return [Turn(roster[member], starts.get(member)) for member in await store.turns.order()]


async def are_in_use(club: Club) -> bool:
    """Whether any night or series goes by turns."""
    async with club.reading() as store:
        ways = {plan.choosing for plan in await store.plans.under_way()}
        ways |= {series.choosing for series in (await store.series.all()).values()}
    return "turns" in ways


async def set_order(club: Club, actor: Actor, members: Sequence[Member]) -> int:
    if not actor.manager:
        raise Refusal("Setting the order takes the Manage Server permission. Anyone can join it.")
    async with club.change(actor, "Setting the order of turns", managerial=True) as store:
        await store.turns.clear()
        for member in members:
            await _join(store, member)
        if any(member.account == actor.account for member in members):
            await sign_up(store, actor)
    return store.change


async def join(club: Club, actor: Actor) -> None:
    async with enrolling(club, actor) as store:
        await _join(store, await sign_up(store, actor))


async def leave(club: Club, member: Member) -> None:
    async with club.write(affects_figures=False) as store:
        await store.turns.leave((await store.members.current(member)).id)
        await deal(store)


async def pass_turn(club: Club, actor: Actor) -> int:
    """Go to the back of the order."""
    async with club.change(actor, "Passing a turn") as store:
        member = await _in_the_order(store, actor.member, _NOT_IN_THE_ORDER)
        if (await store.turns.order())[-1] == member.id:
            raise Refusal("You are last in the order already.")
        await store.turns.send_to_back((await sign_up(store, actor)).id)
    return store.change


async def offer_swap(club: Club, actor: Actor, other: Member) -> None:
    async with club.write(affects_figures=False) as store:
        member = await _in_the_order(store, actor.member, _NOT_IN_THE_ORDER)
        other = await _in_the_order(store, other, f"{other} is not taking turns.")
        if other.id == member.id:
            raise Refusal("Choose someone else to swap with.")
        await store.turns.offer((await sign_up(store, actor)).id, other.id)


async def answer_swap(club: Club, actor: Actor, asker: Member, accept: bool) -> None:
    async with club.write(affects_figures=False) as store:
        member = await _in_the_order(store, actor.member, _NOT_IN_THE_ORDER)
        if await store.turns.offered_to(asker.id) != member.id:
            raise Refusal(f"{asker} has no offer to swap open with you.")
        await sign_up(store, actor)
        if accept:
            await store.turns.swap(asker.id, member.id)
        else:
            await store.turns.offer(asker.id, None)


async def redeal(club: Club) -> None:
    """Write only if a night's picker has changed."""
    async with club.reading() as store:
        dealt = await _dealt(store)
    if any(plan.chooser != member for plan, member in dealt.items()):
        async with club.write(affects_figures=False) as store:
            await deal(store)


# Pieces of other actions


async def deal(store: Store) -> None:
    for plan, member in (await _dealt(store)).items():
        if plan.chooser != member:
            await store.plans.edit(plan, chooser=member)


async def begin(store: Store, members: Sequence[Member]) -> None:
    """Give a club that has no order one of these members."""
    if not await store.turns.order():
        for member in members[: limits.TURN_TAKERS]:
            if member.account:
                await _join(store, member)


async def _dealt(store: Store) -> dict[Plan, int | None]:
    """Who is to pick for each night. One who is out keeps their place for the next."""
    waiting, queue = await store.plans.awaiting_a_turn(), await store.turns.order()
    held = Counter(plan.chooser for plan in await store.plans.using_a_turn() if plan not in waiting)
    dealt: dict[Plan, int | None] = {}
    for plan in waiting:
        replies = await store.attendance.replies(plan.night)
        available = [member for member in queue if replies.get(member) != "out"]
        dealt[plan] = min(available, key=held.__getitem__, default=None)
        held[dealt[plan]] += 1
    return dealt


async def _join(store: Store, member: Member) -> Member:
    member = await store.members.enrol(member)
    if member.retired:
        raise Refusal(f"{member} has retired, and comes back by rating a film.")
    await store.turns.join(member.id)
    if len(await store.turns.order()) > limits.TURN_TAKERS:
        raise Refusal(f"{limits.TURN_TAKERS} members can take turns, and no more.")
    return member


async def _in_the_order(store: Store, member: Member, complaint: str) -> Member:
    member = await store.members.current(member)
    if member.id not in await store.turns.order():
        raise Refusal(complaint)
    return member
