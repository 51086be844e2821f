"""Watchlists: the server's, and members' own."""

from collections.abc import Sequence

from core.domain.records import WatchlistEntry
from core.store.sql import REVISION, Queries

# A film counts as watched once half of the active members have rated it since it was listed.
_QUORUM = """(SELECT min(5, max(min(2, count(*)), (count(*) + 1) / 2)) FROM member
    WHERE server = :server AND state = 'active')"""


class Wishes(Queries):
    async def all(self) -> list[WatchlistEntry]:
        rows = await self.sql.many(WatchlistEntry._fields, "wish WHERE server = :server")
        return [WatchlistEntry(film, member, bool(shared)) for film, member, shared in rows]

    async def add(self, wishes: Sequence[WatchlistEntry]) -> None:
        await self.sql.each(
            ", ".join(WatchlistEntry._fields),
            wishes,
            f"""INSERT INTO wish (film, member, shared, server, revision)
            SELECT *, :server, {REVISION} FROM given WHERE true ON CONFLICT DO NOTHING""",
        )

    async def remove(self, wish: WatchlistEntry) -> None:
        await self.sql.rows(
            """DELETE FROM wish WHERE +server = :server AND film = :film AND shared = :shared
            AND (shared OR member = :member)""",
            **wish._asdict(),
        )

    async def drop_watched(self, film: int | None = None) -> None:
        """Strike off what has been seen since it was listed: this film, or any."""
        later = "FROM rating WHERE rating.film = wish.film AND rating.revision > wish.revision"
        scope = "+server = :server AND film = :film" if film else "server = :server"
        await self.sql.rows(
            f"""DELETE FROM wish WHERE {scope}
            AND iif(shared, (SELECT count(*) {later} AND source != 'export') >= max(1, {_QUORUM}),
                    EXISTS (SELECT 1 {later} AND rating.member = wish.member))""",
            film=film,
        )
