"""Rating, reviewing and unrating."""

import logging
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from core.club import guessing, undoing
from core.club.club import Club
from core.club.finding import keep
from core.domain import limits
from core.domain.errors import Refusal
from core.domain.occasions import is_diary_entry, is_personal, same_viewings
from core.domain.records import Actor, Film, Forecast, Member, Night, Review, Source, Viewing
from core.domain.scores import Score
from core.store.store import Store

log = logging.getLogger(__name__)

NO_REVIEW = Review()
_CATCHING_UP = 30  # days


class Rated(NamedTuple):
    change: int
    film: Film
    replaced: Score | None = None
    guess: float | None = None  # made before their first rating of it
    sealed_for: Night | None = None
    missed: Night | None = None  # a recent night of this film, for which they have no score


class Unrated(NamedTuple):
    change: int
    score: Score | None  # None if it was sealed, or the film was only marked as seen
    was_sealed: bool = False


async def rate(
    club: Club,
    actor: Actor,
    film: Film,
    score: Score,
    review: Review = NO_REVIEW,
    *,
    source: Source = "discord",
    instead_of: Sequence[int] = (),
) -> Rated:
    """`instead_of` are earlier changes, oldest first, which this score takes the place of."""
    check_review(review)
    forecast = await first_guess(club, actor.member, film) if source == "discord" else None
    async with club.write() as store:
        for change in reversed(instead_of):
            await undoing.revert(club, store, actor, change)
        async with club.recording(store, actor, f"Rating {film}"):
            member = await enrol_rater(store, actor.member)
            film = await keep(club, store, film)
            earlier = await store.viewings.of_film(film.id, member.id)
            day = club.today() if source == "discord" else None
            viewing = Viewing(
                member.id, film.id, *score, day, source, moment_after(club, earlier), None, *review
            )
            if night := (await store.nights.open()).get(film.id):
                await store.sealed.seal([viewing._replace(night=night.id)])
                return Rated(store.change, film, sealed_for=night)
            last = latest_scored(earlier)
            forecast = None if last else forecast
            if last and _is_corrected_by(club, last, viewing):
                await put_in_place_of(store, last, viewing)
            else:
                await absorb_diary_entry(store, await store.viewings.add(viewing, forecast))
            await store.watchlists.drop_watched(film.id)
        missed = _missed(club, await store.nights.of_film(film.id), earlier)
    replaced, guess = last.given if last else None, forecast.guess if forecast else None
    return Rated(store.change, film, replaced, guess, missed=missed)


async def review(club: Club, actor: Actor, film: Film, written: Review) -> Rated:
    """Put a review with the member's latest score for the film, sealed if that is."""
    check_review(written)
    async with club.change(actor, f"Reviewing {film}") as store:
        member, film = await store.members.current(actor.member), await stored(store, film)
        night = (await store.nights.open()).get(film.id)
        if night and await store.sealed.review(night.id, member.id, written):
            return Rated(store.change, film, sealed_for=night)
        if night:
            raise Refusal(f"The night of {film} is open. Rate it first, and the review is sealed.")
        viewings = await store.viewings.of_film(film.id, member.id)
        last = latest_scored(viewings)
        if last is None:
            raise Refusal(f"Rate {film} first, and the review goes with your score.")
        await store.viewings.edit(last.id, review=written.text, spoiler=written.spoiler)
        guess = await store.viewings.guess(last.id)
        missed = _missed(club, await store.nights.of_film(film.id), viewings)
    return Rated(store.change, film, guess=guess, missed=missed)


async def review_by(club: Club, member: Member, film: Film) -> Review:
    """The one with their latest score. A sealed one cannot be read, even by its writer."""
    viewing = (await of_film(club, film)).get(member.id)
    if viewing is None or film.id in await club.read.nights.open():
        return NO_REVIEW
    return Review(viewing.review, bool(viewing.spoiler))


async def unrate(club: Club, actor: Actor, film: Film) -> Unrated:
    """Withdraw a sealed score if there is one, else remove every viewing of the film."""
    async with club.change(actor, f"Unrating {film}") as store:
        member, film = await store.members.current(actor.member), await stored(store, film)
        night = (await store.nights.open()).get(film.id)
        if night and await store.sealed.withdraw(night.id, member.id):
            await store.viewings.note_unrated(member.id, film.id, int(club.now()))
            return Unrated(store.change, None, was_sealed=True)
        viewings = await store.viewings.of_film(film.id, member.id)
        if not viewings:
            raise Refusal(f"You have not rated {film}.")
        await store.viewings.unrate(member.id, film.id, int(club.now()))
    last = latest_scored(viewings)
    return Unrated(store.change, last.given if last else None)


async def remove_review(club: Club, actor: Actor, viewing: int) -> int:
    """One's own, or as a manager anyone's. The score stays."""
    async with club.write() as store:
        found, member = await store.viewings.get(viewing), await store.members.current(actor.member)
        if not (found and found.review):
            raise Refusal("That review is gone already.")
        own = found.member == member.id
        if not (own or actor.manager):
            raise Refusal("Only its writer or a manager can remove a review.")
        label = f"Removing a review of {await store.films.get(found.film)}"
        async with club.recording(store, actor, label, managerial=not own):
            await store.viewings.edit(viewing, review="", spoiler=False)
    return store.change


async def of_film(club: Club, film: Film) -> dict[int, Viewing]:
    """Each member's latest scored viewing. Unlike a snapshot, this takes no time after a rating."""
    viewings = await club.read.viewings.of_film(film.id)
    return {viewing.member: viewing for viewing in viewings if viewing.score is not None}


# Pieces of other actions


async def stored(store: Store, film: Film) -> Film:
    """The film as it is now, following any merge."""
    if found := await store.films.get(film.id):
        return found
    raise Refusal(f"{film} is not on this server any more.")


async def enrol_rater(store: Store, member: Member) -> Member:
    """Someone who had retired is back once they rate."""
    member = await store.members.enrol(member._replace(retired=False))
    if member.retired:
        await store.members.set_state(member.id, "active")
    return member


async def put_in_place_of(store: Store, earlier: Viewing, viewing: Viewing) -> None:
    """The earlier review stays, unless the new viewing has one."""
    if not viewing.review:
        viewing = viewing._replace(review=earlier.review, spoiler=earlier.spoiler)
    await store.viewings.correct([viewing._replace(id=earlier.id)])


async def absorb_diary_entry(store: Store, viewing: Viewing) -> None:
    """A score given here takes the place of the same viewing from a diary, and keeps its review."""
    if is_personal(viewing):
        return
    others = await store.viewings.of_film(viewing.film, viewing.member)
    logged = [other for other in others if is_personal(other) and is_diary_entry(other)]
    if same := same_viewings([viewing], logged).get(0):
        if not viewing.review:
            await store.viewings.edit(viewing.id, review=same.review, spoiler=same.spoiler)
        await store.feeds.hand_over(same.id, to=viewing.id)
        await store.viewings.remove(same.id)


def latest_scored(viewings: Sequence[Viewing]) -> Viewing | None:
    return next((viewing for viewing in reversed(viewings) if viewing.score is not None), None)


def moment_after(club: Club, viewings: Sequence[Viewing]) -> int:
    """Now, or as late as it takes to replace these, whatever the clock has done."""
    return max([int(club.now()), *(viewing.given_at for viewing in viewings)])


def check_review(written: Review) -> None:
    if len(written.text) > limits.REVIEW_LENGTH:
        raise Refusal(f"A review can have {limits.REVIEW_LENGTH:,} characters, and no more.")


def is_soon_after(night: Night, day: date | None) -> bool:
    """Whether a viewing on that day could be someone catching up with the night."""
    return bool(night.watched_on and day and 0 <= (day - night.watched_on).days <= _CATCHING_UP)


def _missed(club: Club, nights: Sequence[Night], viewings: Sequence[Viewing]) -> Night | None:
    attended = {viewing.night for viewing in viewings}
    recent = (night for night in reversed(nights) if is_soon_after(night, club.today()))
    return next((night for night in recent if night.id not in attended), None)


def _is_corrected_by(club: Club, earlier: Viewing, later: Viewing) -> bool:
    """A second score on one day is a change of mind, and no rewatch. A night's score stays."""
    typed = earlier.source in ("discord", "deck") and earlier.night is None
    same_day = (earlier.watched_on or club.day_of(earlier.given_at)) == club.today()
    return typed and same_day and later.source in ("discord", earlier.source)


async def first_guess(club: Club, member: Member, film: Film) -> Forecast | None:
    """What the bot expects of a first rating. If the fit fails, the rating goes ahead."""
    if film.id in await club.read.nights.open() or member.id in await of_film(club, film):
        return None
    try:
        return (await guessing.forecasts(club, [member.id], film))[0]
    except Exception:
        log.exception("No guess could be made on server %s.", club.server)
        return None
