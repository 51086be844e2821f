"""All that is known of how one member might like one film."""

import asyncio
from typing import NamedTuple

import pandas as pd

from core.analysis.model import Parts
from core.analysis.reasons import Reason, for_guess
from core.analysis.snapshot import Snapshot
from core.club import guessing
from core.club.club import Club
from core.domain.records import Film, Forecast, Member


class BaselineSum(NamedTuple):
    """In shares of the scale, with the number of ratings behind each bias."""

    mean: float
    film_bias: float
    member_bias: float
    film_ratings: int
    member_ratings: int

    @property
    def total(self) -> float:
        return self.mean + self.film_bias + self.member_bias

    @property
    def usual(self) -> float | None:
        """The member's average, as /biases gives it."""
        return self.mean + self.member_bias if self.member_ratings else None


class Guess(NamedTuple):
    forecast: Forecast
    parts: Parts
    reasons: list[Reason]  # at most two


class Prediction(NamedTuple):
    snapshot: Snapshot
    baseline: BaselineSum | None  # None until the server has a rating
    guess: Guess | None  # None if nothing is known of the film
    scores: dict[int, float]  # of those who have rated it, highest first


async def predict(club: Club, member: Member, film: Film) -> Prediction | None:
    """None while the film's night is open."""
    snapshot, model, withheld = await guessing.guesser(club)
    if film.id in withheld:
        return None
    facts, scores = club.facts(film), snapshot.scores_of(film.id)
    baseline, guess = _baseline_sum(snapshot, member, film), None
    if scores or not facts.empty:
        (forecast,) = await guessing.forecasts(club, [member.id], film)
        ratings, all_facts = snapshot.ratings("everything"), pd.concat([snapshot.facts, facts])
        bias = baseline.member_bias if baseline else 0
        reasons = await asyncio.to_thread(
            for_guess, model, ratings, all_facts, member.id, film.id, bias
        )
        guess = Guess(forecast, model.explain(member.id, film.id, facts), reasons)
    return Prediction(snapshot, baseline, guess, scores)


async def for_the_rest(club: Club, member: Member, film: Film) -> dict[Member, Forecast]:
    """Guesses for the other members who have not rated it. None while its night is open."""
    snapshot, _, withheld = await guessing.guesser(club)
    done = {member.id, *snapshot.scores_of(film.id)}
    rest = [other for other in snapshot.by_activity() if other.id not in done]
    if film.id in withheld or not rest:
        return {}
    forecasts = await guessing.forecasts(club, [other.id for other in rest], film)
    return dict(zip(rest, forecasts, strict=True))


def _baseline_sum(snapshot: Snapshot, member: Member, film: Film) -> BaselineSum | None:
    baseline = snapshot.baseline
    if not len(baseline.members.ids):
        return None
    return BaselineSum(
        baseline.mean,
        film_bias=float(baseline.film_bias([film.id])[0]),
        member_bias=float(baseline.member_bias([member.id])[0]),
        film_ratings=int(baseline.films.count_of([film.id])[0]),
        member_ratings=int(baseline.members.count_of([member.id])[0]),
    )
