"""/admin timezone."""

from datetime import datetime
from typing import Annotated
from zoneinfo import ZoneInfo

from bot.cards.card import AfterPress, Button, Call, Card, Small
from bot.commands.parts import done
from bot.framework.command import Caller, Option, Suggestion, call, command
from bot.framework.options import SUGGESTIONS, ask
from core.club import Club, settings
from core.club.planning.status import under_way
from core.domain.errors import Refusal
from core.domain.zones import zone_named, zones_like

SET_TIME_ZONE = Button("Set our time zone", call("admin timezone").asking("zone"))

_OFFERED = 4


async def _suggest(club: Club, text: str) -> list[Suggestion]:
    return [Suggestion(_spaced(zone), zone) for zone in zones_like(text, SUGGESTIONS)]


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
        return which_zone(zone, call("admin timezone"))
    change, now = await settings.set_time_zone(club, caller, named), club.now()
    there = datetime.fromtimestamp(now, ZoneInfo(named))
    card = done(change, f"Dates now follow {_spaced(named)}, where it is {there:%H:%M on %A}.")
    if any(status.night.state == "planned" for status in await under_way(club)):
        card.blocks.append(Small("Nights that are planned already have not moved: see /nights."))
    return card


def which_zone(typed: str, asked: Call) -> Card:
    answers = [(_spaced(like), like) for like in zones_like(typed, _OFFERED)]
    doubt = Refusal(f"I know no time zone called “{typed}”. Try the nearest capital.")
    card = ask(doubt, asked, "zone", answers)
    card.buttons.append([Button("Another city…", asked.asking("zone"), AfterPress.CLOSED)])
    return card


def offer_time_zone(club: Club, caller: Caller) -> list[Button]:
    """For a manager who is about to meet a date, until a zone is set."""
    return [SET_TIME_ZONE] if caller.manager and not club.settings.time_zone else []


def _spaced(zone: str) -> str:
    return zone.replace("_", " ")
