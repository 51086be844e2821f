"""A night's one public card, which is the same for everyone and keeps current."""

from bot.cards.card import AfterPress, Button, Card, Line, Menu, Small, Strong, When
from bot.cards.wording import some
from bot.commands.parts import film_card, poster_of
from bot.framework.command import Caller, call, command
from core.club import Club, nights
from core.club.nights import NightStatus

_MOST_SCORE_BUTTONS = 10
_MOST_NAMES = 30


@command("night card")
async def show(club: Club, caller: Caller, night: int) -> Card:
    return await night_card(club, night)


async def night_card(club: Club, night: int) -> Card:
    """As it stands now. It shows who has rated, never what."""
    status = await nights.status(club, night)
    assert status.film
    card = film_card(club, status.film)
    card.thumbnail, card.again = poster_of(club, status.film), call("night card", night=night)
    match status.night.state:
        case "open":
            _show_open(card, club, status)
        case "revealed":
            card.blocks = ["This night is over, and its scores are out."]
            card.buttons = [[Button("See the reveal", call("film", film=status.film))]]
        case "cancelled":
            card.blocks = ["This night was cancelled."]
    return card


def _show_open(card: Card, club: Club, status: NightStatus) -> None:
    night, raters = status.night, [member.name for member in status.raters]
    assert night.deadline
    card.blocks = [
        Strong(f"Movie night: rate it in secret, out of {club.scale:g}"),
        f"Picked by {status.picker}." if status.picker else "",
        f"Sealed so far: {some(raters, _MOST_NAMES)}" if raters else "Nobody has rated yet.",
        Small(Line("The scores are revealed ", When(night.deadline, "relative"), ".")),
    ]
    exact = call("score night", night=night.id).asking("rating", "review", "spoiler")
    card.buttons = [
        _score_buttons(night.id, club.scale),
        [Button("Exact score…", exact, AfterPress.REFRESHED)],
    ]
    hosting = [
        Button("Reveal", call("reveal", night=night.id), AfterPress.REFRESHED),
        Button("Cancel", call("cancel night", night=night.id), AfterPress.REFRESHED),
    ]
    card.menus = [Menu("Manage (host)", hosting)]


def _score_buttons(night: int, scale: float) -> list[Button]:
    """One for each whole score, or for each tenth of a long scale."""
    steps = min(int(scale), _MOST_SCORE_BUTTONS)
    scores = [f"{step * scale / steps:g}" for step in range(1, steps + 1)]
    return [
        Button(
            score,
            call("score night", night=night, rating=f"{score}/{scale:g}"),
            AfterPress.REFRESHED,
        )
        for score in scores
    ]
