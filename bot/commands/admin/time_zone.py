"""/admin timezone."""

from datetime import datetime
from typing import Annotated
from zoneinfo import ZoneInfo

from bot.cards.card import Button, Card
from bot.commands.parts import done
from bot.framework.command import Caller, Option, Suggestion, call, command
from bot.framework.options import SUGGESTIONS, ask
from core.club import Club, settings
from core.domain.errors import Refusal
from core.domain.zones import zone_named, zones_like

_OFFERED = 4


async def _suggest(club: Club, text: str) -> list[Suggestion]:
    return [Suggestion(zone.replace("_", " "), zone) for zone in zones_like(text, SUGGESTIONS)]


@command("admin timezone", "Managers", manager=True, private=True)
async def time_zone(
    club: Club,
    caller: Caller,
    zone: Annotated[
        str, Option("A large city in your zone: New York", complete=_suggest, label="Nearest city")
    ],
) -> Card:
    """Set the club's time zone."""
    named = zone_named(zone)
    if named is None:
        doubt = Refusal(f"I know no time zone called “{zone}”. Try the nearest capital.")
        answers = [(like.replace("_", " "), like) for like in zones_like(zone, _OFFERED)]
        return ask(doubt, call("admin timezone"), "zone", answers)
    change, now = await settings.set_time_zone(club, caller, named), club.now()
    there = datetime.fromtimestamp(now, ZoneInfo(named))
    return done(change, f"Dates now follow {named}, where it is {there:%H:%M on %A}.")


def offer_time_zone(club: Club, caller: Caller) -> list[Button]:
    """For a manager who is about to meet a date, until a zone is set."""
    if club.settings.time_zone or not caller.manager:
        return []
    return [Button("Set our time zone", call("admin timezone").asking("zone"))]
