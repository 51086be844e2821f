"""/film, and the reviews that it shows."""

from collections.abc import Iterator

from bot.cards.card import (
    AfterPress,
    Button,
    Card,
    Entries,
    Entry,
    Menu,
    Quote,
    Small,
    Strong,
    Text,
)
from bot.cards.layout import shorten
from bot.cards.wording import Figures, count, day, dotted, origin, some, stars
from bot.commands.parts import done, film_card, synopsis, wrong_film_menu
from bot.commands.scopes import scope_menu
from bot.commands.standing import film_rank
from bot.framework.command import Caller, call, command
from bot.framework.options import SUGGESTIONS, AnyFilm
from core.club import Club, history, nights, opinions, ratings
from core.club.history import PastNight
from core.club.opinions import Opinion
from core.domain.records import Scope, Viewing

_A_PAGE = 10
_NIGHTS, _EARLIER, _REVIEW_LENGTH = 3, 4, 280


@command("film", "Look around")
async def film_(club: Club, caller: Caller, film: AnyFilm, counting: Scope = "here") -> Card:
    """Everyone's scores and reviews for a film, with its average and rank."""
    found, shown, figures = film, film.film, Figures(club.scale)
    snapshot, theirs = await club.snapshot(), await opinions.of_film(club, shown)
    past = await history.past_nights(club, shown)
    card = film_card(club, shown)
    card.again = call("film", film=shown, counting=counting)
    if shares := [opinion.share for opinion in theirs if opinion.share is not None]:
        rank = film_rank(snapshot, shown, counting)
        card.blocks = [
            Strong(f"{stars(sum(shares) / len(shares))} {figures.verdict(shares)}"),
            f"{rank}." if rank else "It has no rank, as none of these scores was given here.",
        ]
    else:
        card.blocks = ["Nobody here has rated it yet."]
    card.blocks += [Small(_night_line(figures, night)) for night in past[:_NIGHTS]]
    if await nights.open_night(club, shown):
        card.blocks.append("Its night is under way, and those scores are sealed.")
    card.blocks.append(Entries([_entry(figures, opinion) for opinion in theirs], _A_PAGE))
    card.blocks += synopsis(club, shown)
    card.buttons = [
        [
            Button("Rate it", call("ask score", film=shown)),
            Button("Predict", call("predict", film=shown)),
        ],
    ]
    card.menus = [
        wrong_film_menu(found, call("film")),
        Menu("Open a night or a review", _details(past, theirs)),
    ]
    if shares:
        card.menus.append(scope_menu(snapshot, counting, card.again, "Rank it among…"))
    return card


@command("read review", private=True)
async def read_review(club: Club, caller: Caller, viewing: int) -> Card:
    member, film, found = await opinions.review(club, viewing)
    score = Figures(club.scale).starred(found.given.share) if found.given else ""
    card = Card(
        f"{member} on {film}",
        [Quote(found.review, spoiler=bool(found.spoiler))],
        subtitle=dotted(score, found.watched_on and day(found.watched_on)),
    )
    if caller.manager or caller.member.id == member.id:
        remove = call("remove review", viewing=viewing)
        card.buttons = [[Button("Remove the review", remove, AfterPress.REPLACED, danger=True)]]
    return card


@command("remove review", private=True)
async def remove_review(club: Club, caller: Caller, viewing: int) -> Card:
    change = await ratings.remove_review(club, caller, viewing)
    return done(change, "The review is removed. The score stays.")


def _night_line(figures: Figures, past: PastNight) -> str:
    return dotted(
        _night_name(past),
        past.picker and f"picked by {past.picker}",
        past.average is not None and f"verdict {figures.fine(past.average)}",
    )


def _night_name(past: PastNight) -> str:
    return f"Night of {day(past.night.watched_on)}" if past.night.watched_on else "An undated night"


def _entry(figures: Figures, opinion: Opinion) -> Entry:
    score = "seen" if opinion.share is None else figures.starred(opinion.share)
    name = f"{opinion.member} (guest)" if opinion.member.guest else opinion.member.name
    return Entry(dotted(f"{name} {score}", origin(opinion.latest)), list(_lines(figures, opinion)))


def _lines(figures: Figures, opinion: Opinion) -> Iterator[Text]:
    if earlier := [_earlier(figures, viewing) for viewing in opinion.earlier]:
        yield Small(f"Before: {some(earlier, _EARLIER)}")
    if reviews := opinion.reviews:
        yield Quote(shorten(reviews[0].review, _REVIEW_LENGTH), spoiler=bool(reviews[0].spoiler))
    if len(reviews) > 1:
        yield Small(f"And {count(len(reviews) - 1, 'earlier review')}.")


def _earlier(figures: Figures, viewing: Viewing) -> str:
    score = figures.given(viewing.given.share) if viewing.given else "seen"
    return f"{score} on {day(viewing.watched_on)}" if viewing.watched_on else score


def _details(past: list[PastNight], theirs: list[Opinion]) -> list[Button]:
    choices = [Button(_night_name(night), call("verdict", night=night.night.id)) for night in past]
    for opinion in theirs:
        for viewing in opinion.reviews:
            label = dotted(
                f"{opinion.member}'s review", viewing.watched_on and day(viewing.watched_on)
            )
            choices.append(Button(label, call("read review", viewing=viewing.id)))
    return choices[:SUGGESTIONS]
