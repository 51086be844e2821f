"""/undo, and the Cancel of every question."""

from bot.cards.card import AfterPress, Button, Card, Menu
from bot.cards.wording import count
from bot.framework.command import Caller, call, command
from core.club import Club, undoing
from core.domain.errors import Refusal
from core.domain.limits import UNDO_DAYS
from core.imports import uploads

_LISTED = 25


@command("undo", "Your data", defer_privately=True)
async def undo(club: Club, caller: Caller, change: int | None = None) -> Card:
    """Take back one of your changes of the last 30 days."""
    if change is None:
        return await _choose(club, caller)
    undone, left = await undoing.undo(club, caller, change)
    kept = f"I left {count(left, 'rating')} that had been changed again since." if left else ""
    return Card(blocks=[f"Undone: {undone.label}.", kept], private=not caller.pressed_publicly)


@command("cancel", private=True)
async def cancel(club: Club, caller: Caller, upload: int | None = None) -> Card:
    if upload:
        uploads.drop(club, caller.account)
    return Card(blocks=["Cancelled. Nothing was changed."])


async def _choose(club: Club, caller: Caller) -> Card:
    changes = await undoing.undoable(club, caller, _LISTED)
    if not changes:
        raise Refusal(f"You have changed nothing here in the last {UNDO_DAYS} days.")
    choices = [
        Button(
            f"{club.day_of(change.made_at):%d %b}: {change.label}",
            call("undo", change=change.id),
            AfterPress.REPLACED,
        )
        for change in changes
    ]
    note = "Later edits are left alone."
    return Card("What shall I undo?", [note], menus=[Menu("Newest first", choices)], private=True)
