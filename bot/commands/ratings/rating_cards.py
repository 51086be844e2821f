"""What a member sees once they have rated."""

from bot.cards.card import AfterPress, Button, Card, Divider, Quote, Small, Strong
from bot.cards.wording import Figures, stars
from bot.commands.parts import film_card, undo_button
from bot.framework.command import Caller, call
from core.club import Club, members, ratings
from core.club.ratings import Rated
from core.domain.errors import Refusal


async def rating_card(club: Club, caller: Caller, rated: Rated, undo: str = "Undo") -> Card:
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
    if rated.forecast:
        notes.append(f"I'd have guessed {figures.rough(rated.forecast.guess)}.")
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
            _review_button(rated, "New review" if own.review else "Review"),
            undo_button(rated.change)._replace(label=undo),
        ]
    ]
    return card


def sealed_card(club: Club, rated: Rated, news: str, undo: str = "Undo") -> Card:
    card = film_card(club, rated.film)
    card.blocks = [Strong(news), "Nobody sees it until the reveal. Rate again to change it."]
    card.buttons = [
        [_review_button(rated, "Review"), undo_button(rated.change)._replace(label=undo)]
    ]
    card.private = True
    return card


def _review_button(rated: Rated, label: str) -> Button:
    form = call("review", film=rated.film).asking("review", "spoiler")
    return Button(label, form, AfterPress.REPLACED, mine=True)
