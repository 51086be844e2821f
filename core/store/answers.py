"""What members said of films that the bot offered them."""

from collections.abc import Iterable
from typing import Literal

from core.domain import limits
from core.domain.errors import Refusal
from core.domain.records import Film
from core.store.sql import Queries, listed

Answer = Literal["not for me", "not seen"]

_FILM = ", ".join(f"film.{field}" for field in Film._fields)


class Answers(Queries):
    async def films(self, kind: Answer, members: Iterable[int]) -> list[Film]:
        """Those of which any of the members said so, the latest first."""
        rows = await self.sql.rows(
            f"""SELECT {_FILM} FROM answer JOIN film ON film.id = answer.film
            WHERE member IN (SELECT value FROM json_each(:members))
            AND answer.server = :server AND kind = :kind ORDER BY answer.id DESC""",
            members=listed(members),
            kind=kind,
        )
        return [Film._make(row) for row in rows]

    async def add(self, kind: Answer, member: int, film: int) -> bool:
        """False if they had said so already."""
        given = await self.sql.value("SELECT count(*) FROM answer WHERE member = :id", id=member)
        if given >= limits.ANSWERS_A_MEMBER:
            raise Refusal(f"I can keep {limits.ANSWERS_A_MEMBER:,} answers of yours, and no more.")
        added = await self.sql.run(
            """INSERT INTO answer (server, member, film, kind)
            VALUES (:server, :member, :film, :kind) ON CONFLICT DO NOTHING""",
            member=member,
            film=film,
            kind=kind,
        )
        return added > 0

    async def remove(self, kind: Answer, member: int, film: int) -> bool:
        """False if they had not said so."""
        removed = await self.sql.run(
            "DELETE FROM answer WHERE film = :film AND member = :member AND kind = :kind",
            member=member,
            film=film,
            kind=kind,
        )
        return removed > 0
