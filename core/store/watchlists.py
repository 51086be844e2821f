"""Watchlists: the server's, and members' own."""

from collections.abc import Sequence

from core.domain import limits
from core.domain.errors import Refusal
from core.domain.records import GIVEN_HERE, WatchlistEntry
from core.store.sql import REVISION, Queries

# A film counts as watched once half of the active members have rated it since it was listed.
_QUORUM = """(SELECT min(5, max(min(2, count(*)), (count(*) + 1) / 2, 1)) FROM member
    WHERE server = :server AND state = 'active' AND NOT guest)"""


class Watchlists(Queries):
    async def all(self, film: int | None = None) -> list[WatchlistEntry]:
        """Oldest first, of all films or of one."""
        rows = await self.sql.rows(
            f"""SELECT film, member, shared FROM watchlist
            WHERE server = :server {"" if film is None else "AND film = :film"} ORDER BY id""",
            film=film,
        )
        return [WatchlistEntry(film, member, bool(shared)) for film, member, shared in rows]

    async def add(self, entries: Sequence[WatchlistEntry]) -> None:
        await self.sql.run_each(
            f"""INSERT INTO watchlist (server, film, member, shared, revision)
            VALUES (:server, :film, :member, :shared, {REVISION}) ON CONFLICT DO NOTHING""",
            (entry._asdict() for entry in entries),
        )
        for member in {entry.member for entry in entries}:
            count = await self.sql.value(
                "SELECT count(*) FROM watchlist WHERE server = :server AND member IS :member",
                member=member,
            )
            if count > limits.WATCHLIST_A_MEMBER:
                raise Refusal(
                    f"One member can list {limits.WATCHLIST_A_MEMBER:,} films, and no more."
                )

    async def remove(self, entry: WatchlistEntry) -> None:
        await self.sql.run(
            """DELETE FROM watchlist WHERE film = :film AND shared = :shared
            AND (shared OR member = :member)""",
            **entry._asdict(),
        )

    async def drop_watched(self, film: int | None = None) -> None:
        """Strike off what has been seen since it was listed: this film, or any."""
        since = """FROM viewing
            WHERE viewing.film = watchlist.film AND viewing.revision > watchlist.revision"""
        await self.sql.run(
            f"""DELETE FROM watchlist WHERE {"server = :server" if film is None else "film = :film"}
            AND iif(shared,
                (SELECT count(DISTINCT member) {since} AND source IN {GIVEN_HERE}) >= {_QUORUM},
                EXISTS (SELECT 1 {since} AND viewing.member = watchlist.member))""",
            film=film,
        )
