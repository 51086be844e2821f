"""Taking a change back."""

from typing import NamedTuple

from core.club.club import Club
from core.domain.clock import DAY
from core.domain.errors import Refusal
from core.domain.limits import UNDO_DAYS
from core.domain.records import Actor, Change
from core.store.reverting import Reversal
from core.store.store import Store


class Undone(NamedTuple):
    change: Change
    left: int  # scores of an import that stay, because they were edited since


async def undo(club: Club, actor: Actor, change: int) -> Undone:
    async with club.write() as store:
        undone = await revert(club, store, actor, change)
        await store.erasure.sweep()
    return undone


async def revert(club: Club, store: Store, actor: Actor, id: int) -> Undone:
    """Undo inside a transaction that goes on to do something else."""
    change = await store.journal.get(id)
    if change is None or club.now() - change.made_at > UNDO_DAYS * DAY:
        raise Refusal(f"That has been undone already, or is over {UNDO_DAYS} days old.")
    if not (actor.manager if change.managerial else change.account == actor.account):
        raise Refusal("That is not yours to undo.")
    left = await Reversal(store.sql, change).run()
    await store.belongings.readmit_members()
    return Undone(change, left)


async def undoable(club: Club, actor: Actor, limit: int) -> list[Change]:
    """Newest first."""
    return await club.read.journal.latest(actor.account, actor.manager, limit)
