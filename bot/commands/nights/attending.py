"""In, Maybe and Out, and muting the reminders that follow."""

from bot.cards.card import AfterPress, Card
from bot.commands.nights.controls import mute_button
from bot.framework.command import Caller, command
from core.club import Club
from core.club.planning import attending
from core.domain.plans import Reply


@command("reply", private=True)
async def reply_(club: Club, caller: Caller, night: int, reply: Reply) -> Card:
    """The night's card shows it, so it needs no answer of its own."""
    await attending.reply(club, caller, night, reply)
    return Card()


@command("drop out", private=True)
async def drop_out(club: Club, caller: Caller, night: int) -> Card:
    await attending.reply(club, caller, night, "out")
    return Card(blocks=["You are out for that night, and nobody will wait for your score."])


@command("mute", private=True)
async def mute(club: Club, caller: Caller, muted: bool) -> Card:
    await attending.set_muted(club, caller, muted)
    text = (
        "I won't ping you about any night here."
        if muted
        else "I will ping you about the nights that you sign up for, and when you are to pick."
    )
    return Card(blocks=[text], buttons=[[mute_button(muted)._replace(then=AfterPress.REPLACED)]])
