"""Nights under way, and their sealed scores. Only `unseal` ever reads a score."""

from collections.abc import Mapping, Sequence
from datetime import date

from core.domain.records import Forecast, Night
from core.store.ratings import REPLACE, Given
from core.store.sql import REVISION, Queries


class Nights(Queries):
    async def all(self) -> dict[int, Night]:
        """By film."""
        rows = await self.sql.rows(
            f"SELECT {', '.join(Night._fields)} FROM night WHERE server = :server"
        )
        return {night.film: night for night in map(Night._make, rows)}

    async def get(self, night: int) -> Night | None:
        return next((found for found in (await self.all()).values() if found.id == night), None)

    async def start(
        self, night: Night, today: date, guesses: Mapping[int | None, Forecast]
    ) -> Night:
        id = await self.sql.value(
            """INSERT INTO night (server, film, host, picker, started_on, deadline, channel)
            VALUES (:server, :film, :host, :picker, :today, :deadline, :channel) RETURNING id""",
            today=today.isoformat(),
            **night._asdict(),
        )
        await self.sql.each(
            "member, guess, low, high, average",
            [(member, *forecast) for member, forecast in guesses.items()],
            """INSERT INTO night_guess (member, guess, low, high, average, server, night)
            SELECT *, :server, :night FROM given
            WHERE member IS NULL OR member IN (SELECT id FROM member WHERE server = :server)""",
            night=id,
        )
        return night._replace(id=id)

    async def place(self, night: int, channel: int, message: int) -> None:
        await self.sql.rows(
            "UPDATE night SET channel = :channel, message = :message"
            " WHERE server = :server AND id = :night",
            night=night,
            channel=channel,
            message=message,
        )

    async def seal(self, ratings: Sequence[Given]) -> None:
        await self.sql.each(
            ", ".join(Given._fields),
            ratings,
            f"""INSERT INTO sealed (server, night, member, score, scale, rated_on, source, revision)
            SELECT server, id, member, score, scale, rated_on, source, {REVISION}
            FROM given JOIN night USING (film) WHERE server = :server ON CONFLICT {REPLACE}""",
        )

    async def withdraw(self, night: int, member: int) -> None:
        await self.sql.rows(
            "DELETE FROM sealed WHERE server = :server AND night = :night AND member = :member",
            night=night,
            member=member,
        )

    async def raters(self, night: int) -> list[int]:
        rows = await self.sql.many(
            ["member"], "sealed WHERE server = :server AND night = :night", night=night
        )
        return [member for (member,) in rows]

    async def guesses(self, night: int) -> dict[int | None, Forecast]:
        rows = await self.sql.many(
            ["member", *Forecast._fields],
            "night_guess WHERE server = :server AND night = :night",
            night=night,
        )
        return {row[0]: Forecast._make(row[1:]) for row in rows}

    async def unseal(self, night: int) -> list[Given]:
        rows = await self.sql.many(
            Given._fields,
            "sealed JOIN night ON night.id = night WHERE night.server = :server AND night = :night",
            night=night,
        )
        return [Given._make(row) for row in rows]

    async def end(self, night: int) -> str:
        """Drop the night with its scores and guesses, and say on which day it began."""
        return str(
            await self.sql.value(
                "DELETE FROM night WHERE server = :server AND id = :night RETURNING started_on",
                night=night,
            )
        )
