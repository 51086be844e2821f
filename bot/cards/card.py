"""A reply as data. Its text is plain: escaping, limits and paging are the renderers' work."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, NamedTuple, TypeVar

from bot.charts import Chart
from core.domain.records import Night

T = TypeVar("T")


class Upload(NamedTuple):
    name: str
    size: int
    read: Callable[[], Awaitable[bytes]]


class Call(NamedTuple):
    """A command with its options filled in, as text."""

    name: str
    options: Mapping[str, str]
    page: int = 0
    asks: str = ""  # an option that is still to be typed into a form
    owner: int = 0  # the only account that may make it, if not 0
    upload: Upload | None = None


class AfterPress(IntEnum):
    """What becomes of the message whose button was pressed."""

    STAYS = 0
    REPLACED = 1
    CLOSED = 2  # a private question that has had its answer


class Button(NamedTuple):
    label: str
    call: Call
    then: AfterPress = AfterPress.STAYS
    mine: bool = False  # only for the person who asked. So is every button of a private reply.
    danger: bool = False


class Menu(NamedTuple):
    prompt: str
    choices: Sequence[Button]


class Strong(NamedTuple):
    text: str


class Moment(NamedTuple):
    """Text, and then a time in each reader's own zone."""

    text: str
    at: float


class Rows(Sequence[T]):
    """`write(*cells)` for each row of the columns, put off until it is read: most never are."""

    def __init__(self, write: Callable[..., T], *columns: Sequence[Any]) -> None:
        self._write, self._columns = write, columns

    def __len__(self) -> int:
        return len(self._columns[0])

    def __getitem__(self, place: int | slice) -> Any:
        cells: list[Any] = [column[place] for column in self._columns]
        return list(map(self._write, *cells)) if isinstance(place, slice) else self._write(*cells)


class Table(NamedTuple):
    """Figures, then one last column of text, which can wrap and be in any script."""

    rows: Sequence[Sequence[str]]
    header: Sequence[str] = ()


class Listing(NamedTuple):
    """Items, each with a smaller line under it."""

    rows: Sequence[tuple[str, str]]


class File(NamedTuple):
    name: str
    data: bytes


class Poll(NamedTuple):
    question: str
    answers: Sequence[str]


Block = str | Strong | Moment | Table | Listing


@dataclass
class Card:
    title: str = ""
    blocks: list[Block] = field(default_factory=list)  # an empty string is left out
    footer: str = ""
    link: str | None = None
    chart: Chart | None = None
    files: Sequence[File] = ()
    poll: Poll | None = None
    buttons: list[Sequence[Button]] = field(default_factory=list)  # in rows
    menus: Sequence[Menu] = ()
    again: Call | None = None  # gives this card anew, so its last list can have pages
    private: bool = False
    mistake: bool = False  # nothing was done
    hosts_night: int | None = None  # this is that night's card, wherever it is posted
    outdates_nights: Sequence[Night] = ()  # their cards are to be redrawn


def mistake(text: str, *buttons: Button) -> Card:
    return Card(blocks=[text], buttons=[buttons], private=True, mistake=True)
