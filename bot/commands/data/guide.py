"""/help."""

from typing import get_args

from bot.cards.card import AfterPress, Block, Button, Card, Listing, Menu, Small, Strong
from bot.framework.command import COMMANDS, Caller, Command, Section, call, command
from core.club import Club
from core.domain.facts import CREDIT

_FIRST_STEPS = {
    "rate": "/rate Sinners 5",
    "predict": "/predict 28 Years Later",
    "recommend": "/recommend",
}
_SECTIONS: tuple[Section, ...] = get_args(Section)


@command("help", "Your data", private=True)
async def help_(club: Club, caller: Caller, section: int | None = None) -> Card:
    """List the commands."""
    sections = [name for name in _SECTIONS if name != "Managers" or caller.manager]
    choices = [
        Button(name, call("help", section=place), AfterPress.REPLACED, selected=place == section)
        for place, name in enumerate(sections)
    ]
    menu = Menu("What does each one do?", choices)
    if section is not None and section < len(sections):
        rows = [(listed.usage, listed.summary) for listed in _commands_in(sections[section])]
        return Card(sections[section], [Listing(rows, per_page=len(rows))], menus=[menu])
    blocks: list[Block] = [
        "Rate the films you see, and I'll predict the ones you haven't.",
        Listing([(example, COMMANDS[name].summary) for name, example in _FIRST_STEPS.items()]),
    ]
    for name in sections:
        words = dict.fromkeys(listed.name.split()[0] for listed in _commands_in(name))
        others = " · ".join(f"/{word}" for word in words if word not in _FIRST_STEPS)
        if others:
            blocks += [Strong("Also" if name == "Start here" else name), Small(others)]
    return Card("Matinee", blocks, CREDIT, menus=[menu])


def _commands_in(section: Section) -> list[Command]:
    listed = (each for each in COMMANDS.values() if each.section == section)
    return sorted((each for each in listed if each.name != "help"), key=lambda each: each.name)
