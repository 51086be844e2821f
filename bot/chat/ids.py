"""A button's id is its call, so buttons work after a restart.

An id holds a command's name, numbers and fixed words. A call with anything else, such as a
title, goes into an expiring row, and the id names the row.
"""

import re
from collections.abc import Sequence
from urllib.parse import quote, unquote

from bot.cards.card import AfterPress, Button, Call
from bot.framework.command import COMMANDS, Option
from core.club import Clubs, payloads
from core.domain.errors import Refusal

_LONGEST = 97  # leaves room for the button's place, which keeps a message's ids distinct
_PLAIN = re.compile(r"(\[#[0-9]+\]|tt[0-9]+|<[@#][0-9]+>|[0-9./,:-])*+")
_WORD = re.compile(r"[a-z_-]{1,20}")
_THEN_REFRESH = "^"
_STASHED = "~"


async def encode(clubs: Clubs, server: int, account: int, buttons: Sequence[Button]) -> list[str]:
    texts = [_as_text(button) for button in buttons]
    long = [i for i, text in enumerate(texts) if len(text) > _LONGEST or not _is_plain(buttons[i])]
    if long:
        rows = await payloads.keep(await clubs.club(server), account, [texts[i] for i in long])
        for i, row in zip(long, rows, strict=True):
            texts[i] = f"{_STASHED}{row}"
    return [f"{place:02x}|{text}" for place, text in enumerate(texts)]


async def decode(clubs: Clubs, server: int, id: str) -> Button:
    """The button that has this id, without its looks."""
    text = id.partition("|")[2]
    try:
        if text.startswith(_STASHED):
            text = await payloads.fetch(await clubs.club(server), int(text[1:])) or ""
        pressed, _, refresh = text.partition(_THEN_REFRESH)
        button = _read(pressed)
        return button._replace(refresh=_read(refresh).call) if refresh else button
    except ValueError:
        raise Refusal("That button has expired. Type the command again.") from None


def _as_text(button: Button) -> str:
    return _THEN_REFRESH.join(_write(call, button.then) for call in _calls(button))


def _calls(button: Button) -> list[Call]:
    return [button.call, button.refresh] if button.refresh else [button.call]


def _write(call: Call, then: AfterPress) -> str:
    pairs = (f"{key}={quote(value, safe='[#]<@>/,:')}" for key, value in call.options.items())
    fixed = [call.name, str(then.value), str(call.owner), str(call.page), call.asks]
    return "|".join([*fixed, *pairs])


def _read(text: str) -> Button:
    name, then, owner, page, asks, *pairs = text.split("|")
    options = {key: unquote(value) for key, value in (pair.split("=") for pair in pairs)}
    return Button("", Call(name, options, int(page), asks, int(owner)), AfterPress(int(then)))


def _is_plain(button: Button) -> bool:
    return all(
        _is_fixed(COMMANDS[call.name].parameters[key].option, value)
        for call in _calls(button)
        for key, value in call.options.items()
    )


def _is_fixed(option: Option, value: str) -> bool:
    if _PLAIN.fullmatch(value) or value in option.choices:
        return True
    typed_by_members = option.description or option.label or option.long
    return not typed_by_members and bool(_WORD.fullmatch(value))
