"""Who is on the roster, and a manager's corrections to it."""

from contextlib import suppress

from core.club.club import Club
from core.domain import limits
from core.domain.errors import Fault, Refusal
from core.domain.records import NEW, Actor, Member
from core.domain.titles import name_key
from core.store.store import Store


async def roster(club: Club) -> dict[int, Member]:
    return await club.read.members.roster()


async def recognise(club: Club, account: int, name: str) -> Member:
    """The member behind an account. A new nickname is followed, and a stranger is not stored."""
    member = await club.read.members.of_account(account)
    if member is None:
        return Member(NEW, name, account)
    if await club.read.members.account_name(member) == name:
        return member
    with suppress(Fault):  # a new nickname is no reason to fail
        async with club.write() as store:
            await store.members.follow_account_name(member, name)
    return member._replace(name=name)


async def rename(club: Club, actor: Actor, member: Member, name: str) -> int:
    check_name(name)
    async with club.change(actor, "Renaming a member", managerial=True) as store:
        member = await _stored(store, member)
        others = (other for other in (await store.members.all()).values() if other.id != member.id)
        if any(name_key(other.name) == name_key(name) for other in others):
            raise Refusal(f"There is a {name} here already. /admin link joins two who are one.")
        await store.members.rename(member, name)
    return store.change


async def set_retired(club: Club, actor: Actor, member: Member, retired: bool) -> int:
    label = "Retiring a member" if retired else "Bringing a member back"
    async with club.change(actor, label, managerial=True) as store:
        member = await _stored(store, member)
        await store.members.set_state(member.id, "retired" if retired else "active")
    return store.change


async def ratings_to_delete(club: Club, member: Member) -> int:
    return len((await club.snapshot()).of_member((await _stored(club.read, member)).id))


async def delete(club: Club, actor: Actor, member: Member) -> int:
    async with club.change(actor, "Deleting a member", managerial=True) as store:
        member = await _stored(store, member)
        await store.belongings.delete("member", member.id)
        await store.members.set_state(member.id, "absent")
    return store.change


def check_name(name: str) -> None:
    if len(name) > limits.NAME_LENGTH:
        raise Refusal(f"A name can have {limits.NAME_LENGTH} characters, and no more.")


async def _stored(store: Store, member: Member) -> Member:
    member = await store.members.current(member)
    if member.id == NEW:
        raise Refusal(f"I have nothing stored about {member}.")
    return member
