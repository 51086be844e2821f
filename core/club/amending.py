"""Adding to the club's history, and correcting it."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from datetime import date

from core.club import members, nights
from core.club.club import Club
from core.club.finding import keep
from core.club.history import revealed
from core.club.planning import series
from core.club.ratings import (
    NO_REVIEW,
    absorb_diary_entry,
    check_review,
    enrol_rater,
    is_soon_after,
    latest_scored,
    moment_after,
    put_in_place_of,
)
from core.domain.clock import start_of
from core.domain.errors import Refusal
from core.domain.records import NEW, Actor, Film, Member, Night, Review, Viewing
from core.domain.scores import Score
from core.domain.titles import name_key
from core.store.store import Store


async def record(
    club: Club, actor: Actor, film: Film, day: date | None, picker: Member | None
) -> tuple[int, Night]:
    """A night that the bot did not run. Whoever records it is its host."""
    async with club.change(actor, f"Recording a night of {film}") as store:
        film = await keep(club, store, film)
        if any(night.watched_on == day for night in await store.nights.of_film(film.id)):
            raise Refusal(f"That night of {film} is in /history already.")
        chooser = (await store.members.enrol(picker)).id if picker else None
        night = await store.nights.add(Night(NEW, film.id, "revealed", day, chooser, actor.account))
    return store.change, night


async def add_late_score(
    club: Club, actor: Actor, night: int, score: Score, review: Review = NO_REVIEW
) -> int:
    """For someone who missed the reveal. Nobody gets a second score once the rest are known."""
    check_review(review)
    async with club.write() as store:
        found, film = await revealed(store, night)
        async with club.recording(store, actor, f"Adding a score to the night of {film}"):
            member = await enrol_rater(store, actor.member)
            earlier = await store.viewings.of_film(film.id, member.id)
            if any(viewing.night == night for viewing in earlier):
                raise Refusal(
                    "You have a score for that night, and its verdict stays as it is."
                    " /rate gives the film a new one."
                )
            viewing = _night_viewing(club, found, member, score, earlier)
            viewing = viewing._replace(review=review.text, spoiler=review.spoiler)
            last = latest_scored(earlier)
            if last and _is_the_same_evening(found, last, score):
                await put_in_place_of(store, last, viewing)
            else:
                await absorb_diary_entry(store, await store.viewings.add(viewing))
            await store.watchlists.drop_watched(film.id)
    return store.change


async def enter_score(
    club: Club, actor: Actor, night: int, name: str, score: Score, guest: bool
) -> tuple[int, Member]:
    """The host's entry for someone without an account. While the night is open it is sealed."""
    members.check_name(name)
    async with _hosting(club, actor, night, "Entering a score for") as (store, found):
        member = await _without_account(store, name, guest)
        earlier = await store.viewings.of_film(found.film or NEW, member.id)
        viewing = _night_viewing(club, found, member, score, earlier)._replace(source="host")
        if found.state == "open":
            await store.sealed.seal([viewing])
        elif old := next((old for old in earlier if old.night == night), None):
            await store.viewings.correct(
                [old._replace(score=score.value, scale=score.scale, source="host")]
            )
        else:
            await absorb_diary_entry(store, await store.viewings.add(viewing))
    return store.change, member


async def remove_score(club: Club, actor: Actor, night: int, member: Member) -> int:
    """Of someone without an account. A guest who has no other leaves the roster with it."""
    async with _hosting(club, actor, night, "Removing a score from") as (store, _):
        member = await store.members.current(member)
        if member.account:
            raise Refusal(f"{member} has an account here, and can use /unrate.")
        viewings = {viewing.member: viewing for viewing in await store.viewings.of_night(night)}
        if member.id in viewings:
            await store.viewings.remove(viewings[member.id].id)
        elif not await store.sealed.withdraw(night, member.id):
            raise Refusal(f"{member} has no score for that night.")
        if member.guest:
            await store.belongings.release_if_bare(member.id)
    return store.change


async def set_date(club: Club, actor: Actor, night: int, day: date) -> int:
    async with _hosting(club, actor, night, "Dating") as (store, _):
        await nights.set_date(store, night, day)
    return store.change


async def set_picker(club: Club, actor: Actor, night: int, picker: Member | None) -> int:
    async with _hosting(club, actor, night, "Changing the picker of") as (store, _):
        chooser = (await store.members.enrol(picker)).id if picker else None
        await store.nights.edit(night, picker=chooser)
    return store.change


async def strike_out(club: Club, actor: Actor, night: int) -> int:
    """Take a night out of the history. Its scores stay, as their members' own."""
    if not actor.manager:
        raise Refusal("That takes the Manage Server permission.")
    await series.carry_all_on(club)
    async with club.write() as store:
        _, film = await revealed(store, night)
        async with club.recording(store, actor, f"Removing the night of {film}", managerial=True):
            for viewing in await store.viewings.of_night(night):
                await store.viewings.edit(viewing.id, night=None)
            await store.nights.delete(night)
    return store.change


@asynccontextmanager
async def _hosting(
    club: Club, actor: Actor, night: int, doing: str
) -> AsyncIterator[tuple[Store, Night]]:
    """A change to an open or past night, by its host or a manager."""
    async with club.write() as store:
        found = await store.nights.get(night)
        if found is None or found.state not in ("open", "revealed"):
            raise Refusal(nights.OVER)
        nights.require_host(found, actor)
        label = f"{doing} the night of {await store.films.get(found.film or NEW)}"
        managerial = found.host_account != actor.account
        async with club.recording(store, actor, label, managerial=managerial):
            yield store, found


async def _without_account(store: Store, name: str, guest: bool) -> Member:
    roster, key = await store.members.roster(), name_key(name)
    known = roster.get((await store.members.by_sheet_name()).get(key, NEW))
    known = known or next((m for m in roster.values() if name_key(m.name) == key), None)
    if known and known.account:
        raise Refusal(f"{known} has an account here, and can add their own score.")
    return known or await store.members.enrol(Member(NEW, name, guest=guest))


def _night_viewing(
    club: Club, night: Night, member: Member, score: Score, earlier: Sequence[Viewing]
) -> Viewing:
    """It becomes their rating, unless they have scored the film again well after the night."""
    assert night.film
    rewatched = any(
        viewing.given
        and (viewing.watched_on or date.min) > (night.watched_on or date.min)
        and not is_soon_after(night, viewing.watched_on)
        for viewing in earlier
    )
    last = latest_scored(earlier)
    given_at = (
        min(start_of(night.watched_on), last.given_at - 1)
        if last and rewatched
        else moment_after(club, earlier)
    )
    return Viewing(member.id, night.film, *score, night.watched_on, "discord", given_at, night.id)


def _is_the_same_evening(night: Night, rated: Viewing, score: Score) -> bool:
    """They used /rate after the reveal, and now bring that score to the night."""
    by_rate = rated.source == "discord" and rated.night is None
    return by_rate and rated.given == score and is_soon_after(night, rated.watched_on)
