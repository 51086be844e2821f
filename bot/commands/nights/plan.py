"""/plan: a night ahead, or a series of them."""

from typing import Annotated

from bot.cards.card import AfterPress, Button, Call, Card, mistake
from bot.commands.admin.time_zone import which_zone
from bot.commands.nights import times
from bot.commands.nights.night_card import hosting_card
from bot.commands.nights.phrases import HOW_TO_LET_ME_POST, is_to_hear_of_events
from bot.framework.command import Caller, Option, call, command
from core.club import Club, settings
from core.club.planning import hints, scheduling
from core.domain.errors import Refusal
from core.domain.plans import Repeat, Way
from core.domain.records import Film, Member
from core.domain.times import NeedsZone, Unclear
from core.domain.zones import zone_named


@command("plan", "Movie night")
async def plan(
    club: Club,
    caller: Caller,
    when: times.Time,
    film: Annotated[Film | None, Option("The film, if it is settled")] = None,
    picker: Annotated[Member | None, Option("Who chose it, or is to choose")] = None,
    repeat: Annotated[Repeat | None, Option("Make it a series")] = None,
    choosing: Annotated[Way | None, Option("How the film is chosen")] = None,
    zone: Annotated[str, Option(label="A large city in your time zone", hint="New York")] = "",
) -> Card:
    """Plan a movie night, or a series of them."""
    if not (caller.can_post and caller.channel):
        raise Refusal(
            "I cannot post in this channel, so a night here would get no reminders and no reveal."
            f" {HOW_TO_LET_ME_POST}"
        )
    asked = call("plan", when=when, film=film, picker=picker, repeat=repeat, choosing=choosing)
    if zone and caller.manager and not club.settings.time_zone:
        if (named := zone_named(zone)) is None:
            return which_zone(zone, asked)
        await settings.set_time_zone(club, caller, named)
    try:
        request = scheduling.Request(
            times.read(club, when), caller.channel, film, picker, repeat, choosing
        )
        night = await scheduling.plan(club, caller, request)
    except Unclear as unclear:
        return times.which_time(club, unclear, asked)
    except NeedsZone as needed:
        return _ask_for_zone(caller, needed, asked)
    if await is_to_hear_of_events(club, caller):
        await hints.leave(club, night, "allow events")
    return await hosting_card(club, caller, night)


def _ask_for_zone(caller: Caller, needed: NeedsZone, asked: Call) -> Card:
    if not caller.manager:
        return mistake(f"{needed} A manager can set it with /admin timezone.")
    return mistake(
        f"{needed} Tell me once, and I will plan the night.",
        Button("Set our time zone", asked.asking("zone"), AfterPress.CLOSED, primary=True),
    )
