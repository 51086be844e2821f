"""/rate and /unrate."""

import re
from typing import Annotated

from bot.cards.card import AfterPress, Button, Card, Strong, mistake
from bot.cards.wording import Figures
from bot.commands.parts import film_card, score_buttons, undo_button
from bot.framework.command import Caller, Option, Suggestion, call, command
from bot.framework.options import SUGGESTIONS, OwnFilm, film_suggestions, which_film
from core.club import Club, finding, ratings
from core.club.finding import Found
from core.club.ratings import Rated
from core.domain import limits
from core.domain.errors import Refusal
from core.domain.records import Film
from core.domain.scores import Score, parse_score, split_score
from core.domain.titles import title_key

_DOT = " · "  # between a suggestion's film and its score


async def _suggest(club: Club, text: str) -> list[Suggestion]:
    """Suggestions keep the typed score. Enter may accept the first, so it is never a mere guess."""
    whole = await finding.suggest(club, text, SUGGESTIONS - 1)
    if not (parts := split_score(text)):
        return film_suggestions(whole, text)
    title, score = parts
    films = await finding.suggest(club, title, SUGGESTIONS - 2)
    scored = [
        Suggestion(label + _DOT + score, value + _DOT + score)
        for label, value in film_suggestions(films, title)
    ]
    numbered = [film for film in whole if title_key(film.title).startswith(title_key(text))]
    numbered = numbered if title_key(text) != title_key(title) else []
    sure = (
        films
        and not numbered
        and title_key(title) in map(title_key, (films[0].title, str(films[0])))
    )
    as_it_stands = [] if sure else [Suggestion(text, text)]
    return [*as_it_stands, *film_suggestions(numbered[:5], ""), *scored]


@command("rate", "Start here", defer_privately=True)
async def rate(
    club: Club,
    caller: Caller,
    film: Annotated[
        str, Option("The film, and your score if you like: Sinners 4.5", complete=_suggest)
    ],
    rating: Annotated[str | None, Option("Your score: 4, 4.5, 9/10 or ★★★★½")] = None,
    instead_of: int | None = None,
) -> Card:
    """Rate a film."""
    parts, remark = split_score(film), ""
    if parts and _DOT + parts[1] in film:
        film, rating = parts[0], rating or parts[1]
    elif parts and rating is None:
        title, tail = parts
        could_be_title = tail[-1].isdigit() or (tail[-1] == "½" and "★" not in tail)
        off_scale = _complaint(tail, club.scale)
        if could_be_title and await finding.is_title(club, film):
            if not off_scale:
                return _title_or_score(f"Is {tail} part of the title, or your score?", film, parts)
        elif not (off_scale and re.fullmatch(r"\d+", tail)):
            film, rating = parts
        elif int(tail) <= limits.TOP_OF_SCALE:
            if await finding.is_title(club, title):
                return _title_or_score(off_scale, film, (title, None))
            remark = f"{off_scale} So I read it as part of the title."

    score = parse_score(rating, club.scale) if rating else None
    try:
        found = await finding.find(club, film)
    except finding.Unsure as unsure:
        # With its score sent along, the chosen title cannot be split a second time.
        card = which_film(unsure, call("rate", rating=score), "film")
        card.blocks.append(remark)
        return card
    if score is None:
        return _ask_score(club, found, remark)
    rated = await ratings.rate(club, caller, found.film, score, instead_of=instead_of)
    card = _sealed(rated, score) if rated.sealed_for else await _rated(club, caller, rated, score)
    card.buttons.append(
        [
            Button(
                _correction(other),
                call("rate", film=other, rating=score, instead_of=rated.change),
                AfterPress.REPLACED,
                mine=True,
            )
            for other in found.others
        ]
    )
    return card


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


def _complaint(text: str, scale: float) -> str:
    try:
        parse_score(text, scale)
    except Refusal as refusal:
        return str(refusal)
    return ""


def _title_or_score(question: str, whole: str, parts: tuple[str, str | None]) -> Card:
    title, score = parts
    return mistake(
        question,
        Button(f"Rate {whole}", call("ask score", film=whole), AfterPress.REPLACED),
        Button(f"Give {title} a {score}", call("rate", film=title, rating=score), AfterPress.CLOSED)
        if score
        else Button(f"Rate {title}", call("ask score", film=title), AfterPress.REPLACED),
    )


@command("ask score", private=True)
async def ask_score(club: Club, caller: Caller, film: Found) -> Card:
    return _ask_score(club, film, "")


def _ask_score(club: Club, found: Found, remark: str) -> Card:
    card = film_card(club, found.film)
    card.blocks = [Strong(f"What is your score, from 0 to {club.scale:g}?"), remark]
    others = [
        Button(_correction(f), call("ask score", film=f), AfterPress.REPLACED) for f in found.others
    ]
    card.buttons = [*score_buttons(found.film, club.scale, AfterPress.CLOSED), others]
    card.private = True
    return card


def _correction(film: Film) -> str:
    return "A different film" if finding.is_as_typed(film) else f"No, {film}"


def _sealed(rated: Rated, score: Score) -> Card:
    return Card(
        str(rated.film),
        [
            Strong(f"Your {score} is sealed."),
            "Nobody sees it until the reveal. Rate again to change it.",
        ],
        buttons=[[undo_button(rated.change)]],
        private=True,
    )


async def _rated(club: Club, caller: Caller, rated: Rated, score: Score) -> Card:
    figures, card = Figures(club.scale), film_card(club, rated.film)
    converted = f" ({figures.given(score.share)}/{club.scale:g})" * (score.scale != club.scale)
    viewings = (await ratings.of_film(club, rated.film)).values()
    shares = [viewing.given.share for viewing in viewings if viewing.given]
    notes = []
    if rated.replaced:
        notes.append(f"That replaces {rated.replaced}.")
    if rated.forecast:
        notes.append(f"I'd have guessed {figures.rough(rated.forecast.guess)}.")
    if len(shares) > 1:
        notes.append(f"It averages {figures.verdict(shares)}.")
    card.blocks = [
        Strong(f"{caller.member} gave it {score}{converted}"),
        " ".join(notes),
        "Seen it too? Press your score.",
    ]
    scores, exact = score_buttons(rated.film, club.scale)
    card.buttons = [scores, [*exact, undo_button(rated.change)]]
    return card
