"""/rate, the buttons that lead to it, and /unrate."""

from typing import Annotated

from bot.cards.card import AfterPress, Button, Card, Strong, mistake
from bot.commands.parts import film_card, score_buttons, undo_button, wrong_film_menu
from bot.commands.ratings.rating_cards import rating_card, sealed_card
from bot.commands.ratings.suggestions import suggest_with_score
from bot.framework.command import LONGEST_TEXT, Caller, Option, as_text, call, command
from bot.framework.options import OwnFilm, which_film
from core.club import Club, finding, lines, ratings
from core.club.finding import Found, Unsure
from core.domain import rating_lines
from core.domain.rating_lines import Meaning, Reading
from core.domain.records import Film, Review
from core.domain.scores import parse_score

_LINE = Option(
    "The film, then your score and review if you like: Sinners 4.5 loved the music",
    complete=suggest_with_score,
    max_length=LONGEST_TEXT + 300,
)
ReviewText = Annotated[str, Option("What you thought of it", long=True)]
Spoiler = Annotated[bool, Option("Hide the review until it is clicked", label="It has spoilers")]


@command("rate", "Start here", defer_privately=True)
async def rate(
    club: Club,
    caller: Caller,
    film: Annotated[str, _LINE],
    rating: Annotated[str | None, Option("Your score: 4, 4.5, 9/10 or ★★★★½")] = None,
    review: ReviewText = "",
    spoiler: Spoiler = False,
    instead_of: int | None = None,
    review_from: Film | None = None,
) -> Card:
    """Rate a film.

    `instead_of` is a change that put this score on the wrong film, and `review_from` that film.
    """
    if rating:
        meaning = rating_lines.with_score(Reading(film, rating), club.scale)
    else:
        meaning = await lines.read_rating(club, film)
    if meaning.question:
        return _question(meaning, review, spoiler)

    (reading,) = meaning.readings
    score = parse_score(reading.score, club.scale) if reading.score else None
    written = rating_lines.review_of(reading, review, spoiler)
    try:
        found = await finding.find(club, reading.title)
    except Unsure as unsure:
        return which_film(unsure, _answer(reading, written).call, "film")
    if score is None:
        return _ask_score(club, found, written)

    if review_from:
        viewing = (await ratings.of_film(club, review_from)).get(caller.member.id)
        written = Review(viewing.review, viewing.spoiler) if viewing else written
    rated = await ratings.rate(club, caller, found.film, score, written, instead_of=instead_of)
    move = call("rate", rating=score, instead_of=rated.change)
    if rated.sealed_for:
        card = sealed_card(club, rated, f"Your {score} is sealed.")
        move = move.adding(_options(written))
    else:
        card = await rating_card(club, caller, rated)
        if written.text:  # Buttons are stored, and must not keep a review that is later removed.
            move = move.adding({"review_from": as_text(rated.film)})
    card.menus = [wrong_film_menu(found, move, or_new=True)]
    return card


@command("review", defer_privately=True)
async def write_review(
    club: Club, caller: Caller, film: Film, review: ReviewText = "", spoiler: Spoiler = False
) -> Card:
    """Your review"""
    rated = await ratings.review(club, caller, film, Review(review, spoiler and bool(review)))
    if rated.sealed_for:
        return sealed_card(club, rated, "Your review is sealed with your score.", "Undo review")
    card = await rating_card(club, caller, rated, "Undo review")
    card.private = not caller.pressed_publicly
    return card


@command("ask score", private=True)
async def ask_score(
    club: Club, caller: Caller, film: Found, review: ReviewText = "", spoiler: Spoiler = False
) -> Card:
    return _ask_score(club, film, Review(review, spoiler))


@command("unrate", "Your data", defer_privately=True)
async def unrate(club: Club, caller: Caller, film: OwnFilm) -> Card:
    """Take back your rating of a film."""
    change, score, was_sealed = await ratings.unrate(club, caller, film)
    if was_sealed:
        text = "Your sealed score is withdrawn."
    elif score:
        text = f"Removed {caller.member}'s rating of {score}."
    else:
        text = f"It is no longer among the films that {caller.member} has seen."
    return Card(str(film), [text], buttons=[[undo_button(change)]], private=was_sealed)


def _options(review: Review) -> dict[str, str]:
    return {"review": review.text, "spoiler": as_text(review.spoiler)} if review.text else {}


def _question(meaning: Meaning, review: str, spoiler: bool) -> Card:
    answers = [
        _answer(reading, rating_lines.review_of(reading, review, spoiler))
        for reading in meaning.readings
    ]
    return mistake(meaning.question, *answers)


def _answer(reading: Reading, review: Review) -> Button:
    """Settles a reading: neither command cuts the title a second time."""
    title, score, _ = reading
    if score is None:
        asking = call("ask score", film=title, **_options(review))
        return Button(f"Rate “{title}”", asking, AfterPress.REPLACED)
    rating = call("rate", film=title, rating=score, **_options(review))
    return Button(f"Give {score} to “{title}”", rating, AfterPress.CLOSED)


def _ask_score(club: Club, found: Found, review: Review) -> Card:
    def with_review(button: Button) -> Button:
        return button._replace(call=button.call.adding(_options(review)))

    card = film_card(club, found.film)
    card.blocks = [Strong(f"What is your score, from 0 to {club.scale:g}?")]
    card.buttons = score_buttons(found.film, club.scale, AfterPress.CLOSED)
    card.menus = [wrong_film_menu(found, call("ask score"), or_new=True)]
    card.private = True
    return card.with_buttons(with_review)
