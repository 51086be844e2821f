"""Ratings, and the guesses that were made before them."""

from collections.abc import Sequence
from datetime import date
from typing import Literal, NamedTuple

from core.domain import limits
from core.domain.errors import Refusal
from core.domain.records import Forecast
from core.domain.scores import Score
from core.files.contents import Source
from core.store.sql import REVISION, Queries, Row

# In bulk, scores cross as billionths: whole numbers are far quicker to write and to parse.
POINT = 10**9

COLUMNS = {
    "member": "member",
    "film": "film",
    "score": f"CAST(score * {POINT} + 0.5 AS INTEGER)",
    "scale": f"CAST(scale * {POINT} + 0.5 AS INTEGER)",
    "day": "coalesce(replace(rated_on, '-', '') + 0, 0)",  # 20250418, or 0 if undated
    "source": "CASE source WHEN 'discord' THEN 0 WHEN 'sheet' THEN 1 ELSE 2 END",
    "revision": "revision",
}
SOURCES: tuple[Source, ...] = ("discord", "sheet", "export")

REPLACE = """DO UPDATE SET score = excluded.score, scale = excluded.scale,
    rated_on = excluded.rated_on, source = excluded.source, revision = excluded.revision"""


class Given(NamedTuple):
    member: int
    film: int
    score: float
    scale: float
    rated_on: date | str | None
    source: Source


class Clash(NamedTuple):
    """Two scores that a merge would leave no room for. `shared` is their member or film."""

    shared: int
    moving: Score
    staying: Score


class Ratings(Queries):
    async def all(self) -> dict[str, str]:
        """`COLUMNS`, each as a JSON array of integers."""
        arrays = await self.sql.columns(list(COLUMNS.values()), "rating WHERE server = :server")
        return dict(zip(COLUMNS, arrays, strict=True))

    async def of_film(self, film: int) -> dict[int, Score]:
        """By member."""
        rows = await self.sql.many(
            ["member", "score", "scale"],
            "rating WHERE +server = :server AND film = :film",
            film=film,
        )
        return {member: Score(score, scale) for member, score, scale in rows}

    async def put(self, ratings: Sequence[Given]) -> None:
        await self.sql.each(
            ", ".join(Given._fields),
            ratings,
            f"""INSERT INTO rating (member, film, score, scale, rated_on, source, server, revision)
            SELECT *, :server, {REVISION} FROM given WHERE true ON CONFLICT {REPLACE}""",
        )
        count = await self.sql.value("SELECT count(*) FROM rating WHERE server = :server")
        if count > limits.RATINGS_A_SERVER:
            raise Refusal(f"A server can hold {limits.RATINGS_A_SERVER:,} ratings, and no more.")

    async def remove(self, member: int, film: int) -> None:
        await self.sql.rows(
            "DELETE FROM rating WHERE server = :server AND member = :member AND film = :film",
            member=member,
            film=film,
        )

    async def clashes(
        self, of: Literal["film", "member"], moving: int, staying: int
    ) -> list[Clash]:
        shared = "member" if of == "film" else "film"
        rows = await self.sql.many(
            [f"a.{shared}", "a.score", "a.scale", "b.score", "b.scale"],
            f"""rating a JOIN rating b USING ({shared})
            WHERE +a.server = :server AND a.{of} = :moving AND b.{of} = :staying""",
            moving=moving,
            staying=staying,
        )
        return [Clash(row[0], Score(*row[1:3]), Score(*row[3:])) for row in rows]

    async def give_way(self, member: int, to: int) -> None:
        """Drop the member's ratings of films that the other has rated."""
        await self.sql.rows(
            """DELETE FROM rating WHERE +server = :server AND member = :member
            AND film IN (SELECT film FROM rating WHERE member = :to)""",
            member=member,
            to=to,
        )

    async def put_forecast(self, member: int, film: int, forecast: Forecast) -> Forecast | None:
        """The first guess stands, and is returned. None if the rating has gone meanwhile."""
        rows = await self.sql.rows(
            """INSERT INTO forecast (server, member, film, guess, low, high, average)
            SELECT server, member, film, :guess, :low, :high, :average FROM rating
            WHERE server = :server AND member = :member AND film = :film
            ON CONFLICT DO UPDATE SET guess = guess RETURNING guess, low, high, average""",
            member=member,
            film=film,
            **forecast._asdict(),
        )
        return Forecast._make(rows[0]) if rows else None

    async def forecasts(self) -> list[Row]:
        """Member, film and the fields of a Forecast."""
        return await self.sql.many(
            ["member", "film", *Forecast._fields], "forecast WHERE server = :server"
        )
