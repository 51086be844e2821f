"""Viewings: scores and reviews, and the guesses that were made before them."""

from collections.abc import Sequence

from core.domain import limits
from core.domain.clock import read_day
from core.domain.errors import Refusal
from core.domain.records import Forecast, Viewing
from core.store.belongings import Owner
from core.store.sql import REVISION, Queries, Row

# A member's rating of a film is their last scored viewing in this order.
_IN_ORDER = "ORDER BY given_at, revision, id"
_WRITTEN = [field for field in Viewing._fields if field != "id"]


class Viewings(Queries):
    """Every list is earliest first."""

    async def table(self, columns: Sequence[str]) -> list[Row]:
        """These columns of all the server's viewings."""
        return await self.sql.rows(
            f"SELECT {', '.join(columns)} FROM viewing WHERE server = :server {_IN_ORDER}"
        )

    async def all(self) -> list[Viewing]:
        return await self._select("server = :server")

    async def get(self, id: int) -> Viewing | None:
        return next(iter(await self._select("id = :id AND server = :server", id=id)), None)

    async def of_film(self, film: int, member: int | None = None) -> list[Viewing]:
        return await self._select(
            "film = :film AND coalesce(member = :member, true)", film=film, member=member
        )

    async def of_member(self, member: int) -> list[Viewing]:
        return await self._select("member = :member", member=member)

    async def of_night(self, night: int) -> list[Viewing]:
        return await self._select("night = :night", night=night)

    async def count(self) -> int:
        return int(await self.sql.value("SELECT count(*) FROM viewing WHERE server = :server"))

    async def count_of(self, member: int) -> int:
        return int(
            await self.sql.value("SELECT count(*) FROM viewing WHERE member = :id", id=member)
        )

    async def diary(self, member: int, start: int, size: int) -> list[Viewing]:
        """Unlike the rest, latest first by the day of watching."""
        order = "ORDER BY watched_on DESC, given_at DESC, id DESC LIMIT :size OFFSET :start"
        return await self._select("member = :member", order, member=member, start=start, size=size)

    async def add(self, viewing: Viewing, forecast: Forecast | None = None) -> Viewing:
        await self.add_all([viewing])
        id = await self.sql.value("SELECT last_insert_rowid()")
        if forecast:
            await self.note_forecast(id, forecast)
        return viewing._replace(id=id)

    async def add_all(self, viewings: Sequence[Viewing]) -> None:
        await self.sql.run_each(
            f"""INSERT INTO viewing (server, revision, {", ".join(_WRITTEN)})
            VALUES (:server, {REVISION}, {", ".join(f":{field}" for field in _WRITTEN)})""",
            (viewing._asdict() for viewing in viewings),
        )
        for member in {viewing.member for viewing in viewings}:
            if await self.count_of(member) > limits.VIEWINGS_A_MEMBER:
                raise Refusal(
                    f"One member can have {limits.VIEWINGS_A_MEMBER:,} ratings, and no more."
                )

    async def correct(self, viewings: Sequence[Viewing]) -> None:
        """Overwrite the stored viewings that have these ids."""
        await self.sql.run_each(
            f"""UPDATE viewing SET revision = {REVISION},
            {", ".join(f"{field} = :{field}" for field in _WRITTEN)}
            WHERE id = :id AND server = :server""",
            (viewing._asdict() for viewing in viewings),
        )

    async def revise(self, viewings: Sequence[Viewing]) -> None:
        """Like `correct`, but only their `given_at` can move them among the member's others."""
        await self.sql.run_each(
            f"""UPDATE viewing SET {", ".join(f"{field} = :{field}" for field in _WRITTEN)}
            WHERE id = :id AND server = :server""",
            (viewing._asdict() for viewing in viewings),
        )

    async def edit(self, id: int, **values: object) -> None:
        """Change a viewing's review or date, which is no new score."""
        await self.sql.update("viewing", id, **values)

    async def remove(self, id: int) -> None:
        await self.sql.run("DELETE FROM viewing WHERE id = :id AND server = :server", id=id)

    async def unrate(self, member: int, film: int, at: int) -> None:
        """Remove all of the member's viewings of the film, and note when."""
        pair = {"member": member, "film": film}
        await self.sql.run("DELETE FROM viewing WHERE film = :film AND member = :member", **pair)
        await self.note_unrated(member, film, at)

    async def note_unrated(self, member: int, film: int, at: int) -> None:
        await self.sql.run(
            """INSERT INTO unrated (server, member, film, at) VALUES (:server, :member, :film, :at)
            ON CONFLICT DO UPDATE SET at = :at""",
            member=member,
            film=film,
            at=at,
        )

    async def unrated_at(self, member: int) -> dict[int, int]:
        """When the member last took back a rating, by film."""
        rows = await self.sql.rows("SELECT film, at FROM unrated WHERE member = :id", id=member)
        return {int(film): int(at) for film, at in rows}

    async def put_behind(self, owner: Owner, id: int, other: int) -> None:
        """Before a merge: where both have a score, make the other's the later one."""
        shared = "member" if owner == "film" else "film"
        latest = f"""(SELECT max(given_at) FROM viewing AS theirs WHERE theirs.{owner} = :other
            AND theirs.{shared} = viewing.{shared} AND theirs.score IS NOT NULL)"""
        await self.sql.run(
            f"""UPDATE viewing SET given_at = {latest} - 1
            WHERE {owner} = :id AND given_at >= {latest}""",
            id=id,
            other=other,
        )

    async def note_forecast(self, id: int, forecast: Forecast) -> None:
        await self.sql.update("viewing", id, **forecast._asdict())

    async def guess(self, id: int) -> float | None:
        guess: float | None = await self.sql.value(
            "SELECT guess FROM viewing WHERE id = :id", id=id
        )
        return guess

    async def forecasts(self) -> list[Row]:
        """Member, film and the fields of a Forecast: the first guess at each rating."""
        return await self.sql.rows(
            f"""SELECT member, film, {", ".join(Forecast._fields)} FROM viewing WHERE id IN (
                SELECT min(id) FROM viewing WHERE server = :server AND guess IS NOT NULL
                GROUP BY member, film)"""
        )

    async def _select(
        self, condition: str, order: str = _IN_ORDER, **values: object
    ) -> list[Viewing]:
        rows = await self.sql.rows(
            f"SELECT {', '.join(Viewing._fields)} FROM viewing WHERE {condition} {order}",
            **values,
        )
        return [
            Viewing(member, film, score, scale, read_day(day), *rest)
            for member, film, score, scale, day, *rest in rows
        ]
