"""Saving a rating, and the guess that the bot would have made."""

import asyncio
from typing import NamedTuple

from core.analysis.fitted import Fitted
from core.club.club import Club
from core.club.finding import keep
from core.club.workers import LARGE
from core.domain.records import Film, Forecast, Member, Night
from core.domain.scores import Score
from core.store.ratings import Given
from core.store.store import Tables

_STALE = 0.002  # the share of its ratings that a server gains before its model is renewed


class Saved(NamedTuple):
    change: int
    film: Film
    replaced: Score | None = None
    forecast: Forecast | None = None
    night: Night | None = None  # set if the score was sealed


async def save(
    club: Club, account: int, member: Member, film: Film, score: Score, instead_of: int | None
) -> Saved:
    """Rate a film. `instead_of` is an earlier change that put this score on the wrong film."""
    workers, census = club.clubs.workers, await club.read.census()
    if quick := census.size < LARGE:
        # The fit is over before anyone could notice. If it fails, the rating goes ahead.
        await asyncio.wait([workers.start(club.fitted())])
    async with club.change(account, f"Rating {film}", instead_of=instead_of, brief=True) as tables:
        member = await tables.members.enrol(member._replace(retired=False))
        film = await keep(club, tables, film)
        given = [Given(member.id, film.id, *score, club.today(), "discord")]
        if night := (await tables.nights.all()).get(film.id):
            await tables.nights.seal(given)
            return Saved(tables.change, film, night=night)
        replaced = (await tables.ratings.of_film(film.id)).get(member.id)
        await tables.ratings.put(given)
        await tables.wishes.drop_watched(film.id)
        last, forecast = club.last_fitted(), None
        if replaced is None and last and not last.saw(member.id, film.id):
            forecast = await _note_forecast(club, tables, last, member, film)

    if replaced is None and forecast is None:
        workers.start(_forecast_afterwards(club, member, film))
    elif last and not quick and abs(census.ratings - len(last.seen)) >= census.ratings * _STALE:
        workers.start(club.fitted())
    return Saved(tables.change, film, replaced, forecast)


async def _forecast_afterwards(club: Club, member: Member, film: Film) -> None:
    fitted = await club.fitted_without(member.id, film.id)
    async with club.write(affects_figures=False, brief=True) as tables:
        await _note_forecast(club, tables, fitted, member, film)


async def _note_forecast(
    club: Club, tables: Tables, fitted: Fitted, member: Member, film: Film
) -> Forecast | None:
    (forecast,) = fitted.forecasts([member.id], film.id, club.facts(film))
    return await tables.ratings.put_forecast(member.id, film.id, forecast)
