"""/iam: a member claims their name from the club's sheet."""

from typing import Annotated

from bot.cards.card import AfterPress, Button, Card, Menu, Small
from bot.cards.wording import count, some
from bot.commands.parts import undo_button
from bot.framework.command import Caller, Option, Suggestion, call, command
from bot.framework.options import SUGGESTIONS
from core.club import Club, linking
from core.domain.errors import Refusal
from core.domain.records import NEW, Member
from core.domain.titles import name_key

_LINKS_OFFERED = 4


async def _suggest(club: Club, text: str) -> list[Suggestion]:
    names = [member.name for member in await linking.unclaimed(club)]
    return [Suggestion(name, name) for name in names if name_key(text) in name_key(name)]


SheetName = Annotated[Member, Option("A name that came from a sheet", complete=_suggest)]


@command("iam", "Your data")
async def iam(club: Club, caller: Caller, name: SheetName) -> Card:
    """Claim your name from the club's sheet, with its ratings."""
    name = await linking.sheet_name(club, name)
    if caller.manager:
        return await confirm(club, caller, name, caller.member)
    claimant = await linking.claim(club, caller)
    ratings = count(len((await club.snapshot()).of_member(name.id)), "rating")
    yes = call("confirm claim", name=name, account=claimant)
    return Card(
        f"Is {claimant} the sheet's “{name}”?",
        [f"That name has {ratings}. A manager can confirm it."],
        buttons=[
            [
                Button("Confirm", yes, AfterPress.REPLACED, success=True),
                Button("No", call("decline claim"), AfterPress.REPLACED),
            ]
        ],
    )


@command("confirm claim", manager=True)
async def confirm(club: Club, caller: Caller, name: Member, account: Member) -> Card:
    change = await linking.confirm(club, caller, await linking.sheet_name(club, name), account)
    text = f"The sheet's “{name}” is {account}, who now has those ratings."
    return Card(blocks=[text], buttons=[[undo_button(change)]])


@command("decline claim", manager=True)
async def decline(club: Club, caller: Caller) -> Card:
    return Card(blocks=["That claim was not confirmed. Nothing was changed."])


@command("roll call")
async def roll_call(club: Club, caller: Caller) -> Card:
    names = await linking.awaited(club)
    if not names:
        raise Refusal("Every name has been claimed.")
    choices = [Button(name.name, call("iam", name=name)) for name in names[:SUGGESTIONS]]
    return Card(
        "Which of these are you?",
        [
            some([name.name for name in names], SUGGESTIONS),
            "Choose your name, or type /iam, and its ratings become yours once a manager confirms.",
        ],
        menus=[Menu("I am…", choices)],
    )


async def after_import(club: Club, caller: Caller) -> list[Button]:
    """Ways to join a sheet's names to accounts. Nothing is linked unasked."""
    if not await linking.awaited(club):
        return []
    likely = await linking.likely_links(club, caller.member)
    return [
        Button("Ask everyone to claim their name", call("roll call"), primary=True),
        *(
            Button(f"Link {name} to @{account}", call("admin link", name=name, account=account))
            for name, account in likely[:_LINKS_OFFERED]
        ),
    ]


async def offer(club: Club, caller: Caller, card: Card) -> None:
    """Add to a newcomer's reply the unclaimed name that resembles theirs."""
    is_shared = card.hosts_night or caller.pressed_publicly
    if caller.member.id != NEW or card.private or is_shared:
        return
    if name := await linking.resembling(club, caller.name):
        card.blocks.append(Small(f"The club's sheet has ratings by “{name}”. Is that you?"))
        card.buttons.append([Button(f"I am {name}", call("iam", name=name), mine=True)])
