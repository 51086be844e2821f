"""Fitting a card to a phone: pages, and tables as lines of text."""

import math
from dataclasses import replace

from wcwidth import wrap

from bot.cards.card import AfterPress, Button, Card, Listing, Table

WIDTH = 30  # a code block wraps just after this on a phone
_ROWS = {Table: 15, Listing: 10}
_NARROWEST_TEXT = 16


def turn_to(card: Card, page: int) -> Card:
    """Page the last list, if the card can be asked for again. Any other long list is cut."""
    card = replace(card, blocks=[block for block in card.blocks if _has_content(block)])
    lists = [
        (i, block) for i, block in enumerate(card.blocks) if isinstance(block, Table | Listing)
    ]
    for i, block in reversed(lists):
        size, paged = _ROWS[type(block)], card.again if i == lists[-1][0] else None
        pages = math.ceil(len(block.rows) / size)
        shown = min(page, pages - 1) if paged else 0
        card.blocks[i] = block._replace(rows=block.rows[shown * size : (shown + 1) * size])  # type: ignore[arg-type]
        if pages == 1:
            continue
        if paged is None:
            card.blocks.insert(i + 1, f"… and {len(block.rows) - size:,} more.")
            continue
        card.footer = f"Page {shown + 1} of {pages}. {card.footer}".strip()
        turns = {"‹ Back": shown - 1, "Next ›": shown + 1}
        buttons = [
            Button(label, paged._replace(page=to), AfterPress.REPLACED)
            for label, to in turns.items()
            if 0 <= to < pages
        ]
        card.buttons = [buttons, *card.buttons]
    return card


def table_lines(table: Table, width: int = WIDTH) -> list[str]:
    rows = [table.header, *table.rows] if table.header else table.rows
    widths = [max(len(row[i]) for row in rows) for i in range(len(rows[0]) - 1)]
    indent = sum(widths) + len(widths) + 1
    lines, room = [], max(width - indent, 2)
    for *figures, text in rows:
        start = " ".join(figure.rjust(each) for figure, each in zip(figures, widths, strict=True))
        fits = text.isascii() and len(text) <= room  # as most do, and wrapping is slow
        parts = [text] if fits else wrap(text, room, max_lines=4, placeholder="…") or [""]
        if len(parts) > 1 and room < _NARROWEST_TEXT:
            # Squeezed beside the figures it would break mid-word, so it goes under them.
            lines += [
                start,
                *wrap(
                    text,
                    width,
                    max_lines=2,
                    placeholder="…",
                    initial_indent="  ↳ ",
                    subsequent_indent="    ",
                ),
            ]
            continue
        lines += [f"{start:{indent}}{parts[0]}".rstrip(), *(" " * indent + p for p in parts[1:])]
    return lines


def shorten(text: str, length: int) -> str:
    """Discord counts UTF-16 units."""
    units = text.encode("utf-16-le")
    if len(units) <= 2 * length:
        return text
    return units[: 2 * length - 2].decode("utf-16-le", "ignore").rstrip() + "…"


def _has_content(block: object) -> bool:
    return bool(block.rows if isinstance(block, Table | Listing) else block)
