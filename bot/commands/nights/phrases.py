"""Wording that several cards of a night share."""

from collections.abc import Sequence

from bot.cards.card import Line, Mention
from bot.cards.wording import some
from bot.framework.command import Caller
from core.club import Club
from core.club.planning import events
from core.club.planning.status import NightStatus
from core.domain.plans import LAST_WEEK, Series
from core.domain.records import Member

HOW_TO_LET_ME_POST = "A manager can give me View Channel, Send Messages and Attach Files here."
HOW_TO_ALLOW_EVENTS = (
    "To have nights among this server's events, give my role Create Events,"
    " under Server Settings, Roles."
)

_MOST_NAMES = 30
_WEEKS = {1: "first", 2: "second", 3: "third", 4: "fourth", LAST_WEEK: "last"}


def names(members: Sequence[Member]) -> str:
    return some([member.name for member in members], _MOST_NAMES)


def mentions(members: Sequence[Member]) -> Line:
    parts = [part for member in members for part in (" ", Mention(member.account, member.name))]
    return Line(*parts[1:])


def rhythm(series: Series) -> str:
    weekday = f"{series.first:%A}"
    match series.repeat:
        case "weekly":
            return f"every {weekday}"
        case "fortnightly":
            return f"every other {weekday}"
    return f"on the {_WEEKS[series.week_of_month]} {weekday} of each month"


def how_chosen(status: NightStatus) -> str:
    suggested = f" {status.picker} suggested it." if status.picker else ""
    match status.plan and status.plan.decided:
        case "vote":
            return f"It won the vote.{suggested}"
        case "draw":
            return f"Drawn from the watchlist.{suggested}"
        case "guess":
            return f"Nobody chose, so this is my best guess for you.{suggested}"
    return f"Picked by {status.picker}." if status.picker else ""


async def is_to_hear_of_events(club: Club, caller: Caller) -> bool:
    """The first manager who meets a planned night while the bot may not list it."""
    could_help = caller.manager and not caller.can_create_events
    return could_help and await events.is_time_to_ask_for_permission(club)
