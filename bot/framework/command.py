"""Declaring a command. Its annotated signature is the only list of its options."""

import inspect
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, TypeVar, Union, get_args, get_origin

from bot.cards.card import Call, Card
from core.club.club import Club
from core.club.finding import reference, stored_reference
from core.domain.records import NEW, Film, Member

Section = Literal["Start here", "Look around", "Movie night", "Your data", "Managers"]
Handler = Callable[..., Awaitable[Card]]
H = TypeVar("H", bound=Handler)


class Suggestion(NamedTuple):
    label: str
    value: str


class Option(NamedTuple):
    """Goes in a parameter's `Annotated`. A parameter without one can only be set by a button."""

    description: str
    choices: Sequence[str] = ()
    between: tuple[float, float] | None = None
    own: bool = False  # suggest only films that the server has
    complete: Callable[[Club, str], Awaitable[list[Suggestion]]] | None = None


class Parameter(NamedTuple):
    name: str
    kind: Any
    option: Option
    required: bool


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


@dataclass(frozen=True)
class Command:
    name: str
    run: Handler
    parameters: dict[str, Parameter]
    section: Section | None  # None if only buttons lead to it
    manager: bool
    private: bool
    defer_privately: bool  # what was typed may be a secret, so it must not be seen to be waited for

    @property
    def summary(self) -> str:
        return inspect.cleandoc(self.run.__doc__ or "").partition("\n")[0]

    @property
    def typed(self) -> list[Parameter]:
        return [parameter for parameter in self.parameters.values() if parameter.option.description]

    @property
    def usage(self) -> str:
        return " ".join(
            [f"/{self.name}", *(p.name if p.required else f"[{p.name}]" for p in self.typed)]
        )


COMMANDS: dict[str, Command] = {}


def command(
    name: str,
    section: Section | None = None,
    *,
    manager: bool = False,
    private: bool = False,
    defer_privately: bool = False,
) -> Callable[[H], H]:
    """Register `async def run(club, caller, …) -> Card`. Its docstring's first line is its help."""

    def register(run: H) -> H:
        options = list(inspect.signature(run).parameters.values())[2:]
        parameters = {option.name: _parameter(option) for option in options}
        COMMANDS[name] = Command(name, run, parameters, section, manager, private, defer_privately)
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
        case list():
            return ",".join(map(as_text, value))
        case bool():
            return str(int(value))
    return str(value)


def _parameter(declared: inspect.Parameter) -> Parameter:
    kind = declared.annotation
    option = next(iter(getattr(kind, "__metadata__", ())), Option(""))
    kind = kind.__origin__ if option.description else kind
    if get_origin(kind) in (Union, UnionType):
        kind = next(part for part in get_args(kind) if part is not NoneType)
    if get_origin(kind) is Literal:
        kind, option = str, option._replace(choices=get_args(kind))
    return Parameter(declared.name, kind, option, declared.default is declared.empty)
