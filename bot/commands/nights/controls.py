"""Buttons that a night's card and its notices share."""

from collections.abc import Sequence

from bot.cards.card import AfterPress, Button, Call, Link
from bot.commands.parts import score_row
from bot.framework.command import call
from core.club import Club
from core.club.planning.status import NightStatus
from core.domain.records import Member


def score_rows(
    club: Club, status: NightStatus, then: AfterPress = AfterPress.STAYS
) -> list[Sequence[Button | Link]]:
    night = status.night.id
    scoring = call("score night", night=night)
    others = [Button("Exact score…", scoring.asking("rating", "review", "spoiler"), then)]
    if status.yet_to_rate():
        others.append(Button("I wasn't there", call("drop out", night=night), then))
    return [score_row(scoring, club.scale, then), others]


def towards_the_film(status: NightStatus) -> list[Button]:
    """The way to have a say in the film, while there is one."""
    night = status.night.id
    if status.is_voting:
        return [Button("Vote", call("ballot", night=night), primary=True)]
    if status.needs_a_film and status.chooser:
        return [Button("Pick the film", call("shortlist", night=night), primary=True)]
    return []


def guest_form(night: int) -> Call:
    return call("score for", night=night, guest=True).asking("name", "rating", "guest")


def score_removals(night: int, members: Sequence[Member], then: AfterPress) -> list[Button]:
    return [
        Button(f"Remove {member}'s score", call("remove score", night=night, member=member), then)
        for member in members
    ]


def way_back(night: int, then: AfterPress = AfterPress.STAYS) -> Button:
    return Button("Show the night", call("show night", night=night), then)


def mute_button(muted: bool = False) -> Button:
    label = "Ping me again" if muted else "Mute my pings"
    return Button(label, call("mute", muted=not muted))
