"""From a typed line to a call, by the rules of Discord's message box."""

import asyncio
import re
from pathlib import Path

from bot import commands
from bot.cards.card import Call, Channel, Checklist, Upload
from bot.framework.command import Command, Parameter, as_text
from core.domain.errors import Refusal

_ONLY_CHANNEL = Channel(1)
_YES, _NO = ("yes", "y", "true", "on", "1"), ("no", "n", "false", "off", "0")


def split(line: str) -> tuple[Command, str, dict[str, str]]:
    """The command, any text that Discord would drop, and the options.

    `name:value` sets an option. Text before that is the first option, if it can be no other.
    """
    line = line.strip().removeprefix("/")
    for command in commands.typed():
        if head := re.match(r"\s+".join(command.name.split()) + r"(\s+|$)", line, re.IGNORECASE):
            names = [parameter.name for parameter in command.typed]
            if not names:
                return command, "", {}
            bare, *named = re.split(rf"(?:^|\s)({'|'.join(names)}):", line[head.end() :])
            options = dict(zip(named[::2], named[1::2], strict=True))
            unnamed = next((name for name in names if name not in options), None)
            if unnamed and bare and command.takes_bare_text:
                return command, "", {unnamed: bare, **options}
            return command, bare if unnamed else "", options
    word = line.partition(" ")[0]
    if group := [c.usage for c in commands.typed() if c.name.startswith(f"{word} ")]:
        raise Refusal("Try one of these:\n" + "\n".join(group))
    raise Refusal(f"There is no /{word}. See /help.")


def parse(line: str) -> tuple[Command, dict[str, str]]:
    command, dropped, options = split(line)
    if dropped := dropped.strip():
        free = [parameter for parameter in command.typed if parameter.name not in options]
        fitting = (p for p in free if dropped.lower() in map(str.lower, p.option.choices))
        meant = next(fitting, free[0]).name
        raise Refusal(f"Name the option, as Discord needs here: /{command.name} {meant}:{dropped}")
    return command, {n: as_option(command.parameters[n], text) for n, text in options.items()}


def read_call(line: str) -> Call:
    command, options = parse(line)
    files = [options.get(p.name, "") for p in command.typed if p.kind is Upload]
    return Call(command.name, options, upload=next(map(_upload, filter(None, files)), None))


def as_option(parameter: Parameter, text: str) -> str:
    """What Discord would send, had this been chosen with its own controls."""
    if parameter.kind is bool:
        if (word := text.strip().lower()) not in (*_YES, *_NO):
            raise Refusal(f"For {parameter.name}, say yes or no.")
        return as_text(word in _YES)
    if parameter.kind is Channel:
        return as_text(_ONLY_CHANNEL)
    return text.replace("\\n", "\n") if parameter.option.long else text


def ticked_values(checklist: Checklist, line: str) -> str:
    """From numbers such as "1 3". An empty line keeps the ticks, and - clears them."""
    if not line:
        return ",".join(tick.value for tick in checklist.ticks if tick.ticked)
    values = {str(number): tick.value for number, tick in enumerate(checklist.ticks, 1)}
    numbers = [] if line == "-" else line.replace(",", " ").split()
    if not values.keys() >= set(numbers):
        raise Refusal(f"Type numbers from 1 to {len(values)}, or - for none.")
    return ",".join(values[number] for number in dict.fromkeys(numbers))


def _upload(text: str) -> Upload:
    """Terminals quote the path of a file that is dragged onto them."""
    path = Path(text.strip().strip("'\"")).expanduser()
    if not path.is_file():
        raise Refusal(f"There is no file {path}.")
    return Upload(path.name, path.stat().st_size, lambda: asyncio.to_thread(path.read_bytes))
