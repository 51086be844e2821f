"""Cutting a card down to what one message can hold, the least useful parts first."""

from dataclasses import replace
from math import ceil

from bot.cards.card import Card, List, Menu, Picture
from bot.chat import render

_MENUS, _CHOICES, _FILES, _A_ROW = 5, 25, 9, 5
_CONTROLS = 32  # components, of 40: the rest is kept for what the card has to say
_MORE = "… and more than fits here."


def fit(card: Card) -> Card:
    card = _with_few_controls(replace(card, files=card.files[:_FILES]))
    if not render.has_room_for_parts(card):
        card = card.with_entries(lambda e: e._replace(thumbnail=None) if e.button else e)
    if not render.has_room_for_parts(card):
        card = card.with_entries(lambda entry: entry._replace(thumbnail=None))
    if card.files and not render.has_room_for_parts(card):
        card = without_pictures(card)
    kept = card
    while kept.blocks and not render.fits(card):
        kept = _shorter(kept)
        card = replace(kept, blocks=[*kept.blocks, _MORE])
    return card


def without_pictures(card: Card) -> Card:
    card = card.with_entries(lambda entry: entry._replace(thumbnail=None))
    blocks = [block for block in card.blocks if not isinstance(block, Picture)]
    return replace(card, blocks=list(blocks), thumbnail=None, chart=None)


def without_buttons(card: Card) -> Card:
    card = card.with_entries(lambda entry: entry._replace(button=None))
    return replace(card, buttons=[], menus=[])


def _with_few_controls(card: Card) -> Card:
    card.menus = [
        menu._replace(choices=menu.choices[:_CHOICES])
        if isinstance(menu, Menu)
        else menu._replace(ticks=menu.ticks[:_CHOICES])
        for menu in card.menus[:_MENUS]
    ]
    room, rows = _CONTROLS - 2 * len(card.menus) - len(card.files), []
    for row in filter(None, card.buttons):
        size = ceil(len(row) / ceil(len(row) / _A_ROW))  # six are three and three
        for start in range(0, len(row), size):
            if part := row[start : start + size][: max(0, room - 1)]:
                rows.append(part)
                room -= len(part) + 1
    card.buttons = rows
    return card


def _shorter(card: Card) -> Card:
    """Without the last rows of its last block, or without that block."""
    *blocks, last = card.blocks
    if isinstance(last, List) and len(last.rows) > 1:
        blocks.append(last._replace(rows=last.rows[: len(last.rows) * 9 // 10]))  # type: ignore[arg-type]
    return replace(card, blocks=blocks)
