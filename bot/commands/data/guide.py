"""/help."""

from typing import get_args

from bot.cards.card import Card, Listing, Strong
from bot.framework.command import COMMANDS, Caller, Section, command
from core.club import Club
from core.domain.facts import CREDIT

_FIRST_STEPS = {
    "rate": "/rate Sinners 5",
    "predict": "/predict 28 Years Later",
    "recommend": "/recommend",
}


@command("help", "Your data", private=True)
async def help_(club: Club, caller: Caller) -> Card:
    """List the commands."""
    card = Card(
        "Matinee", ["Rate the films you see, and I'll predict the ones you haven't."], CREDIT
    )
    for section in get_args(Section):
        commands = [c for c in COMMANDS.values() if c.section == section and c.name != "help"]
        if section == "Start here":
            rows = [(example, COMMANDS[name].summary) for name, example in _FIRST_STEPS.items()]
            card.blocks.append(Listing(rows))
        elif section == "Managers":
            names = " · ".join(c.name.removeprefix("admin ") for c in commands)
            card.blocks += [Strong(section), f"/admin {names}"] * caller.manager
        else:
            card.blocks += [Strong(section), "\n".join(f"/{c.name}: {c.summary}" for c in commands)]
    return card
