"""A night's one public card, which is the same for everyone and keeps current."""

from collections.abc import Sequence

from bot.cards.card import (
    AfterPress,
    Block,
    Button,
    Card,
    Divider,
    Line,
    Link,
    Menu,
    Small,
    Strong,
    When,
)
from bot.cards.wording import count
from bot.commands.admin.time_zone import SET_TIME_ZONE, offer_time_zone
from bot.commands.nights.controls import guest_form, score_removals, score_rows, towards_the_film
from bot.commands.nights.phrases import HOW_TO_ALLOW_EVENTS, how_chosen, names, rhythm
from bot.commands.parts import film_card, synopsis
from bot.framework.command import Caller, call, command
from core.club import Club
from core.club.planning import hints, timetable
from core.club.planning.status import NightStatus, status_of
from core.domain.plans import Plan, Reply

_LEADERS = 3
_REPLIES: dict[Reply, str] = {"in": "In", "maybe": "Maybe", "out": "Out"}


@command("night card")
async def redraw(club: Club, caller: Caller, night: int) -> Card:
    return await night_card(club, night)


@command("show night", private=True)
async def show_night(club: Club, caller: Caller, night: int) -> Card:
    """A copy for one member, as the card itself may be far up the channel."""
    return await night_card(club, night)


async def hosting_card(club: Club, caller: Caller, night: int) -> Card:
    """As a command's reply, which becomes the one that keeps current."""
    if offer_time_zone(club, caller):
        await hints.leave(club, night, "set a time zone")
    card = await night_card(club, night)
    card.hosts_night = night
    return card


async def night_card(club: Club, night: int) -> Card:
    """As it stands now. It shows who has rated, never what."""
    status, hinted = await status_of(club, night), await hints.on_card(club, night)
    card = film_card(club, status.film) if status.film else Card("Movie night")
    card.again = call("night card", night=night)
    match status.night.state:
        case "planned" if status.plan:
            card.blocks = _plan(club, status, status.plan)
            card.buttons = _planning_rows(status)
            if "allow events" in hinted:
                card.blocks.append(Small(HOW_TO_ALLOW_EVENTS))
        case "open":
            card.blocks = _rating(club, status)
            card.buttons = score_rows(club, status, AfterPress.REFRESHED)
            card.menus = [Menu("Manage", _hosting(status))]
        case "revealed":
            card.blocks = ["This night is over, and its scores are out."]
            card.buttons = [[Button("See the reveal", call("verdict", night=night))]]
        case "cancelled":
            card.blocks = [_why_off(status)]
    if "set a time zone" in hinted:
        card.buttons.append([SET_TIME_ZONE])
    return card


def _plan(club: Club, status: NightStatus, plan: Plan) -> list[Block]:
    repeats = f" · {rhythm(status.series)}" if status.series else ""
    replies = [
        f"{label} ({len(members)}): {names(members)}"
        for reply, label in _REPLIES.items()
        if (members := status.who(reply))
    ]
    return [
        Line("Movie night is on " if status.film else "", When(plan.starts_at)),
        Small(Line("Starts ", When(plan.starts_at, "relative"), repeats)),
        *(_film(club, status) if status.film else _choice(club, status, plan)),
        "\n".join(replies) or "Are you coming?",
    ]


def _film(club: Club, status: NightStatus) -> list[Block]:
    """The rule ends the narrow column beside the poster."""
    assert status.film
    return [Divider(), how_chosen(status), *synopsis(club, status.film)]


def _choice(club: Club, status: NightStatus, plan: Plan) -> list[Block]:
    closes_at = timetable.choose_by(plan)
    closes = When(closes_at, "relative")
    if club.now() >= closes_at:
        return [Strong("No film yet"), "I had none to choose from. The host can set one."]
    if status.is_voting:
        leaders = list(status.tally.votes.items())[:_LEADERS]
        voted = f"{count(status.tally.voters, 'member')} voted so far. " if leaders else ""
        return [
            Strong("Vote on the film"),
            "\n".join(f"{film} · {count(votes, 'vote')}" for film, votes in leaders),
            Small(Line(voted, "It closes ", closes, ".")),
        ]
    if plan.choosing == "draw":
        return [
            Strong("The film is drawn from the watchlist"),
            Small(Line("The draw is ", closes, ". Put yours in with /watchlist add.")),
        ]
    return [
        Strong(f"{status.chooser} picks the film" if status.chooser else "Nobody is down to pick"),
        Small(Line("If none is picked, I choose one ", closes, ".")),
    ]


def _planning_rows(status: NightStatus) -> list[Sequence[Button | Link]]:
    night = status.night.id
    replies = [
        Button(
            label,
            call("reply", night=night, reply=reply),
            AfterPress.REFRESHED,
            success=reply == "in",
        )
        for reply, label in _REPLIES.items()
    ]
    return [replies, [*towards_the_film(status), Button("Manage", call("manage", night=night))]]


def _rating(club: Club, status: NightStatus) -> list[Block]:
    assert status.night.deadline
    sealed = f"Sealed so far: {names(status.raters)}" if status.raters else "Nobody has rated yet."
    waiting = status.yet_to_rate()
    when = "once all who came have rated, and at the latest " if status.who("in") else ""
    return [
        Strong(f"Movie night: rate it in secret, out of {club.scale:g}"),
        *_film(club, status),
        f"{sealed}\nStill to rate: {names(waiting)}" if waiting else sealed,
        Small(
            Line(f"The scores are revealed {when}", When(status.night.deadline, "relative"), ".")
        ),
    ]


def _hosting(status: NightStatus) -> list[Button]:
    night = status.night.id
    entered = [member for member in status.raters if member.account is None]
    return [
        Button("Reveal", call("reveal", night=night), AfterPress.REFRESHED),
        Button("Enter a guest's score…", guest_form(night), AfterPress.REFRESHED),
        Button("Cancel the night", call("cancel night", night=night), AfterPress.REFRESHED),
        *score_removals(night, entered, AfterPress.REFRESHED),
    ]


def _why_off(status: NightStatus) -> Line:
    if status.plan is None:
        return Line("This night was cancelled.")
    fate = "passed without being rated" if status.plan.missed else "was cancelled"
    return Line("The night of ", When(status.plan.starts_at, "date"), f" {fate}.")
