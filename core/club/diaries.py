"""From the entries of a member's feed to their viewings.

Each entry is compared with what was taken from it before, and only the parts that differ are
applied. What a member said here always stands.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import timedelta

from core.club.arrivals import Arrival, checksums, is_settled, review_sum
from core.club.club import Club
from core.domain import limits
from core.domain.clock import DAY, start_of
from core.domain.errors import Refusal
from core.domain.occasions import is_personal, same_viewings
from core.domain.records import GIVEN_HERE, NEW, Film, Night, Review, Viewing
from core.files.feed import STARS, DiaryEntry
from core.store.feeds import Checksums, SeenEntry
from core.store.store import Store


@dataclass
class Intake:
    added: int = 0
    here_already: int = 0
    withheld: int = 0  # because their film's night is open
    news: list[int] = field(default_factory=list)  # the viewings that are worth a post


async def take_in(club: Club, store: Store, member: int, arrived: Sequence[Arrival]) -> Intake:
    """The server's revision rises only if a viewing changes."""
    if not arrived:
        return Intake()
    if await store.viewings.count() >= limits.RATINGS_A_SERVER:
        raise Refusal(f"A server can hold {limits.RATINGS_A_SERVER:,} ratings, and no more.")
    seen = await store.feeds.seen(member, (arrival.entry.number for arrival in arrived))
    unrated_at, open_nights = await store.viewings.unrated_at(member), await store.nights.open()
    update = _DiaryUpdate(club, store, member, unrated_at, open_nights)
    for arrival in arrived:
        await update.take(arrival, seen.get(arrival.entry.number))
    return update.intake


@dataclass
class _DiaryUpdate:
    club: Club
    store: Store
    member: int
    unrated_at: dict[int, int]  # by film
    open_nights: dict[int, Night]  # by film
    intake: Intake = field(default_factory=Intake)

    async def take(self, arrival: Arrival, seen: SeenEntry | None) -> None:
        entry = arrival.entry
        if is_settled(entry, seen):
            return
        if seen is None:
            film = await self._keep(arrival.film)
            published = min(entry.published, int(self.club.now()))
            nothing_yet = Checksums(checksums(entry).name_sum)
            before = SeenEntry(entry.number, published, film.id, None, None, nothing_yet)
        else:
            before = await self._refiled(arrival, seen)
        if before.film in self.open_nights:
            after = await self._withhold(entry, before, self.open_nights[before.film])
        else:
            after = await self._apply(arrival, before)
        if after != seen:
            await self.store.feeds.note(self.member, after)

    async def _keep(self, film: Film) -> Film:
        return await self.store.films.ensure(film, link_fixed=film.year is None)

    async def _refiled(self, arrival: Arrival, seen: SeenEntry) -> SeenEntry:
        """A corrected title or year moves the entry, if only now it names a film that is known."""
        name_sum, better = checksums(arrival.entry).name_sum, arrival.film
        if name_sum == seen.taken.name_sum or {seen.film, better.id} & set(self.open_nights):
            return seen
        seen = seen._replace(taken=seen.taken._replace(name_sum=name_sum))
        film = await self.store.films.get(seen.film or NEW)
        viewing = await self.store.viewings.get(seen.viewing or NEW)
        is_known = better.id != NEW or better.imdb_id
        if not (film and film.imdb_id is None and is_known and viewing and is_personal(viewing)):
            return seen
        better = await self._keep(better)
        await self._correct(viewing, viewing._replace(film=better.id))
        return seen._replace(film=better.id)

    async def _withhold(self, entry: DiaryEntry, seen: SeenEntry, night: Night) -> SeenEntry:
        """A score for the night itself is sealed. All else waits until the night is over.

        So does any edit of a viewing that others can see. If the night is cancelled, the entry
        finds no viewing at the next poll, and becomes an ordinary one.
        """
        self.intake.withheld += 1
        viewing, sealed = self._viewing(entry, seen), self.store.sealed
        if seen.viewing or not _is_dated_to(entry, night):
            return seen
        source = await self.store.feeds.sealed_source(night.id, self.member)
        is_sealed = source is not None and seen.taken == checksums(entry)
        seen = seen._replace(night=night.id)
        if is_sealed or source in GIVEN_HERE or self._was_unrated(viewing):
            return seen
        if entry.score is not None:
            await self.store.advance(1)
            await sealed.seal([viewing._replace(night=night.id)])
            await sealed.review(night.id, self.member, entry.review)
            return seen._replace(taken=checksums(entry))
        if seen.taken.score_sum and source == "feed":
            await sealed.withdraw(night.id, self.member)
        return seen._replace(taken=Checksums(seen.taken.name_sum))

    async def _apply(self, arrival: Arrival, seen: SeenEntry) -> SeenEntry:
        entry = arrival.entry
        logged = self._viewing(entry, seen)
        viewing = await self._stored(logged, seen)
        if viewing:
            await self._correct(viewing, _merged(viewing, logged, seen.taken, checksums(entry)))
            self.intake.here_already += 1
        elif self._was_unrated(logged):
            return seen
        else:
            await self.store.advance(1)
            viewing = await self.store.viewings.add(logged, arrival.forecast)
            await self.store.watchlists.drop_watched(viewing.film)
            self.intake.added += 1
        # A score given here has been announced already.
        if arrival.is_news and (viewing.source not in GIVEN_HERE or entry.review.text):
            self.intake.news.append(viewing.id)
        taken = checksums(entry)._replace(name_sum=seen.taken.name_sum)
        return seen._replace(viewing=viewing.id, night=None, taken=taken)

    async def _stored(self, logged: Viewing, seen: SeenEntry) -> Viewing | None:
        """The entry's viewing, which may come from an export, a night or /rate.

        Two entries are always two viewings.
        """
        if seen.viewing:
            return await self.store.viewings.get(seen.viewing)
        claimed = await self.store.feeds.claimed(self.member, logged.film)
        viewings = await self.store.viewings.of_film(logged.film, self.member)
        unclaimed = [viewing for viewing in viewings if viewing.id not in claimed]
        at_the_night = (v for v in unclaimed if seen.night and v.night == seen.night)
        return next(at_the_night, None) or same_viewings([logged], unclaimed).get(0)

    async def _correct(self, old: Viewing, new: Viewing) -> None:
        if new == old:
            return
        await self.store.advance(1)
        if is_personal(old):
            await self.store.viewings.correct([new])
        else:
            await self.store.viewings.edit(old.id, review=new.review, spoiler=new.spoiler)

    def _viewing(self, entry: DiaryEntry, seen: SeenEntry) -> Viewing:
        """A film that is logged years late takes its place in the past, behind later scores."""
        assert seen.film
        given_at = seen.first_published
        if entry.watched_on:
            given_at = min(given_at, start_of(entry.watched_on, self.club.zone) + DAY - 1)
        return Viewing(
            self.member,
            seen.film,
            entry.score,
            STARS,
            entry.watched_on,
            "feed",
            given_at,
            review=entry.review.text,
            spoiler=entry.review.spoiler,
        )

    def _was_unrated(self, logged: Viewing) -> bool:
        return logged.given_at <= self.unrated_at.get(logged.film, -1)


def _merged(viewing: Viewing, logged: Viewing, before: Checksums, now: Checksums) -> Viewing:
    """The viewing, with those parts of its entry that have changed and are the diary's to set."""
    review = Review(viewing.review, bool(viewing.spoiler))
    is_diarys_review = (
        review_sum(review) in (0, before.review_sum) or review.text.split() == logged.review.split()
    )
    if now.review_sum != before.review_sum and is_diarys_review:
        viewing = viewing._replace(review=logged.review, spoiler=logged.spoiler)
    if not is_personal(viewing):
        return viewing
    if now.score_sum != before.score_sum:
        viewing = viewing._replace(score=logged.score, scale=logged.scale)
    if now.day_sum != before.day_sum and logged.watched_on != viewing.watched_on:
        given_at = logged.given_at if before.day_sum else max(logged.given_at, viewing.given_at)
        viewing = viewing._replace(watched_on=logged.watched_on, given_at=given_at)
    # As the feed's own, it outlasts the undoing of an import that brought it first.
    return viewing._replace(source="feed") if logged.watched_on else viewing


def _is_dated_to(entry: DiaryEntry, night: Night) -> bool:
    if not (entry.watched_on and night.watched_on):
        return False
    return entry.watched_on >= night.watched_on - timedelta(days=1)
