"""Ending a series, and resuming one that has paused itself."""

from bot.cards.card import Card
from bot.commands.nights.phrases import rhythm
from bot.commands.parts import confirmation
from bot.framework.command import Caller, call, command
from core.club import Club
from core.club.planning import series as repeating


@command("end series", private=True)
async def end_series(club: Club, caller: Caller, series: int, confirmed: bool = False) -> Card:
    found = await repeating.managed(club, caller, series)
    stays = "" if found.paused else " The night that is planned stays, unless you cancel it."
    if not confirmed:
        return Card(
            "End the series?",
            [f"I will stop planning a night {rhythm(found)}.{stays}"],
            buttons=[confirmation("End it", call("end series", series=series, confirmed=True))],
        )
    await repeating.end(club, caller, series)
    return Card(blocks=[f"The series has ended.{stays}"])


@command("resume series", private=True)
async def resume_series(club: Club, caller: Caller, series: int) -> Card:
    """It carries on in the channel where this was pressed, as its own may be what stopped it."""
    await repeating.resume(club, caller, series, caller.channel if caller.can_post else None)
    return Card(blocks=["The series is running again."])
