"""What the host of a planned night, or a manager, can do to it."""

from typing import Annotated

from bot.cards.card import AfterPress, Button, Call, Card, Line, Menu, Small, Strong, When
from bot.commands.nights import times
from bot.commands.nights.controls import way_back
from bot.commands.nights.night_card import hosting_card
from bot.commands.nights.phrases import HOW_TO_LET_ME_POST, rhythm
from bot.framework.command import Caller, Option, call, command
from core.club import Club
from core.club.planning import choosing, opening, scheduling
from core.club.planning.status import NightStatus, hosted
from core.domain.errors import Refusal
from core.domain.plans import Plan, Way
from core.domain.records import Member
from core.domain.times import Unclear

_WAYS: dict[Way, str] = {"turns": "By turns", "vote": "By a vote", "draw": "By a draw"}


@command("manage", private=True)
async def manage(club: Club, caller: Caller, night: int) -> Card:
    return await _panel(club, caller, night)


@command("move night", private=True)
async def move_night(
    club: Club,
    caller: Caller,
    night: int,
    when: times.Time,
    always: Annotated[bool, Option(label="Move the later nights too")] = False,
) -> Card:
    """Move the night"""
    try:
        await scheduling.move(club, caller, night, times.read(club, when), always)
    except Unclear as unclear:
        return times.which_time(club, unclear, call("move night", night=night, always=always))
    return await _panel(club, caller, night, "Moved.")


@command("name picker", private=True)
async def name_picker(
    club: Club, caller: Caller, night: int, picker: Annotated[Member, Option(label="Their name")]
) -> Card:
    """Who picks for this night?"""
    await choosing.set_picker(club, caller, night, picker)
    return await _panel(club, caller, night, f"It is {picker}'s pick.")


@command("choose by", private=True)
async def choose_by(club: Club, caller: Caller, night: int, way: Way, always: bool = False) -> Card:
    await choosing.set_way(club, caller, night, way, always)
    which = "From now on, the film" if always else "This night's film"
    return await _panel(club, caller, night, f"{which} is chosen {_WAYS[way].lower()}.")


@command("settle film", private=True)
async def settle_film(club: Club, caller: Caller, night: int) -> Card:
    await choosing.settle_now(club, caller, night)
    return await _panel(club, caller, night, "The film is settled.")


@command("start early", private=True)
async def start_early(club: Club, caller: Caller, night: int) -> Card:
    await opening.start_early(club, caller, night)
    return Card(blocks=["The night is open for blind scores."], buttons=[[way_back(night)]])


@command("post card")
async def post_card(club: Club, caller: Caller, night: int) -> Card:
    """The night, and its series, carry on in this channel."""
    if not (caller.can_post and caller.channel):
        raise Refusal(f"I cannot post in this channel. {HOW_TO_LET_ME_POST}")
    await scheduling.move_to_channel(club, caller, night, caller.channel)
    return await hosting_card(club, caller, night)


async def _panel(club: Club, caller: Caller, night: int, done: str = "") -> Card:
    status, plan = await hosted(club, caller, night)
    series = status.series
    moving = call("move night", night=night).asking("when", *(["always"] if series else []))
    ending = [
        _in_place(
            "Skip this night" if series else "Cancel the night", call("cancel night", night=night)
        )
    ]
    if series:
        ending.append(_in_place("End the series", call("end series", series=series.id)))
    return Card(
        "Manage the night",
        [
            Strong(done),
            Line(When(plan.starts_at), f" · {status.film}" if status.film else ""),
            Small(f"It repeats {rhythm(series)}." if series else ""),
        ],
        buttons=[
            [_in_place("Move…", moving), _next_step(status)],
            [
                _in_place("Set the film…", call("pick film", night=night).asking("film")),
                _in_place("Name a picker…", call("name picker", night=night).asking("picker")),
            ],
            [way_back(night), Button("Post it here", call("post card", night=night))],
            [button._replace(danger=True) for button in ending],
        ],
        menus=[Menu("Choose the film afresh…", _ways(status, plan))],
    )


def _next_step(status: NightStatus) -> Button:
    night = status.night.id
    if status.film:
        return _in_place("Start it now", call("start early", night=night))
    label = "Close the vote" if status.is_voting else "Draw a film now"
    return _in_place(label, call("settle film", night=night))


def _ways(status: NightStatus, plan: Plan) -> list[Button]:
    ways = [
        _in_place(label, call("choose by", night=plan.night, way=way))
        for way, label in _WAYS.items()
    ]
    if series := status.series:
        ways += [
            _in_place(
                f"{label}, from now on", call("choose by", night=plan.night, way=way, always=True)
            )
            for way, label in _WAYS.items()
            if way != series.choosing
        ]
    return ways


def _in_place(label: str, made: Call) -> Button:
    return Button(label, made, AfterPress.REPLACED)
