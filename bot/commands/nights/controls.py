"""Buttons that a night's card and its notices share."""

from collections.abc import Sequence

from bot.cards.card import AfterPress, Button, Link
from bot.framework.command import call
from core.club import Club
from core.club.planning.status import NightStatus

_MOST_SCORE_BUTTONS = 10


def score_rows(
    club: Club, status: NightStatus, then: AfterPress = AfterPress.STAYS
) -> list[Sequence[Button | Link]]:
    """A button for each whole score, or for each tenth of a long scale, and then the rest."""
    night, scale = status.night.id, club.scale
    steps = min(int(scale), _MOST_SCORE_BUTTONS)
    scores = [f"{step * scale / steps:g}" for step in range(1, steps + 1)]
    pad = [
        Button(score, call("score night", night=night, rating=f"{score}/{scale:g}"), then)
        for score in scores
    ]
    exact = call("score night", night=night).asking("rating", "review", "spoiler")
    others = [Button("Exact score…", exact, then)]
    if status.yet_to_rate():
        others.append(Button("I wasn't there", call("drop out", night=night), then))
    return [pad, others]


def towards_the_film(status: NightStatus) -> list[Button]:
    """The way to have a say in the film, while there is one."""
    night = status.night.id
    if status.is_voting:
        return [Button("Vote", call("ballot", night=night), primary=True)]
    if status.needs_a_film and status.chooser:
        return [Button("Pick the film", call("shortlist", night=night), primary=True)]
    return []


def way_back(night: int, then: AfterPress = AfterPress.STAYS) -> Button:
    return Button("Show the night", call("show night", night=night), then)


def mute_button(muted: bool = False) -> Button:
    label = "Ping me again" if muted else "Mute my pings"
    return Button(label, call("mute", muted=not muted))
