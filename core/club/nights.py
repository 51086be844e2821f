"""A night of blind scores: opening it, and revealing or cancelling it."""

from datetime import date, datetime, tzinfo

from core.club import guessing, ratings
from core.club.club import Club
from core.club.finding import keep
from core.domain import limits
from core.domain.clock import DAY
from core.domain.errors import Refusal
from core.domain.records import (
    NEW,
    Actor,
    Film,
    Forecast,
    Member,
    Night,
    Place,
    Review,
    Viewing,
    WatchlistEntry,
)
from core.domain.scores import Score
from core.store.jobs import ADVANCE_NIGHT, REDRAW_NIGHT
from core.store.store import Store

OVER = "That night is over."
BEGAN = "began"  # the topic of the note that has the moment by which a night was dated

Guesses = dict[int | None, Forecast]  # by member; None stands for any newcomer


class AlreadyRevealed(Refusal):
    """It is too late for a sealed score, though not for a late one."""


async def start(
    club: Club, actor: Actor, film: Film, picker: Member | None, days: float, channel: int | None
) -> Night:
    """Fix everyone's guess and open the night. If the film has one open, that is returned."""
    guesses = await guesses_for(
        club, film, picker.id if picker else await suggester(club.read, film)
    )
    async with club.write() as store:
        film = await keep(club, store, film)
        open_nights = await store.nights.open()
        if film.id in open_nights:
            return open_nights[film.id]
        if len(open_nights) >= limits.OPEN_NIGHTS:
            raise Refusal(f"{limits.OPEN_NIGHTS} nights are open. Reveal or cancel one first.")
        chooser = (await store.members.enrol(picker)).id if picker else await suggester(store, film)
        deadline = int(club.now() + days * DAY)
        night = Night(NEW, film.id, "open", club.today(), chooser, actor.account, deadline)
        night = await store.nights.add(night)
        await store.night_notes.note(night.id, BEGAN, int(club.now()))
        await store.nights.fix_guesses(night.id, guesses)
        if channel:
            await store.nights.set_place(night.id, Place(channel, None))
    return night


async def seal(club: Club, actor: Actor, night: int, score: Score, review: Review) -> int:
    """Give a blind score for this night, and for no other occasion."""
    ratings.check_review(review)
    async with club.write() as store:
        found = await store.nights.get(night)
        if found and found.state == "revealed":
            raise AlreadyRevealed("That night has been revealed, so nothing was saved.")
        film = await store.films.get(found.film or NEW) if found else None
        if not (found and film and found.state == "open"):
            raise Refusal("That night is not open, so nothing was saved.")
        async with club.recording(store, actor, f"Rating {film}"):
            member = await ratings.enrol_rater(store, actor.member)
            given_at = ratings.moment_after(club, await store.viewings.of_film(film.id, member.id))
            viewing = Viewing(
                member.id, film.id, *score, club.today(), "discord", given_at, night, *review
            )
            await store.sealed.seal([viewing])
    return store.change


async def reveal(club: Club, actor: Actor, night: int) -> None:
    """Of two calls at once, the second is refused."""
    async with club.write() as store:
        found = _hosted(await store.nights.get(night), actor)
        if found.state != "open":
            raise Refusal("That night has not started.")
        await unseal(store, found, club.now())


async def sealed_count(club: Club, actor: Actor, night: int) -> int:
    """How many scores cancelling would discard."""
    _hosted(await club.read.nights.get(night), actor)
    return len(await club.read.sealed.raters(night))


async def cancel(club: Club, actor: Actor, night: int) -> int:
    async with club.write() as store:
        found = _hosted(await store.nights.get(night), actor)
        film = await store.films.get(found.film or NEW)
        label = f"Cancelling the night of {film or found.watched_on}"
        async with club.recording(
            store, actor, label, managerial=found.host_account != actor.account
        ):
            await store.sealed.discard(night)
            await store.nights.edit(night, state="cancelled")
        await store.jobs.schedule(ADVANCE_NIGHT, club.now(), night=night)
    return store.change


async def open_night(club: Club, film: Film) -> Night | None:
    return (await club.read.nights.open()).get(film.id)


async def place_card(club: Club, night: int, place: Place) -> None:
    """Note where the night's card is. It is redrawn, in case someone rated while it was sent."""
    async with club.write(affects_figures=False) as store:
        await store.nights.set_place(night, place)
        if await store.sealed.raters(night):
            await store.jobs.schedule(REDRAW_NIGHT, club.now(), night=night)


# Pieces of other actions


async def guesses_for(club: Club, film: Film, picker: int | None = None) -> Guesses:
    members = list((await club.snapshot()).members)
    forecasts = await guessing.forecasts(club, [*members, NEW], film, picker=picker)
    return dict(zip([*members, None], forecasts, strict=True))


async def suggester(store: Store, film: Film) -> int | None:
    entries = await store.watchlists.all(film.id)
    return next((entry.member for entry in entries if entry.shared), None)


async def unseal(store: Store, night: Night, now: float) -> None:
    """End an open night. Its guesses go on the record where they were for a first rating."""
    assert night.film
    earlier = await store.viewings.of_film(night.film)
    rated_before = {viewing.member for viewing in earlier if viewing.score is not None}
    await store.sealed.unseal(night.id)
    await store.nights.edit(night.id, state="revealed", deadline=int(now))
    await store.jobs.schedule(ADVANCE_NIGHT, now, night=night.id)
    viewings = await store.viewings.of_night(night.id)
    guesses = await store.nights.guesses(night.id)
    for viewing in viewings:
        await ratings.absorb_diary_entry(store, viewing)
        if viewing.source == "discord" and viewing.member not in rated_before:
            await store.viewings.note_forecast(
                viewing.id, guesses.get(viewing.member, guesses[None])
            )
    if viewings:
        await store.watchlists.remove(WatchlistEntry(night.film, None, shared=True))
    await store.watchlists.drop_watched(night.film)


async def set_date(store: Store, night: int, day: date) -> None:
    await store.nights.edit(night, watched_on=day)
    for viewing in await store.viewings.of_night(night):
        await store.viewings.edit(viewing.id, watched_on=day)


async def date_afresh(store: Store, nights: list[Night], old: tzinfo, new: tzinfo) -> None:
    """For a new time zone. A date that someone gave by hand stays."""
    beginnings = await store.night_notes.on(BEGAN)
    for night in nights:
        if began := beginnings.get(night.id):
            was, day = (datetime.fromtimestamp(int(began), zone).date() for zone in (old, new))
            if night.watched_on == was != day:
                await set_date(store, night.id, day)


def require_host(night: Night, actor: Actor) -> None:
    if night.host_account != actor.account and not actor.manager:
        raise Refusal("Only the host or a manager can do that.")


def _hosted(night: Night | None, actor: Actor) -> Night:
    if night is None or night.state not in ("planned", "open"):
        raise Refusal(OVER)
    require_host(night, actor)
    return night
