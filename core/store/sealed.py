"""The blind scores of open nights. No query here gives one out: `unseal` makes them viewings."""

from collections.abc import Sequence

from core.domain.records import Review, Viewing
from core.store.sql import REVISION, Queries


class SealedScores(Queries):
    async def seal(self, viewings: Sequence[Viewing]) -> None:
        """Each names its night. A new score without a review keeps the review that was there."""
        await self.sql.run_each(
            f"""INSERT INTO sealed (server, night, member, score, scale, watched_on, source,
                                    given_at, review, spoiler, revision)
            VALUES (:server, :night, :member, :score, :scale, :watched_on, :source,
                    :given_at, :review, :spoiler, {REVISION})
            ON CONFLICT DO UPDATE SET score = :score, scale = :scale, watched_on = :watched_on,
                source = :source, given_at = :given_at, revision = excluded.revision,
                review = iif(:review = '', review, :review),
                spoiler = iif(:review = '', spoiler, :spoiler)""",
            (viewing._asdict() for viewing in viewings),
        )

    async def review(self, night: int, member: int, review: Review) -> bool:
        """Whether the member has a sealed score to put it with."""
        return bool(
            await self.sql.run(
                """UPDATE sealed SET review = :text, spoiler = :spoiler
                WHERE night = :night AND member = :member""",
                night=night,
                member=member,
                **review._asdict(),
            )
        )

    async def raters(self, night: int) -> list[int]:
        return await self.sql.column(
            "SELECT member FROM sealed WHERE night = :night ORDER BY id", night=night
        )

    async def withdraw(self, night: int, member: int) -> bool:
        """Whether there was a score."""
        return bool(
            await self.sql.run(
                "DELETE FROM sealed WHERE night = :night AND member = :member",
                night=night,
                member=member,
            )
        )

    async def discard(self, night: int) -> None:
        await self.sql.run("DELETE FROM sealed WHERE night = :night", night=night)

    async def unseal(self, night: int) -> None:
        """A score from a personal diary is the night's only if it is dated to it.

        Each takes the place in time at which it was sealed: after the member's earlier scores,
        and before any given since.
        """
        await self.sql.run(
            """WITH given AS (
                SELECT sealed.*, night.film, night.watched_on AS night_date,
                    source NOT IN ('export', 'diary', 'feed')
                    OR coalesce(sealed.watched_on >= date(night.watched_on, '-1 day'), 0) AS belongs
                FROM sealed JOIN night ON night.id = sealed.night WHERE night.id = :night)
            INSERT INTO viewing (server, member, film, night, score, scale, watched_on, source,
                                 review, spoiler, revision, given_at)
            SELECT server, member, film, iif(belongs, night, NULL), score, scale,
                iif(belongs, night_date, watched_on), source, review, spoiler, revision,
                max(given_at, (
                    SELECT coalesce(max(given_at), 0) FROM viewing
                    WHERE (viewing.film, viewing.member) = (given.film, given.member)
                    AND viewing.revision < given.revision AND belongs))
            FROM given ORDER BY id""",
            night=night,
        )
        await self.discard(night)
