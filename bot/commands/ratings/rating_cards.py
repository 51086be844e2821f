"""What a member sees once they have rated."""

from typing import NamedTuple

from bot.cards.card import AfterPress, Button, Card, Divider, Menu, Quote, Small, Strong
from bot.cards.wording import Figures, stars
from bot.commands.parts import film_card, undo_button, wrong_film_menu
from bot.framework.command import Caller, as_text, call
from core.club import Club, members, ratings
from core.club.finding import Found
from core.club.ratings import Rated
from core.domain.errors import Refusal
from core.domain.records import Review


class Trail(NamedTuple):
    """How a score came to be on its film, so that "Wrong film?" can move it to another."""

    found: Found
    typed: str  # the title, or "" if it could mean no other film
    rating: str
    changes: list[int]  # the rating, and then each review


async def rating_card(
    club: Club, caller: Caller, rated: Rated, trail: Trail, written: Review, undo: str = "Undo"
) -> Card:
    figures, viewings = Figures(club.scale), await ratings.of_film(club, rated.film)
    # A first rating has only just made a member of them.
    member = await members.recognise(club, caller.account, caller.name)
    own = viewings.get(member.id)
    if own is None or own.given is None:
        raise Refusal(f"Your rating of {rated.film} has just been removed.")

    score = str(own.given)
    if own.scale != club.scale:
        score += f" ({figures.given(own.given.share)}/{club.scale:g})"
    shares = [viewing.given.share for viewing in viewings.values() if viewing.given]
    notes = []
    if rated.replaced:
        notes.append(f"That replaces {rated.replaced}.")
    if rated.guess is not None:
        notes.append(f"I'd have guessed {figures.rough(rated.guess)}.")
    if len(shares) > 1:
        notes.append(f"It averages {figures.verdict(shares)}.")

    card = film_card(club, rated.film)
    card.blocks = [
        Divider(),  # Beside the poster, a phone has room for three words a line.
        Strong(f"{stars(own.given.share)} {member} gave it {score}"),
        Small(" ".join(notes)) if notes else "",
        Quote(own.review, spoiler=own.spoiler) if own.review else "",
    ]
    card.buttons = [
        [
            Button("Rate it too", call("ask score", film=rated.film), primary=True),
            _review_button(rated, trail, "Edit review" if own.review else "Review"),
            undo_button(rated.change)._replace(label=undo),
        ]
    ]
    if rated.missed:  # The club has just watched it, so it is hardly the wrong film.
        late = call("late score", night=rated.missed.id, rating=own.given)
        card.buttons.append([Button("Count it in the night's verdict", late, mine=True)])
    else:
        # Buttons are stored, and must not keep a review that is later removed.
        review = {"review_from": as_text(rated.film)} if written.text else {}
        card.menus = [_moving_menu(trail, review)]
    return card


def sealed_card(
    club: Club, rated: Rated, trail: Trail, written: Review, news: str, undo: str = "Undo"
) -> Card:
    card = film_card(club, rated.film)
    card.blocks = [Strong(news), "Nobody sees it until the reveal. Rate again to change it."]
    reviewing = _review_button(rated, trail, "New review" if written.text else "Review")
    card.buttons = [[reviewing, undo_button(rated.change)._replace(label=undo)]]
    card.menus = [_moving_menu(trail, review_options(written))]
    card.private = True
    return card


def review_options(review: Review) -> dict[str, str]:
    return {"review": review.text, "spoiler": as_text(review.spoiler)} if review.text else {}


def _review_button(rated: Rated, trail: Trail, label: str) -> Button:
    form = call("review", film=rated.film)
    if trail.typed:
        form = call(
            "review", film=rated.film, typed=trail.typed, rating=trail.rating, changes=trail.changes
        )
    return Button(label, form.asking("review", "spoiler"), AfterPress.REPLACED, mine=True)


def _moving_menu(trail: Trail, review: dict[str, str]) -> Menu:
    move = call("rate", rating=trail.rating, instead_of=trail.changes, **review)
    return wrong_film_menu(trail.found, move, or_new=True)
