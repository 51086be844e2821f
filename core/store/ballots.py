"""The films that a night's vote offers, and members' ticks."""

from collections.abc import Collection

from core.domain.plans import Nominee
from core.store.sql import Queries, listed

# A film that another night has is not on offer.
_TAKEN = """SELECT film FROM night
    WHERE server = :server AND state IN ('planned', 'open') AND film IS NOT NULL"""


class Ballots(Queries):
    async def nominees(self, night: int, limit: int) -> list[Nominee]:
        """Most votes first, then members' suggestions, the bot's, and the watchlist's oldest.

        A film that has votes stays, even if it has left the watchlist.
        """
        rows = await self.sql.rows(
            f"""WITH offered (film, member, origin, rank, id) AS (
                SELECT film, member, iif(member IS NULL, 'bot', 'member'),
                    iif(member IS NULL, 3, 1), id
                FROM nomination WHERE night = :night
                UNION ALL
                SELECT film, member, 'watchlist', 2, id FROM watchlist
                WHERE server = :server AND shared
                UNION ALL
                SELECT film, NULL, 'watchlist', 4, id FROM vote WHERE night = :night),
            -- With min(), SQLite takes the other columns from the row that has the least.
            once AS (SELECT film, member, origin, min(rank), id FROM offered GROUP BY film)
            SELECT film, member, origin,
                (SELECT count(*) FROM vote WHERE night = :night AND vote.film = once.film) AS votes
            FROM once WHERE film NOT IN ({_TAKEN})
            ORDER BY votes DESC, origin = 'watchlist', origin = 'bot', id LIMIT :limit""",
            night=night,
            limit=limit,
        )
        return [Nominee._make(row) for row in rows]

    async def drawable(self) -> dict[int | None, list[int]]:
        """The server's watchlist, by suggester."""
        films: dict[int | None, list[int]] = {}
        for member, film in await self.sql.rows(
            f"""SELECT member, film FROM watchlist
            WHERE server = :server AND shared AND film NOT IN ({_TAKEN}) ORDER BY id"""
        ):
            films.setdefault(member, []).append(film)
        return films

    async def taken(self) -> list[int]:
        return await self.sql.column(_TAKEN)

    async def nominate(self, night: int, film: int, member: int | None) -> None:
        await self.sql.run(
            """INSERT INTO nomination (server, night, film, member)
            VALUES (:server, :night, :film, :member) ON CONFLICT DO NOTHING""",
            night=night,
            film=film,
            member=member,
        )

    async def ticks(self, night: int, member: int) -> list[int]:
        return await self.sql.column(
            "SELECT film FROM vote WHERE night = :night AND member = :member ORDER BY id",
            night=night,
            member=member,
        )

    async def set_ticks(self, night: int, member: int, films: Collection[int]) -> None:
        await self.sql.run(
            "DELETE FROM vote WHERE night = :night AND member = :member", night=night, member=member
        )
        await self.sql.run(
            """INSERT INTO vote (server, night, film, member)
            SELECT DISTINCT :server, :night, value, :member FROM json_each(:films)""",
            night=night,
            member=member,
            films=listed(films),
        )

    async def voters(self, night: int) -> int:
        voters: int = await self.sql.value(
            "SELECT count(DISTINCT member) FROM vote WHERE night = :night", night=night
        )
        return voters

    async def clear(self, night: int) -> None:
        for table in ("vote", "nomination"):
            await self.sql.run(f"DELETE FROM {table} WHERE night = :night", night=night)
