"""Starting a blind-rating night, and revealing it."""

from typing import NamedTuple

from core.club.club import DAY, Club
from core.club.finding import keep
from core.domain.errors import Refusal
from core.domain.records import NEW, Film, Forecast, Member, Night, WatchlistEntry
from core.domain.scores import Score

OVER = "That night is over."


class Reveal(NamedTuple):
    night: Night
    scores: dict[int, Score]  # by member
    guesses: dict[int, Forecast]


async def start(
    club: Club, film: Film, host: int, picker: Member | None, days: float, channel: int | None
) -> Night:
    """Fix everyone's guess and open the night. If the film has one already, that is returned."""
    fitted, snapshot = await club.fitted(), await club.snapshot()
    members = [*snapshot.members, NEW]
    forecasts = fitted.forecasts(members, film.id, club.facts(film))
    guesses = {
        None if id == NEW else id: guess for id, guess in zip(members, forecasts, strict=True)
    }
    async with club.write() as tables:
        film = await keep(club, tables, film)
        if night := (await tables.nights.all()).get(film.id):
            return night
        if picker:
            chooser: int | None = (await tables.members.enrol(picker)).id
        else:
            wishes = await tables.wishes.all()
            chooser = next((w.member for w in wishes if w.shared and w.film == film.id), None)
        night = Night(NEW, film.id, host, chooser, club.now() + days * DAY, channel, None)
        return await tables.nights.start(night, club.today(), guesses)


async def reveal(club: Club, night_id: int) -> Reveal:
    """Turn the sealed scores into ratings. Of two calls at once, the second is refused."""
    async with club.write() as tables:
        night = await tables.nights.get(night_id)
        if night is None:
            raise Refusal(OVER)
        sealed, fixed = await tables.nights.unseal(night.id), await tables.nights.guesses(night.id)
        guesses = {given.member: fixed.get(given.member, fixed[None]) for given in sealed}
        rated_before = await tables.ratings.of_film(night.film)
        await tables.ratings.put(sealed)
        for given in sealed:
            if given.source == "discord" and given.member not in rated_before:
                await tables.ratings.put_forecast(given.member, night.film, guesses[given.member])
        started_on = await tables.nights.end(night.id)
        if sealed:
            await tables.films.mark_watched([(night.film, started_on, night.picker)])
            await tables.wishes.remove(WatchlistEntry(night.film, None, shared=True))
            await tables.wishes.drop_watched(night.film)
    return Reveal(
        night, {given.member: Score(given.score, given.scale) for given in sealed}, guesses
    )
