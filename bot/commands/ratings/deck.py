"""/deck: one film after another, until the bot knows a newcomer's taste."""

from typing import Annotated

from bot.cards.card import AfterPress, Button, Card, Small, Strong
from bot.commands.parts import film_card
from bot.commands.ratings.answers import Rating, personal_scores
from bot.commands.ratings.recommend import recommend
from bot.framework.command import Caller, Option, call, command
from core.club import Club, answers, members, ratings, recommending, undoing
from core.domain.errors import Refusal
from core.domain.records import Film
from core.domain.scores import parse_score

CARDS = 20
Number = Annotated[int, Option(between=(1, CARDS))]


@command("deck", "Start here", private=True)
async def deck(club: Club, caller: Caller) -> Card:
    """Teach me your taste: score films that you have probably seen, one press each."""
    film = await recommending.next_card(club, caller.member)
    if film is None:
        raise Refusal("I know no more films to ask you about. /rate takes any that you name.")
    return _card(club, film, 1)


@command("deck score", private=True)
async def score(club: Club, caller: Caller, film: Film, number: Number, rating: Rating) -> Card:
    """Your score"""
    rated = await ratings.rate(club, caller, film, parse_score(rating, club.scale), source="deck")
    return await _after(club, caller, number, rated.change)


@command("deck unscored", private=True)
async def unscored(club: Club, caller: Caller, film: Film, number: Number) -> Card:
    change, _ = await answers.mark_seen(club, caller, film)
    return await _after(club, caller, number, change)


@command("deck not seen", private=True)
async def not_seen(club: Club, caller: Caller, film: Film, number: Number) -> Card:
    return await _after(club, caller, number, await answers.mark_not_seen(club, caller, film))


@command("deck back", private=True)
async def back(club: Club, caller: Caller, change: int, number: Number) -> Card:
    await undoing.undo(club, caller, change)
    film = await recommending.next_card(club, caller.member)
    return _card(club, film, number) if film else await finish(club, caller)


@command("deck finish", private=True)
async def finish(club: Club, caller: Caller) -> Card:
    card = await recommend(club, caller)
    card.footer = "/recommend shows these again, and /deck deals more cards."
    return card


async def _after(club: Club, caller: Caller, number: int, change: int) -> Card:
    # A first answer has only now made them a member.
    caller = caller._replace(member=await members.recognise(club, caller.account, caller.name))
    film = await recommending.next_card(club, caller.member) if number < CARDS else None
    if film is None:
        return await finish(club, caller)
    undo = Button("Back", call("deck back", change=change, number=number), AfterPress.REPLACED)
    return _card(club, film, number + 1, undo)


def _card(club: Club, film: Film, number: int, *undo: Button) -> Card:
    def answer(label: str, name: str, primary: bool = False) -> Button:
        return Button(
            label, call(name, film=film, number=number), AfterPress.REPLACED, primary=primary
        )

    scores, exact = personal_scores(club, call("deck score", film=film, number=number))
    card = film_card(club, film)
    card.blocks = [
        Strong(f"Your score, out of {club.scale:g}?"),
        Small(f"Card {number} of {CARDS}"),
    ]
    card.buttons = [
        scores,
        [
            answer("Not seen", "deck not seen", primary=True),
            answer("Seen, no score", "deck unscored"),
        ],
        [exact, *undo, Button("Finish", call("deck finish"), AfterPress.REPLACED)],
    ]
    return card
