"""/admin channel."""

from typing import Annotated

from bot.cards.card import AfterPress, Block, Button, Card, Channel, Line
from bot.commands.parts import undo_button
from bot.framework.command import Caller, Option, call, command
from core.club import Club, diary_posts

_NEEDED = "I need View Channel, Send Messages and Attach Files there."
_SWITCH_OFF = Button("Post nowhere", call("no channel"), AfterPress.REPLACED, mine=True)


@command("admin channel", "Managers", manager=True, private=True)
async def choose(
    club: Club,
    caller: Caller,
    channel: Annotated[Channel | None, Option("Where to post. Leave it out to see or stop")] = None,
) -> Card:
    """Choose where members' Letterboxd entries are posted."""
    if channel is None:
        return _state(club, caller)
    if not caller.can_post_in(channel.id):
        cannot = Line("I cannot post in ", channel, f", so I changed nothing. {_NEEDED}")
        again = Button("Try again", call("admin channel", channel=channel), AfterPress.REPLACED)
        return Card(blocks=[cannot], buttons=[[again]])
    change = await diary_posts.set_channel(club, caller, channel.id)
    return Card(
        blocks=[_posted_in(channel), "Members join in with /letterboxd."],
        buttons=[[undo_button(change)]],
    )


@command("no channel", manager=True, private=True)
async def switch_off(club: Club, caller: Caller) -> Card:
    change = await diary_posts.set_channel(club, caller, None)
    return Card(
        blocks=["Letterboxd entries are no longer posted. Their scores still come in."],
        buttons=[[undo_button(change)]],
    )


def _state(club: Club, caller: Caller) -> Card:
    chosen = club.settings.channel
    blocks: list[Block] = ["Members' Letterboxd entries are not posted anywhere."]
    buttons = []
    if caller.channel and caller.channel != chosen:
        here = call("admin channel", channel=Channel(caller.channel))
        buttons.append(Button("Post them here", here, AfterPress.REPLACED, primary=True))
    if chosen:
        blocks = [_posted_in(Channel(chosen))]
        buttons.append(_SWITCH_OFF)
        if not caller.can_post_in(chosen):
            blocks.append(f"But I cannot post there any more. {_NEEDED}")
    return Card(blocks=blocks, buttons=[buttons])


def _posted_in(channel: Channel) -> Line:
    return Line("Members' new Letterboxd entries are posted in ", channel, ".")
