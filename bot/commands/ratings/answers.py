"""Answers to a list of films: Seen it and Not for me, and taking the second back."""

from typing import Annotated

from bot.cards.card import AfterPress, Button, Call, Card, Entries, Entry
from bot.commands.parts import poster_of, score_row, undo_button
from bot.framework.command import Caller, Option, call, command
from core.club import Club, answers, ratings
from core.domain.records import Film
from core.domain.scores import parse_score

_A_PAGE = 8
Rating = Annotated[str, Option(label="Your score", hint="4, 4.5, 9/10 or ★★★★½")]


@command("seen it", private=True)
async def seen_it(club: Club, caller: Caller, film: Film) -> Card:
    change, film = await answers.mark_seen(club, caller, film)
    scores, exact = personal_scores(club, call("seen score", film=film, instead_of=change))
    return Card(
        str(film),
        ["Marked as seen. A score, if you like, will sharpen my guesses."],
        thumbnail=poster_of(club, film),
        buttons=[scores, [exact, undo_button(change)]],
    )


@command("seen score", private=True)
async def seen_score(
    club: Club, caller: Caller, film: Film, rating: Rating, instead_of: int
) -> Card:
    """Your score"""
    score = parse_score(rating, club.scale)
    rated = await ratings.rate(club, caller, film, score, source="deck", instead_of=[instead_of])
    text = (
        f"Your {score} is sealed until the reveal." if rated.sealed_for else f"You gave it {score}."
    )
    return Card(str(rated.film), [text], buttons=[[undo_button(rated.change)]])


@command("not for me", private=True)
async def not_for_me(club: Club, caller: Caller, film: Film) -> Card:
    change = await answers.turn_down(club, caller, film)
    text = "I will not suggest it to you, nor in /pick while you are in the room."
    return Card(str(film), [text], buttons=[[undo_button(change)]])


@command("turned down", private=True)
async def turned_down(club: Club, caller: Caller) -> Card:
    films = await answers.turned_down(club, caller.member)
    page = caller.page(len(films), _A_PAGE)
    entries = [
        Entry(
            str(film),
            button=Button("Bring back", call("bring back", film=film), AfterPress.REPLACED),
        )
        for film in films[page.rows]
    ]
    return Card(
        "Not for you",
        [Entries(entries, _A_PAGE, page) if films else "You have no film turned down."],
        again=call("turned down"),
    )


@command("bring back", private=True)
async def bring_back(club: Club, caller: Caller, film: Film) -> Card:
    await answers.bring_back(club, caller, film)
    card = await turned_down(club, caller)
    card.blocks.insert(0, f"{film} can be suggested again.")
    return card


def personal_scores(club: Club, scoring: Call) -> tuple[list[Button], Button]:
    """A button for each whole score, and one for any other. Each makes the call with a `rating`."""
    other = Button("Other…", scoring.asking("rating"), AfterPress.REPLACED)
    return score_row(scoring, club.scale, AfterPress.REPLACED), other
