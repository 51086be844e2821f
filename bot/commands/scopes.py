"""Which scores a figure counts, as an option and as a control."""

from typing import Annotated

from bot.cards.card import AfterPress, Button, Call, Menu
from bot.commands.parts import rated_snapshot
from bot.framework.command import Option
from core.analysis.snapshot import Snapshot
from core.club import Club
from core.domain.errors import Refusal
from core.domain.records import Scope

COUNTING = Option("Which scores count: those of nights, all given here, or imports too")
Counting = Annotated[Scope, COUNTING]

_LABELS: dict[Scope, str] = {"nights": "Nights", "here": "Rated here", "everything": "Everything"}


async def counted_snapshot(club: Club, counting: Scope) -> Snapshot:
    """For replies that make no sense until the scope has ratings."""
    snapshot = await rated_snapshot(club)
    if snapshot.ratings(counting).empty:
        raise Refusal("No night has any scores yet. /night starts one.")
    return snapshot


def scope_buttons(snapshot: Snapshot, current: Scope, again: Call) -> list[Button]:
    """The same card in each scope that has scores. None if all of them would show the same."""
    sizes = {scope: len(snapshot.scores(scope)) for scope in _LABELS}
    offered = [scope for scope, size in sizes.items() if size or scope == current]
    if len({sizes[scope] for scope in offered}) == 1:
        return []
    return [
        Button(
            _LABELS[scope],
            again._replace(options={**again.options, "counting": scope}),
            AfterPress.REPLACED,
            selected=scope == current,
        )
        for scope in offered
    ]


def scope_menu(snapshot: Snapshot, current: Scope, again: Call, prompt: str) -> Menu:
    """For a card on which the scope is a detail. The prompt shows, and not the current choice."""
    buttons = scope_buttons(snapshot, current, again)
    return Menu(prompt, [button for button in buttons if not button.selected])
