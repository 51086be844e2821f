"""The nights that the club has had, and their verdicts."""

from typing import NamedTuple

from core.club.club import Club
from core.domain.errors import Refusal
from core.domain.records import NEW, Film, Member, Night, Viewing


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


async def verdict(club: Club, night: int) -> Verdict:
    async with club.reading() as store:
        found = await store.nights.get(night)
        film = await store.films.get(found.film or NEW) if found else None
        if not (found and film and found.state == "revealed"):
            raise Refusal("That night is not in the club's history.")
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
