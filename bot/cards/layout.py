"""Fitting a card to a phone: pages, and tables as lines of text."""

import math
from dataclasses import replace

from wcwidth import wrap

from bot.cards.card import (
    AfterPress,
    Button,
    Call,
    Card,
    Line,
    List,
    Menu,
    Page,
    Quote,
    Small,
    Strong,
    Table,
)

WIDTH = 30  # a code block wraps just after this on a phone
_NARROWEST_TEXT = 16


def turn_to(card: Card, page: int) -> Card:
    """Page the last list, if the card can be asked for again. Any other long list is cut."""
    card = replace(
        card,
        blocks=[block for block in card.blocks if _has_content(block)],
        buttons=[row for row in card.buttons if row],
        menus=[m for m in card.menus if (m.choices if isinstance(m, Menu) else m.ticks)],
    )
    again = card.again
    lists = [(i, block) for i, block in enumerate(card.blocks) if isinstance(block, List)]
    for i, block in reversed(lists):
        paged = card.again if i == lists[-1][0] else None
        shown = block.page or Page.nearest(page if paged else 0, block.per_page, len(block.rows))
        if not block.page:
            card.blocks[i] = block._replace(rows=block.rows[shown.rows])  # type: ignore[arg-type]
        if shown.total <= shown.size:
            continue
        if paged is None:
            card.blocks.insert(i + 1, f"… and {shown.total - shown.size:,} more.")
            continue
        again, pages = paged._replace(page=shown.number), math.ceil(shown.total / shown.size)
        card.footer = f"Page {shown.number + 1} of {pages}. {card.footer}".strip()
        turns = {"‹ Back": shown.number - 1, "Next ›": shown.number + 1}
        buttons = [
            Button(label, paged._replace(page=to), AfterPress.REPLACED)
            for label, to in turns.items()
            if 0 <= to < pages
        ]
        card.buttons = [buttons, *card.buttons]
    return card.with_buttons(lambda button: _refreshing(button, again))


def _refreshing(button: Button, again: Call | None) -> Button:
    if button.refresh:
        return button._replace(then=AfterPress.REFRESHED)
    if button.then is not AfterPress.REFRESHED:
        return button
    if again is None:
        raise ValueError(f"“{button.label}” refreshes a card that has no `again`")
    return button._replace(refresh=again)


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
    if isinstance(block, List):
        return bool(block.rows)
    if isinstance(block, Strong | Small | Quote):
        return _has_content(block.text)
    return any(block.parts) if isinstance(block, Line) else bool(block)
