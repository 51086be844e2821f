"""/night: rating blind."""

from typing import Annotated

from bot.cards.card import Card, Strong
from bot.cards.wording import count
from bot.commands.nights.controls import way_back
from bot.commands.nights.night_card import hosting_card
from bot.commands.nights.phrases import HOW_TO_LET_ME_POST
from bot.commands.parts import confirmation, done, undo_button
from bot.framework.command import Caller, Option, call, command
from bot.framework.options import AnyFilm
from core.club import Club, amending, nights
from core.club.planning import opening
from core.domain.records import Member, Review
from core.domain.scores import parse_score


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
    night = await opening.start(club, caller, film.film, picker, days, caller.channel)
    card = await hosting_card(club, caller, night)
    if not caller.can_post:
        card.blocks += [
            Strong("I cannot post in this channel"),
            f"So the host must reveal the scores, under Manage. {HOW_TO_LET_ME_POST}",
        ]
    return card


@command("score night", private=True)
async def score_night(
    club: Club,
    caller: Caller,
    night: int,
    rating: Annotated[str, Option(label="Your score", hint="4, 4.5, 9/10 or ★★★★½")],
    review: Annotated[str, Option(label="Your review, if you like", long=True)] = "",
    spoiler: Annotated[bool, Option(label="The review has spoilers")] = False,
) -> Card:
    """Rate it in secret"""
    score, written = parse_score(rating, club.scale), Review(review, spoiler)
    try:
        change = await nights.seal(club, caller, night, score, written)
    except nights.AlreadyRevealed:
        change = await amending.add_late_score(club, caller, night, score, written)
        return done(
            change, f"The scores are out already, so your {score} joins them as a late one."
        )
    return Card(
        blocks=[
            Strong(f"Your {score} is sealed."),
            "Nobody sees it until the reveal. Rate again to change it.",
        ],
        buttons=[[undo_button(change), way_back(night)]],
    )


@command("cancel night", private=True)
async def cancel(club: Club, caller: Caller, night: int, confirmed: bool = False) -> Card:
    sealed = await nights.sealed_count(club, caller, night)
    if sealed and not confirmed:
        confirm = call("cancel night", night=night, confirmed=True)
        return Card(
            "Cancel the night?",
            [f"That discards {count(sealed, 'sealed score')}, unseen. It can be undone."],
            buttons=[confirmation("Discard and cancel", confirm, otherwise="Keep the night")],
        )
    return done(await nights.cancel(club, caller, night), "The night is cancelled.")
