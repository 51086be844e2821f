"""/rate, the buttons that lead to it, and /unrate."""

from typing import Annotated

from bot.cards.card import AfterPress, Button, Call, Card, Strong, mistake
from bot.commands.parts import film_card, score_buttons, undo_button, wrong_film_menu
from bot.commands.ratings.rating_cards import Trail, rating_card, review_options, sealed_card
from bot.commands.ratings.suggestions import suggest_with_score
from bot.framework.command import LONGEST_TEXT, Caller, Option, as_text, call, command
from bot.framework.options import OwnFilm, which_film
from core.club import Club, finding, lines, ratings
from core.club.finding import Found, Unsure
from core.domain import rating_lines
from core.domain.errors import Refusal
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
    instead_of: list[int] | None = None,
    review_from: Film | None = None,
) -> Card:
    """Rate a film.

    `instead_of` are the changes that put this score on the wrong film, and `review_from` that film.
    """
    if rating:
        meaning = rating_lines.with_score(Reading(film, rating), club.scale)
    else:
        meaning = await lines.read_rating(club, film)
    if meaning.question:
        return await _question(club, meaning, review, spoiler)

    (reading,) = meaning.readings
    score = parse_score(reading.score, club.scale) if reading.score else None
    written = rating_lines.review_of(reading, review, spoiler)
    try:
        found = await finding.find(club, reading.title)
    except Unsure as unsure:
        return which_film(unsure, _settled(reading, written), "film")
    if score is None:
        return _ask_score(club, found, written)

    if review_from:
        written = await ratings.review_by(club, caller.member, review_from)
    rated = await ratings.rate(
        club, caller, found.film, score, written, instead_of=instead_of or ()
    )
    typed = reading.title if found.others else ""
    trail = Trail(found, typed, as_text(score), [rated.change])
    if rated.sealed_for:
        return sealed_card(club, rated, trail, written, f"Your {score} is sealed.")
    return await rating_card(club, caller, rated, trail, written)


async def _own_review(club: Club, caller: Caller, opening: Call) -> dict[str, str]:
    found = await finding.find(club, opening.options["film"])
    return review_options(await ratings.review_by(club, caller.member, found.film))


@command("review", defer_privately=True, prefill=_own_review)
async def write_review(
    club: Club,
    caller: Caller,
    film: Film,
    review: ReviewText = "",
    spoiler: Spoiler = False,
    typed: str = "",
    rating: str = "",
    changes: list[int] | None = None,
) -> Card:
    """Your review

    The last three options are the rating's `Trail`, if it may be on the wrong film.
    """
    written = Review(review, spoiler and bool(review))
    rated = await ratings.review(club, caller, film, written)
    found = await finding.find_again(club, typed, rated.film) if typed else Found(rated.film)
    trail = Trail(found, typed, rating, [*(changes or ()), rated.change])
    if rated.sealed_for:
        news = "Your review is sealed with your score."
        return sealed_card(club, rated, trail, written, news, "Undo review")
    card = await rating_card(club, caller, rated, trail, written, "Undo review")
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


async def _question(club: Club, meaning: Meaning, review: str, spoiler: bool) -> Card:
    answers = []
    for reading in meaning.readings:
        name = await _name_of(club, reading.title)
        settled = _settled(reading, rating_lines.review_of(reading, review, spoiler))
        if reading.score is None:
            answers.append(Button(f"Rate {name}", settled, AfterPress.REPLACED))
        else:
            answers.append(Button(f"Give {reading.score} to {name}", settled, AfterPress.CLOSED))
    return mistake(meaning.question, *answers)


async def _name_of(club: Club, title: str) -> str:
    """The film that a title will be taken for. If none is known, the title in quotes."""
    try:
        film = (await finding.find(club, title)).film
    except Refusal:
        return f"“{title}”"
    return f"“{film}”" if finding.is_as_typed(film) else str(film)


def _settled(reading: Reading, review: Review) -> Call:
    """Neither command cuts the title a second time."""
    name = "ask score" if reading.score is None else "rate"
    return call(name, film=reading.title, rating=reading.score, **review_options(review))


def _ask_score(club: Club, found: Found, review: Review) -> Card:
    def with_review(button: Button) -> Button:
        return button._replace(call=button.call.adding(review_options(review)))

    card = film_card(club, found.film)
    card.blocks = [Strong(f"What is your score, from 0 to {club.scale:g}?")]
    card.buttons = score_buttons(found.film, club.scale, AfterPress.CLOSED)
    card.menus = [wrong_film_menu(found, call("ask score"), or_new=True)]
    card.private = True
    return card.with_buttons(with_review)
