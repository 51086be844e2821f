"""Declaring a command. Its annotated signature is the only list of its options."""

import inspect
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, TypeVar, Union, get_args, get_origin

from bot.cards.card import Call, Card, Channel, Page
from core.club.club import Club
from core.club.finding import reference, stored_reference
from core.domain.records import NEW, Film, Member

Section = Literal["Start here", "Look around", "Movie night", "Your data", "Managers"]
Handler = Callable[..., Awaitable[Card]]
H = TypeVar("H", bound=Handler)

LONGEST_OPTION = 1000
LONGEST_TEXT = 2000  # of an option that is `long`


class Suggestion(NamedTuple):
    label: str
    value: str


class Option(NamedTuple):
    """Goes in a parameter's `Annotated`. Without a description, only a button or form sets it."""

    description: str = ""
    choices: Sequence[str] = ()
    between: tuple[float, float] | None = None
    own: bool = False  # suggest only films that the server has
    complete: Callable[[Club, str], Awaitable[list[Suggestion]]] | None = None
    account: bool = False  # a Member who is chosen with Discord's own picker
    long: bool = False  # keeps its line breaks, and gets a large box in a form
    max_length: int | None = None
    label: str = ""  # in a form. The parameter's name, if left out
    hint: str = ""  # in a form's empty box. The description, if left out

    @property
    def longest(self) -> int:
        return self.max_length or (LONGEST_TEXT if self.long else LONGEST_OPTION)


class Parameter(NamedTuple):
    name: str
    kind: Any
    option: Option
    required: bool

    @property
    def label(self) -> str:
        return self.option.label or self.name.replace("_", " ").capitalize()


async def _nobody(_account: int) -> str | None:
    return None


class Caller(NamedTuple):
    account: int
    name: str
    manager: bool = False
    channel: int | None = None
    room: Sequence[int] = ()  # the accounts in their voice channel
    name_of: Callable[[int], Awaitable[str | None]] = _nobody  # None for bots and strangers
    member: Member = Member(NEW, "")  # filled in by the dispatcher
    page_number: int = 0  # likewise
    avatar: str | None = None  # the address of a PNG of 128 pixels, if they have set a picture
    pressed_publicly: bool = False  # they pressed something on a message that everyone sees
    can_post: bool = True  # whether the bot could post in this channel unasked
    can_post_in: Callable[[int], bool] = lambda _channel: True  # likewise, for any channel
    can_create_events: bool = False

    def page(self, total: int, size: int) -> Page:
        """The page that they asked for, of a list of `total` rows."""
        return Page.nearest(self.page_number, size, total)


# What a form opens with, looked up at the press, for text that no button may keep.
Prefill = Callable[[Club, Caller, Call], Awaitable[Mapping[str, str]]]


class Group(NamedTuple):
    description: str
    manager: bool


@dataclass(frozen=True)
class Command:
    name: str
    run: Handler
    parameters: dict[str, Parameter]
    section: Section | None  # None if only buttons lead to it
    manager: bool
    private: bool
    defer_privately: bool  # what was typed may be a secret, so it must not be seen to be waited for
    erases_caller: bool  # so it waits for whatever else they have under way
    prefill: Prefill | None

    @property
    def summary(self) -> str:
        return inspect.cleandoc(self.run.__doc__ or "").partition("\n")[0]

    @property
    def typed(self) -> list[Parameter]:
        return [parameter for parameter in self.parameters.values() if parameter.option.description]

    @property
    def takes_bare_text(self) -> bool:
        """Discord drops what is typed outside an option, if it could be for any of several."""
        return len(self.typed) == 1 or any(parameter.required for parameter in self.typed)

    @property
    def for_managers(self) -> bool:
        within = GROUPS.get(self.name.rpartition(" ")[0])
        return self.manager or bool(within and within.manager)

    @property
    def usage(self) -> str:
        return " ".join(
            [f"/{self.name}", *(p.name if p.required else f"[{p.name}]" for p in self.typed)]
        )


COMMANDS: dict[str, Command] = {}
GROUPS: dict[str, Group] = {}


def group(name: str, description: str, *, manager: bool = False) -> None:
    """Declare the first word of commands such as "watchlist add". It is no command by itself."""
    GROUPS[name] = Group(description, manager)


def command(
    name: str,
    section: Section | None = None,
    *,
    manager: bool = False,
    private: bool = False,
    defer_privately: bool = False,
    erases_caller: bool = False,
    prefill: Prefill | None = None,
) -> Callable[[H], H]:
    """Register `async def run(club, caller, …) -> Card`. Its docstring's first line is its help."""

    def register(run: H) -> H:
        options = list(inspect.signature(run).parameters.values())[2:]
        parameters = {option.name: _parameter(option) for option in options}
        COMMANDS[name] = Command(
            name,
            run,
            parameters,
            section,
            manager,
            private,
            defer_privately,
            erases_caller,
            prefill,
        )
        return run

    return register


def call(command: str, /, **options: object) -> Call:
    """For a button. Options that are None are left out."""
    given = {name: as_text(value) for name, value in options.items() if value is not None}
    return Call(command, given)


def as_text(value: object) -> str:
    """The inverse of `bot.framework.options.convert`."""
    match value:
        case Film():
            return reference(value)
        case Member():
            return f"<@{value.account}>" if value.id == NEW else stored_reference(value.id)
        case Channel(id):
            return f"<#{id}>"
        case list():
            return ",".join(map(as_text, value))
        case bool():
            return str(int(value))
    return str(value)


def _parameter(declared: inspect.Parameter) -> Parameter:
    kind, option = declared.annotation, Option()
    if get_origin(kind) is Annotated:
        kind, option = get_args(kind)
    if get_origin(kind) in (Union, UnionType):
        kind = next(part for part in get_args(kind) if part is not NoneType)
    if get_origin(kind) is Literal:
        kind, option = str, option._replace(choices=get_args(kind))
    return Parameter(declared.name, kind, option, declared.default is declared.empty)
