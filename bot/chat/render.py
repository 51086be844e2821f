"""A card as a Discord message of Components V2. `fitting` has first cut it to size."""

import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO
from typing import Any

import discord
from discord import ui

from bot.cards.card import (
    Block,
    Button,
    Card,
    Checklist,
    Divider,
    Entries,
    Entry,
    Line,
    Link,
    Menu,
    Picture,
    Small,
    Text,
)
from bot.cards.layout import shorten
from bot.charts import Chart, extension
from bot.charts.style import WARM
from bot.chat.markdown import Prose, Writer, address

MENU = "menu "  # starts the id of a menu whose values are the ids of buttons
SELECTED = "✓ "

Item = ui.Item[Any]

_COLOUR = discord.Colour.from_rgb(*WARM)
_COMPONENTS, _CHARACTERS, _ATTACHMENTS, _PINGS, _A_ROW = 40, 4000, 10, 100, 5
# The lengths to which a card's texts are cut, in turn, until they fit together.
_CUTS = (4000, 3000, 2000, 1500, 1000, 700, 500, 350, 250, 180, 120, 80)


def charts(card: Card) -> list[Chart]:
    """In the order in which `message` wants their pictures."""
    found = [card.thumbnail]
    for block in card.blocks:
        if isinstance(block, Picture):
            found.append(block.chart)
        elif isinstance(block, Entries):
            found += [entry.thumbnail for entry in block.rows]
    return [chart for chart in [*found, card.chart] if chart is not None]


def message(card: Card, ids: Sequence[str], pictures: Sequence[bytes]) -> dict[str, Any]:
    """Keyword arguments for sending. Files can be read only once, so each attempt needs its own."""
    for longest in _CUTS:
        items = _Layout(card, ids, longest).items()
        if _characters(items) <= _CHARACTERS:
            break
    view = ui.LayoutView(timeout=None).add_item(ui.Container(*items, accent_colour=_COLOUR))
    view.stop()  # discord.py would keep a live view for ever. Presses reach us by their ids.
    attached = list(zip(_picture_names(card), pictures, strict=True))
    attached += zip(_file_names(card), (file.data for file in card.files), strict=True)
    pinged = [discord.Object(account) for account in dict.fromkeys(card.pings)][:_PINGS]
    return {
        "view": view,
        "files": [discord.File(BytesIO(data), name) for name, data in attached],
        "allowed_mentions": discord.AllowedMentions(
            everyone=False, users=pinged or False, roles=False, replied_user=False
        ),
    }


def as_edit(sending: dict[str, Any]) -> dict[str, Any]:
    """A message can become one of components only by giving up its content and embeds."""
    edit = {("attachments" if key == "files" else key): value for key, value in sending.items()}
    return edit | {"content": None, "embeds": []}


def has_room_for_parts(card: Card) -> bool:
    components = 1 + len(list(_walk(_trial(card))))  # the container counts too
    return components <= _COMPONENTS and len(charts(card)) + len(card.files) <= _ATTACHMENTS


def fits(card: Card) -> bool:
    return has_room_for_parts(card) and _characters(_trial(card)) <= _CHARACTERS


def _trial(card: Card) -> list[Item]:
    return _Layout(card, map(str, itertools.count()), _CUTS[-1]).items()


def _walk(items: Iterable[Item]) -> Iterator[Item]:
    for item in items:
        yield item
        if isinstance(item, ui.Section | ui.ActionRow):
            yield from item.walk_children()


def _characters(items: Iterable[Item]) -> int:
    texts = (item.content for item in _walk(items) if isinstance(item, ui.TextDisplay))
    return sum(len(text.encode("utf-16-le")) // 2 for text in texts)


def _picture_names(card: Card) -> list[str]:
    return [f"picture-{n}.{extension(chart)}" for n, chart in enumerate(charts(card), 1)]


def _file_names(card: Card) -> list[str]:
    """A component finds its file by name, which must therefore be plain and its own."""
    names: list[str] = []
    for place, file in enumerate(card.files):
        name = re.sub(r"[^A-Za-z0-9.-]+", "_", file.name)[-100:].lstrip("._") or "file"
        names.append(f"{place + 1}-{name}" if name in names else name)
    return names


def _label(text: str, length: int) -> str:
    return shorten(text.strip(), length) or "…"


def _text(markdown: str) -> list[Item]:
    return [ui.TextDisplay(markdown)] if markdown.strip() else []


class _Layout:
    """Lays a card out once, from top to bottom, using up its ids and pictures in their order."""

    def __init__(self, card: Card, ids: Iterable[str], longest: int) -> None:
        self._card, self._ids, self._writer = card, iter(ids), Writer(longest)
        self._pictures = (f"attachment://{name}" for name in _picture_names(card))

    def items(self) -> list[Item]:
        card = self._card
        # Only running text goes beside the poster: a table needs the whole width.
        opening = list(itertools.takewhile(lambda block: isinstance(block, Text), card.blocks))
        items = self._head([block for block in opening if isinstance(block, Text)])
        items += self._body(card.blocks[len(opening) :])
        if card.chart is not None:
            items += self._body([Picture(card.chart)])
        items += [ui.File(f"attachment://{name}") for name in _file_names(card)]
        links = Line(*[part for link in card.links for part in (" · ", link)][1:])
        items += _text(self._writer.paragraphs([Small(links), Small(card.footer)]))
        for row in card.buttons:
            buttons = [self._button(b) for b in row if isinstance(b, Button) or address(b.url)]
            items += [ui.ActionRow(*five) for five in discord.utils.as_chunks(buttons, _A_ROW)]
        items += [ui.ActionRow(self._menu(place, menu)) for place, menu in enumerate(card.menus)]
        return items or _text("Done.")

    def _head(self, opening: Sequence[Text]) -> list[Item]:
        texts = _text(self._writer.heading(self._card)) + _text(self._writer.paragraphs(opening))
        if self._card.thumbnail is None:
            return texts
        return [
            ui.Section(*texts or _text("\u200b"), accessory=self._thumbnail(self._card.thumbnail))
        ]

    def _body(self, blocks: Sequence[Block]) -> list[Item]:
        items: list[Item] = []
        prose: list[Prose] = []
        for block in blocks:
            if isinstance(block, Prose):
                prose.append(block)
                continue
            items += _text(self._writer.paragraphs(prose))
            prose = []
            if isinstance(block, Divider):
                items.append(ui.Separator())
            elif isinstance(block, Picture):
                alt = _label(block.chart.description.replace("\n", " "), 1024)
                picture = discord.MediaGalleryItem(next(self._pictures), description=alt)
                items.append(ui.MediaGallery(picture))
            else:
                items += [item for entry in block.rows for item in self._entry(entry)]
        return items + _text(self._writer.paragraphs(prose))

    def _entry(self, entry: Entry) -> list[Item]:
        text = self._writer.entry(entry) or "…"
        button = self._button(entry.button) if entry.button else None
        if entry.thumbnail is None:
            return [ui.Section(text, accessory=button)] if button else _text(text)
        section: Item = ui.Section(text, accessory=self._thumbnail(entry.thumbnail))
        return [section, ui.ActionRow(button)] if button else [section]

    def _thumbnail(self, chart: Chart) -> Item:
        return ui.Thumbnail(next(self._pictures), description=_label(chart.description, 256))

    def _button(self, button: Button | Link) -> Item:
        if isinstance(button, Link):
            return ui.Button(label=_label(button.label, 80), url=address(button.url))
        return ui.Button(
            label=_label(SELECTED + button.label if button.selected else button.label, 80),
            custom_id=next(self._ids),
            style=_style(button),
            disabled=button.disabled,
        )

    def _menu(self, place: int, menu: Menu | Checklist) -> Item:
        if isinstance(menu, Checklist):
            return ui.Select(
                custom_id=next(self._ids),
                placeholder=_label(menu.submit.label, 150),
                options=[_option(t.label, t.value, t.note, t.ticked) for t in menu.ticks],
                min_values=0,
                max_values=len(menu.ticks),
                disabled=menu.submit.disabled,
            )
        current = next((at for at, choice in enumerate(menu.choices) if choice.selected), None)
        options = [
            _option(choice.label, next(self._ids), choice.note, at == current)
            for at, choice in enumerate(menu.choices)
        ]
        prompt = _label(menu.prompt, 150)
        return ui.Select(custom_id=f"{MENU}{place}", placeholder=prompt, options=options)


def _option(label: str, value: str, note: str, chosen: bool) -> discord.SelectOption:
    description = shorten(note.strip(), 100) or None
    return discord.SelectOption(
        label=_label(label, 100), value=value, description=description, default=chosen
    )


def _style(button: Button) -> discord.ButtonStyle:
    if button.danger:
        return discord.ButtonStyle.danger
    if button.success:
        return discord.ButtonStyle.success
    if button.primary or button.selected:
        return discord.ButtonStyle.primary
    return discord.ButtonStyle.secondary
