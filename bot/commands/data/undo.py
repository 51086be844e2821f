"""/undo, and the Cancel of every question."""

from datetime import UTC, datetime

from bot.cards.card import AfterPress, Button, Card, Menu
from bot.cards.wording import count
from bot.framework.command import Caller, call, command
from core.club.club import UNDO_DAYS, Club
from core.domain.errors import Refusal
from core.domain.records import Night

_LISTED = 25


@command("undo", "Your data", defer_privately=True)
async def undo(club: Club, caller: Caller, change: int | None = None) -> Card:
    """Take back one of your changes of the last 30 days."""
    if change is None:
        return await _choose(club, caller)
    before = await _raters(club)
    undone, edited = await club.undo(change, caller.account, caller.manager)
    kept = f"I left {count(edited, 'rating')} that had been changed again since." if edited else ""
    touched = (
        night for night, raters in (await _raters(club)).items() if before.get(night) != raters
    )
    return Card(
        blocks=[f"Undone: {undone.label}.", kept],
        private=not caller.pressed_publicly,
        outdates_nights=list(touched),
    )


@command("cancel", private=True)
async def cancel(club: Club, caller: Caller, upload: int | None = None) -> Card:
    if upload and await club.read.stash.upload(upload, caller.account, club.now()):
        async with club.write(affects_figures=False) as tables:
            await tables.stash.drop(upload)
    return Card(blocks=["Cancelled. Nothing was changed."])


async def _raters(club: Club) -> dict[Night, list[int]]:
    nights = (await club.read.nights.all()).values()
    return {night: await club.read.nights.raters(night.id) for night in nights}


async def _choose(club: Club, caller: Caller) -> Card:
    changes = await club.read.journal.latest(caller.account, caller.manager, _LISTED)
    if not changes:
        raise Refusal(f"You have changed nothing here in the last {UNDO_DAYS} days.")
    choices = [
        Button(
            f"{datetime.fromtimestamp(change.made_at, UTC):%d %b}: {change.label}",
            call("undo", change=change.id),
            AfterPress.REPLACED,
        )
        for change in changes
    ]
    note = "Later edits are left alone."
    return Card("What shall I undo?", [note], menus=[Menu("Newest first", choices)], private=True)
