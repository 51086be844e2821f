"""A button's id is its call, so buttons work after a restart.

An id holds a command's name, numbers and fixed choices. A call with anything else, such as a
title, goes into an expiring row, and the id names the row.
"""

import re
from collections.abc import Sequence
from urllib.parse import quote, unquote

from bot.cards.card import AfterPress, Button, Call
from bot.framework.command import COMMANDS
from core.club.club import DAY, UNDO_DAYS, Clubs
from core.domain.errors import Refusal

_LONGEST = 97  # leaves room for the button's place, which keeps a message's ids distinct
_PLAIN = re.compile(r"(\[#[0-9]+\]|tt[0-9]+|<@[0-9]+>|[0-9./,])+")
_STASHED = "~"


async def encode(clubs: Clubs, server: int, account: int, buttons: Sequence[Button]) -> list[str]:
    texts = [_as_text(button) for button in buttons]
    long = [
        i for i, text in enumerate(texts) if len(text) > _LONGEST or not _is_plain(buttons[i].call)
    ]
    if long:
        club = await clubs.club(server)
        async with club.write(affects_figures=False, brief=True) as tables:
            for i in long:
                row = await tables.stash.put(account, club.now() + UNDO_DAYS * DAY, texts[i])
                texts[i] = f"{_STASHED}{row}"
    return [f"{place % 100:02}|{text}" for place, text in enumerate(texts)]


async def decode(clubs: Clubs, server: int, id: str) -> tuple[Call, AfterPress]:
    text = id.partition("|")[2]
    try:
        if text.startswith(_STASHED):
            club = await clubs.club(server)
            text = await club.read.stash.text(int(text[1:]), club.now()) or ""
        name, then, owner, page, asks, *pairs = text.split("|")
        options = {key: unquote(value) for key, value in (pair.split("=") for pair in pairs)}
        return Call(name, options, int(page), asks, int(owner)), AfterPress(int(then))
    except ValueError:
        raise Refusal("That button has expired. Type the command again.") from None


def _as_text(button: Button) -> str:
    name, options, page, asks, owner, _ = button.call
    pairs = (f"{key}={quote(value, safe='[#]<@>/,')}" for key, value in options.items())
    return "|".join([name, str(button.then.value), str(owner), str(page), asks, *pairs])


def _is_plain(call: Call) -> bool:
    parameters = COMMANDS[call.name].parameters
    return all(
        _PLAIN.fullmatch(value) or value in parameters[key].option.choices
        for key, value in call.options.items()
    )
