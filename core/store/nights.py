"""Nights, the guesses that were fixed for them, and where their cards are."""

from collections.abc import Mapping

from core.domain.clock import read_day
from core.domain.records import Forecast, Night, NightState, Place
from core.store.sql import Queries


class Nights(Queries):
    """Every list is earliest first, with undated nights before the rest."""

    async def get(self, night: int) -> Night | None:
        return next(iter(await self._select("id = :id", id=night)), None)

    async def in_state(self, state: NightState) -> list[Night]:
        return await self._select("state = :state", state=state)

    async def open(self) -> dict[int, Night]:
        """Those that are taking blind scores, by film."""
        return {night.film: night for night in await self.in_state("open") if night.film}

    async def of_film(self, film: int) -> list[Night]:
        """Those that have been revealed."""
        return await self._select("film = :film AND state = 'revealed'", film=film)

    async def add(self, night: Night) -> Night:
        id = await self.sql.value(
            """INSERT INTO night (server, film, state, watched_on, picker, host_account, deadline)
            VALUES (:server, :film, :state, :watched_on, :picker, :host_account, :deadline)
            RETURNING id""",
            **night._asdict(),
        )
        return night._replace(id=id)

    async def edit(self, night: int, **values: object) -> None:
        await self.sql.update("night", night, **values)

    async def delete(self, night: int) -> None:
        await self.sql.run("DELETE FROM night WHERE id = :id AND server = :server", id=night)

    async def fix_guesses(self, night: int, guesses: Mapping[int | None, Forecast]) -> None:
        """By member. None stands for any newcomer."""
        await self.sql.run("DELETE FROM night_guess WHERE night = :night", night=night)
        await self.sql.run_each(
            """INSERT INTO night_guess (server, night, member, guess, low, high, average)
            SELECT :server, :night, :member, :guess, :low, :high, :average
            WHERE :member IS NULL
            OR EXISTS (SELECT 1 FROM member WHERE id = :member AND state != 'absent')""",
            ({"night": night, "member": id, **guess._asdict()} for id, guess in guesses.items()),
        )

    async def guesses(self, night: int) -> dict[int | None, Forecast]:
        rows = await self.sql.rows(
            f"SELECT member, {', '.join(Forecast._fields)} FROM night_guess WHERE night = :night",
            night=night,
        )
        return {member: Forecast(*figures) for member, *figures in rows}

    async def place(self, night: int) -> Place | None:
        rows = await self.sql.rows(
            "SELECT channel, message FROM night_card WHERE night = :night", night=night
        )
        return Place(*rows[0]) if rows else None

    async def set_place(self, night: int, place: Place) -> None:
        await self.sql.run(
            """INSERT INTO night_card (night, server, channel, message)
            SELECT id, server, :channel, :message FROM night WHERE id = :night AND server = :server
            ON CONFLICT DO UPDATE SET channel = :channel, message = :message""",
            night=night,
            **place._asdict(),
        )

    async def _select(self, condition: str, **values: object) -> list[Night]:
        rows = await self.sql.rows(
            f"""SELECT {", ".join(Night._fields)} FROM night
            WHERE server = :server AND {condition} ORDER BY watched_on, id""",
            **values,
        )
        return [
            Night(id, film, state, read_day(day), *rest) for id, film, state, day, *rest in rows
        ]
