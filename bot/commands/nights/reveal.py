"""A night's verdict: at its reveal, and whenever it is looked up again."""

from collections.abc import Iterator

from bot import charts
from bot.cards.card import (
    AfterPress,
    Block,
    Button,
    Card,
    Picture,
    Quote,
    Small,
    Strong,
)
from bot.cards.layout import shorten
from bot.cards.wording import Figures, day, dotted, some
from bot.commands.parts import face_of, film_card, poster_of
from bot.commands.scopes import scope_menu
from bot.commands.standing import Rank, film_rank, night_rank
from bot.framework.command import Caller, call, command
from core.club import Club, history, nights
from core.club.history import NightScore, Verdict
from core.domain.records import Scope

_NAMED = 60
_REVIEWS, _REVIEW_LENGTH = 8, 300  # /film has them whole


@command("reveal")
async def reveal(club: Club, caller: Caller, night: int) -> Card:
    await nights.reveal(club, caller, night)
    return await reveal_card(club, night)


@command("verdict")
async def verdict_(club: Club, caller: Caller, night: int, counting: Scope = "nights") -> Card:
    return await reveal_card(club, night, counting)


async def reveal_card(club: Club, night: int, counting: Scope = "nights") -> Card:
    verdict, snapshot = await history.verdict(club, night), await club.snapshot()
    film, when = verdict.film, verdict.night.watched_on
    card = film_card(club, film)
    card.subtitle = dotted(
        f"Night of {day(when)}" if when else "An undated night",
        verdict.picker and f"picked by {verdict.picker}",
    )
    card.again = call("verdict", night=night, counting=counting)
    late = call("late score", night=night).asking("rating", "review", "spoiler")
    card.buttons = [
        [
            Button("Add my score", late, AfterPress.REFRESHED),
            Button("All its scores", call("film", film=film)),
            Button("Correct…", call("amend night", night=night)),
        ]
    ]
    if not verdict.scores:
        card.blocks = ["Nobody has given it a score yet."]
        return card
    rank = (
        night_rank(snapshot, night) if counting == "nights" else film_rank(snapshot, film, counting)
    )
    card.thumbnail = None  # the picture has the poster
    card.blocks = [Picture(_picture(club, verdict, rank)), *_in_words(club, verdict, rank)]
    card.menus = [scope_menu(snapshot, counting, card.again, "Rank it among…")]
    return card


def _picture(club: Club, verdict: Verdict, rank: Rank | None) -> charts.Reveal:
    figures = Figures(club.scale)

    def guessed(share: float | None) -> charts.Score | None:
        return None if share is None else charts.Score(share, figures.rough(share))

    votes = [
        charts.Vote(
            face_of(club, score.member),
            charts.Score(score.share, figures.given(score.share)),
            guessed(score.guess),
        )
        for score in verdict.scores
    ]
    return charts.Reveal(
        poster_of(club, verdict.film),
        charts.Score(verdict.average, figures.fine(verdict.average)),
        club.scale,
        votes,
        guessed(_expected(verdict)),
        face_of(club, verdict.picker) if verdict.picker else None,
        rank.short if rank else "",
    )


def _in_words(club: Club, verdict: Verdict, rank: Rank | None) -> Iterator[Block]:
    figures, scores, expected = Figures(club.scale), verdict.scores, _expected(verdict)
    hottest = _hottest(verdict)
    remarks = [
        expected is not None and f"I had guessed {figures.rough(expected)}.",
        rank and f"{rank}.",
        hottest and f"Hottest take: {hottest.member}, with {figures.given(hottest.share)}.",
    ]
    yield Strong(f"The verdict: {figures.verdict([score.share for score in scores])}")
    yield " ".join(remark for remark in remarks if remark)
    yield Small(some([f"{_name(score)} {figures.given(score.share)}" for score in scores], _NAMED))
    reviewed = [score for score in scores if score.viewing.review]
    for member, viewing, share, _ in reviewed[:_REVIEWS]:
        by = f"{member} {figures.starred(share)}"
        yield Quote(shorten(viewing.review, _REVIEW_LENGTH), by, bool(viewing.spoiler))


def _hottest(verdict: Verdict) -> NightScore | None:
    """The score furthest from the verdict, unless someone else gave it too, or it is a guest's."""
    furthest = max(verdict.scores, key=lambda score: abs(score.share - verdict.average))
    is_alone = sum(score.share == furthest.share for score in verdict.scores) == 1
    return furthest if len(verdict.scores) > 2 and is_alone and not furthest.member.guest else None


def _name(score: NightScore) -> str:
    if score.member.guest:
        return f"{score.member} (guest)"
    return f"{score.member} (via the host)" if score.viewing.source == "host" else score.member.name


def _expected(verdict: Verdict) -> float | None:
    guesses = [score.guess for score in verdict.scores if score.guess is not None]
    return sum(guesses) / len(guesses) if guesses else None
