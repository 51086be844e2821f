"""/night: rating blind."""

from typing import Annotated

from bot.cards.card import Button, Card, Moment, Strong
from bot.cards.wording import count, some
from bot.commands.parts import confirmation, done, film_card, score_buttons
from bot.framework.command import Caller, Option, call, command
from bot.framework.options import AnyFilm
from core.club import Club, nights
from core.domain.records import Member


@command("night", "Movie night")
async def night_(
    club: Club,
    caller: Caller,
    film: AnyFilm,
    picker: Annotated[Member | None, Option("Who chose the film")] = None,
    days: Annotated[
        float, Option("Days until it reveals itself. One, if left out", between=(0.01, 30))
    ] = 1,
) -> Card:
    """Have everyone rate a film in secret, then reveal the scores together."""
    night = await nights.start(club, caller, film.film, picker, days, caller.channel)
    return await night_card(club, night.id)


async def night_card(club: Club, night_id: int) -> Card:
    """As it stands now. It shows who has rated, never what."""
    status = await nights.status(club, night_id)
    night, film, picker = status.night, status.film, status.picker
    assert film
    card = film_card(club, film)
    if night.state != "open" or night.deadline is None:
        card.blocks = [nights.OVER]
        card.buttons = [[Button("See its scores", call("film", film=film))]]
        return card
    raters = [member.name for member in status.raters]
    card.blocks = [
        Strong(f"Movie night: rate it in secret, out of {club.scale:g}"),
        f"Picked by {picker}." if picker else "",
        f"Sealed so far: {some(raters, 30)}" if raters else "Nobody has rated yet.",
        Moment("The scores and my guesses are revealed", night.deadline),
    ]
    scores, exact = score_buttons(film, club.scale)
    hosting = [
        Button("Reveal", call("reveal", night=night.id)),
        Button("Cancel", call("cancel night", night=night.id)),
    ]
    card.buttons, card.hosts_night = [scores, [*exact, *hosting]], night.id
    return card


@command("cancel night", private=True)
async def cancel(club: Club, caller: Caller, night: int, confirmed: bool = False) -> Card:
    sealed = await nights.sealed_count(club, caller, night)
    if sealed and not confirmed:
        return Card(
            "Cancel the night?",
            [f"That discards {count(sealed, 'sealed score')}, unseen. It can be undone."],
            buttons=[
                confirmation(
                    "Discard and cancel", call("cancel night", night=night, confirmed=True)
                )
            ],
        )
    return done(await nights.cancel(club, caller, night), "The night is cancelled.")
