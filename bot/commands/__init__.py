"""One small async function a command: (club, caller, options) → Card.

The folders are the sections of /help. Importing a module registers its commands, so a new module
needs listing nowhere.
"""

import pkgutil
from importlib import import_module

from bot.framework.command import COMMANDS, Command
from core.domain.errors import Refusal

for _module in pkgutil.walk_packages(__path__, f"{__name__}."):
    import_module(_module.name)


def named(name: str) -> Command:
    if name not in COMMANDS:
        raise Refusal(f"There is no /{name}. See /help.")
    return COMMANDS[name]


def typed() -> list[Command]:
    """Those that can be typed, and not only reached by a button."""
    return [command for command in COMMANDS.values() if command.section]
