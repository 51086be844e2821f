"""/turns: who picks next."""

from typing import Annotated

from bot.cards.card import AfterPress, Button, Card, Line, Mention, Menu, Small, Strong, When
from bot.commands.parts import done, undo_button
from bot.framework.command import Caller, Option, call, command
from core.club import Club
from core.club.planning import attending, turns
from core.club.planning.turns import Turn
from core.domain.records import Member

_PINGS = "To be pinged on your turn, press Join, or reply to any planned night."


@command("turns", "Movie night")
async def turns_(
    club: Club,
    caller: Caller,
    order: Annotated[
        list[Member] | None, Option("For a manager: the new order, as names between commas")
    ] = None,
) -> Card:
    """See whose turn it is to pick, and join, pass or swap."""
    change = await turns.set_order(club, caller, order) if order else None
    queue = await turns.order(club)
    card = Card("Turns to pick", again=call("turns"))
    buttons = [Button("Join", call("join turns"), AfterPress.REFRESHED)]
    if queue:
        lines = [part for place, turn in enumerate(queue, 1) for part in _line(place, turn)]
        card.blocks = [Strong(f"{queue[0].member} is next"), Line(*lines[:-1]), Small(_PINGS)]
        buttons += [
            Button("Pass my turn", call("pass turn"), AfterPress.REFRESHED),
            Button("Leave", call("leave turns"), AfterPress.REFRESHED),
        ]
    else:
        card.blocks = ["Nobody takes turns yet. Join, or have a manager type /turns Ada, Bo, Cy."]
    if not await turns.are_in_use(club):
        card.footer = "No planned night goes by turns. Choose them in /plan, or under Manage."
    card.buttons = [[*buttons, undo_button(change)] if change else buttons]
    swaps = [
        Button(f"Swap with {member}", call("offer swap", other=member), AfterPress.REFRESHED)
        for member, _ in queue
        if member.account and len(queue) > 1
    ]
    card.menus = [Menu("Ask someone to swap…", swaps)]
    return card


@command("join turns", private=True)
async def join(club: Club, caller: Caller) -> Card:
    await turns.join(club, caller)
    return Card()


@command("leave turns", private=True)
async def leave(club: Club, caller: Caller) -> Card:
    await turns.leave(club, caller.member)
    return Card()


@command("pass turn", private=True)
async def pass_turn(club: Club, caller: Caller) -> Card:
    return done(await turns.pass_turn(club, caller), "You pass, and go to the back of the order.")


@command("offer swap")
async def offer_swap(club: Club, caller: Caller, other: Member) -> Card:
    await turns.offer_swap(club, caller, other)
    answers = [
        Button(
            label,
            call("answer swap", other=caller.member, accept=accept),
            AfterPress.REPLACED,
            success=accept,
        )
        for label, accept in (("Swap", True), ("No thanks", False))
    ]
    return Card(
        blocks=[Line(Mention(other.account, other.name), f", {caller.member} asks to swap turns.")],
        buttons=[answers],
        pings=await attending.pingable(club, [other]),
    )


@command("answer swap")
async def answer_swap(club: Club, caller: Caller, other: Member, accept: bool) -> Card:
    await turns.answer_swap(club, caller, other, accept)
    outcome = "have swapped turns" if accept else "keep their turns"
    return Card(blocks=[f"{other} and {caller.member} {outcome}."])


def _line(place: int, turn: Turn) -> list[str | When]:
    if turn.starts_at is None:
        return [f"{place}. {turn.member}", "\n"]
    return [f"{place}. {turn.member} · ", When(turn.starts_at, "date"), "\n"]
