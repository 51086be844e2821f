"""The nights that the club has had, and their verdicts."""

from typing import NamedTuple

from core.analysis.baseline import summarise
from core.club.club import Club
from core.domain.errors import Refusal
from core.domain.records import NEW, Film, Member, Night, Viewing
from core.store.store import Store


class NightScore(NamedTuple):
    member: Member
    viewing: Viewing
    share: float
    guess: float | None  # the one that was fixed before the night


class Verdict(NamedTuple):
    night: Night
    film: Film
    picker: Member | None
    scores: list[NightScore]  # highest first

    @property
    def average(self) -> float:
        return sum(score.share for score in self.scores) / len(self.scores)


class PastNight(NamedTuple):
    night: Night
    film: Film
    picker: Member | None
    average: float | None
    scores: int


async def verdict(club: Club, night: int) -> Verdict:
    async with club.reading() as store:
        found, film = await revealed(store, night)
        roster, guesses = await store.members.roster(), await store.nights.guesses(night)
        viewings = await store.viewings.of_night(night)
    scores = []
    for viewing in viewings:
        if given := viewing.given:
            fixed = guesses.get(viewing.member, guesses.get(None))
            guess = fixed.guess if fixed else None
            scores.append(NightScore(roster[viewing.member], viewing, given.share, guess))
    scores.sort(key=lambda score: -score.share)
    return Verdict(found, film, roster.get(found.picker or NEW), scores)


async def past_nights(club: Club, film: Film | None = None) -> list[PastNight]:
    """Latest first. A night that the bot ran and nobody rated did not happen."""
    snapshot = await club.snapshot()
    verdicts = summarise(snapshot.scores("nights"), "night")
    averages, counts = verdicts["mean"].to_dict(), verdicts["count"].to_dict()
    return [
        PastNight(
            night,
            snapshot.films[night.film],
            snapshot.members.get(night.picker or NEW),
            averages.get(night.id),
            counts.get(night.id, 0),
        )
        for night in reversed(snapshot.nights.values())
        if night.film and (film is None or night.film == film.id)
        if (night.id in counts or night.deadline is None)
    ]


async def revealed(store: Store, night: int) -> tuple[Night, Film]:
    found = await store.nights.get(night)
    film = await store.films.get(found.film or NEW) if found else None
    if not (found and film and found.state == "revealed"):
        raise Refusal("That night is not in the club's history.")
    return found, film
