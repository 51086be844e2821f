"""A reply as data. Its text is plain: escaping, limits and paging are the renderers' work."""

from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Literal, NamedTuple

from bot.charts import Chart


class Upload(NamedTuple):
    name: str
    size: int
    read: Callable[[], Awaitable[bytes]]


class Call(NamedTuple):
    """A command with its options filled in, as text."""

    name: str
    options: Mapping[str, str]
    page: int = 0
    asks: str = ""  # the options that are still to be filled in, between commas
    owner: int = 0  # the only account that may make it, if not 0
    upload: Upload | None = None

    def asking(self, *options: str) -> "Call":
        """The same call, made through a form with a field for each of one to five options."""
        return self._replace(asks=",".join(options))

    @property
    def fields(self) -> list[str]:
        return self.asks.split(",") if self.asks else []

    def adding(self, options: Mapping[str, str]) -> "Call":
        return self._replace(options={**self.options, **options})

    def answered(self, answers: Mapping[str, str]) -> "Call":
        return self._replace(options={**self.options, **answers}, asks="")


class AfterPress(IntEnum):
    """What becomes of the message whose button was pressed."""

    STAYS = 0
    REPLACED = 1
    CLOSED = 2  # a private question that has had its answer
    REFRESHED = 3  # drawn anew from `Card.again`, while the press gets an answer of its own


class Button(NamedTuple):
    label: str
    call: Call
    then: AfterPress = AfterPress.STAYS
    mine: bool = False  # only for the person who asked. So is every button of a private reply.
    danger: bool = False
    primary: bool = False
    success: bool = False
    disabled: bool = False
    selected: bool = False  # the current choice, among buttons or in a menu
    note: str = ""  # a second line, in a menu
    refresh: Call | None = None  # what REFRESHED draws, if that is not `Card.again`


class Menu(NamedTuple):
    prompt: str
    choices: Sequence[Button]


class Tick(NamedTuple):
    label: str
    value: str  # short, and without a comma: an id
    ticked: bool = False
    note: str = ""


class Checklist(NamedTuple):
    """A menu of which any number can be ticked.

    The label of `submit` is the prompt. The option that its call is `asking` gets the ticked
    values, between commas.
    """

    submit: Button
    ticks: Sequence[Tick]


class Link(NamedTuple):
    """In a line, or as a button. The address is one that we built, and starts with https."""

    label: str
    url: str


class Strong(NamedTuple):
    text: str


class When(NamedTuple):
    """A time, in each reader's own zone."""

    at: float
    style: Literal["full", "date", "time", "relative"] = "full"


class Mention(NamedTuple):
    """It pings only if the account is among `Card.pings`. With no account it is the name."""

    account: int | None
    name: str


class Channel(NamedTuple):
    """A part of a line, and the kind of an option."""

    id: int


Part = str | Strong | Link | When | Mention | Channel


@dataclass(init=False)
class Line:
    """Parts that follow each other, with nothing put between them."""

    parts: tuple[Part, ...]

    def __init__(self, *parts: Part) -> None:
        self.parts = parts


class Small(NamedTuple):
    text: str | Line


class Quote(NamedTuple):
    """What a member wrote, with its line breaks."""

    text: str
    by: str = ""
    spoiler: bool = False


Text = Part | Line | Small | Quote


class Page(NamedTuple):
    """One page of a long list, for a command that builds no other: see `Caller.page`."""

    number: int  # from 0
    size: int
    total: int

    @classmethod
    def nearest(cls, number: int, size: int, total: int) -> "Page":
        return cls(max(0, min(number, (total - 1) // size)), size, total)

    @property
    def start(self) -> int:
        return self.number * self.size

    @property
    def rows(self) -> slice:
        return slice(self.start, self.start + self.size)


class Table(NamedTuple):
    """Figures, then one last column of text, which can wrap and be in any script."""

    rows: Sequence[Sequence[str]]
    header: Sequence[str] = ()
    per_page: int = 15
    page: Page | None = None  # if `rows` is only that page


class Listing(NamedTuple):
    """Items, each with a smaller line under it."""

    rows: Sequence[tuple[str, str]]
    per_page: int = 10
    page: Page | None = None


class Entry(NamedTuple):
    """A title with a few short lines under it, and a poster or a button beside them."""

    title: str
    lines: Sequence[Text] = ()
    thumbnail: Chart | None = None
    button: Button | None = None  # goes underneath, if there is a thumbnail too
    link: str | None = None


class Entries(NamedTuple):
    rows: Sequence[Entry]
    per_page: int = 5
    page: Page | None = None


class Picture(NamedTuple):
    chart: Chart


@dataclass
class Divider:
    """A rule across the card."""


class File(NamedTuple):
    name: str
    data: bytes


List = Table | Listing | Entries
Block = Text | List | Picture | Divider


@dataclass
class Card:
    title: str = ""
    blocks: list[Block] = field(default_factory=list)  # an empty string is left out
    footer: str = ""
    link: str | None = None
    chart: Chart | None = None
    files: Sequence[File] = ()
    buttons: list[Sequence[Button | Link]] = field(default_factory=list)  # in rows
    menus: Sequence[Menu | Checklist] = ()
    again: Call | None = None  # gives this card anew, for pages of its last list and for REFRESHED
    private: bool = False
    mistake: bool = False  # nothing was done
    hosts_night: int | None = None  # this is that night's card, wherever it is posted
    subtitle: str = ""
    links: Sequence[Link] = ()  # in the small print, before the footer
    thumbnail: Chart | None = None  # beside the title and the first lines
    pings: Sequence[int] = ()  # the only accounts that a `Mention` may notify

    @property
    def is_empty(self) -> bool:
        return not (self.title or self.blocks or self.chart or self.files or self.pressables())

    def entries(self) -> Iterator[Entry]:
        for block in self.blocks:
            if isinstance(block, Entries):
                yield from block.rows

    def pressables(self) -> list[Button]:
        """Every button and choice, from top to bottom."""
        found = [entry.button for entry in self.entries() if entry.button]
        found += [button for row in self.buttons for button in row if isinstance(button, Button)]
        for menu in self.menus:
            found += menu.choices if isinstance(menu, Menu) else [menu.submit]
        return found

    def with_entries(self, change: Callable[[Entry], Entry]) -> "Card":
        blocks = [
            block._replace(rows=[change(entry) for entry in block.rows])
            if isinstance(block, Entries)
            else block
            for block in self.blocks
        ]
        return replace(self, blocks=blocks)

    def with_buttons(self, change: Callable[[Button], Button]) -> "Card":
        """A copy in which each of `pressables` is changed."""
        card = self.with_entries(lambda e: e._replace(button=e.button and change(e.button)))
        card.buttons = [
            [change(button) if isinstance(button, Button) else button for button in row]
            for row in self.buttons
        ]
        card.menus = [
            menu._replace(choices=[change(choice) for choice in menu.choices])
            if isinstance(menu, Menu)
            else menu._replace(submit=change(menu.submit))
            for menu in self.menus
        ]
        return card


def mistake(text: str, *buttons: Button) -> Card:
    return Card(blocks=[text], buttons=[buttons], private=True, mistake=True)
