"""The few queries that look across servers, for upkeep. They return ids, never ratings."""

from collections.abc import Iterable

from core.store.sql import Queries, listed

_LISTED = "(SELECT value FROM json_each(:listed))"


class Servers(Queries):
    async def note_joined(self, application: int, servers: Iterable[int]) -> list[int]:
        """The application's bot is in these servers. Gives those that were marked as left."""
        among = listed(servers)
        back = await self.sql.column(
            f"SELECT id FROM server WHERE id IN {_LISTED} AND left_at IS NOT NULL", listed=among
        )
        await self.sql.run(
            f"""UPDATE server SET joined_by = :application, left_at = NULL
            WHERE id IN {_LISTED} AND (joined_by IS NOT :application OR left_at IS NOT NULL)""",
            application=application,
            listed=among,
        )
        return back

    async def joined_by(self, application: int) -> list[int]:
        return await self.sql.column(
            "SELECT id FROM server WHERE joined_by = :application AND left_at IS NULL",
            application=application,
        )

    async def note_left(self, application: int, server: int, at: float) -> bool:
        """Whether anything is stored about the server."""
        return bool(
            await self.sql.run(
                "UPDATE server SET joined_by = :application, left_at = :at WHERE id = :id",
                application=application,
                id=server,
                at=at,
            )
        )

    async def delete_left(self, application: int, before: float) -> list[int]:
        return await self.sql.column(
            "DELETE FROM server WHERE joined_by = :application AND left_at < :before RETURNING id",
            application=application,
            before=before,
        )

    async def expire_payloads(self, now: float) -> None:
        await self.sql.run("DELETE FROM stash WHERE expires_at <= :now", now=now)

    async def revisions(self) -> dict[int, int]:
        """Of the servers that still have the bot."""
        rows = await self.sql.rows("SELECT id, revision FROM server WHERE left_at IS NULL")
        return {int(server): revision for server, revision in rows}

    async def changed_before(self, moment: float) -> list[int]:
        return await self.sql.column(
            "SELECT DISTINCT server FROM change WHERE made_at < :moment", moment=moment
        )

    async def not_linked_with(self, edition: float) -> list[int]:
        return await self.sql.column(
            "SELECT id FROM server WHERE linked_edition IS NOT :edition", edition=edition
        )

    async def all(self) -> list[int]:
        return await self.sql.column("SELECT id FROM server")

    async def keep_only(self, server: int) -> None:
        await self.sql.run("DELETE FROM server WHERE id != :id", id=server)
        await self.sql.run("DELETE FROM job WHERE night IS NULL")

    async def honoured(self) -> list[str]:
        """The lines of the ledger whose people are gone from this database."""
        return await self.sql.column("SELECT token FROM forgotten")

    async def note_honoured(self, lines: Iterable[str]) -> None:
        await self.sql.run_each(
            "INSERT OR IGNORE INTO forgotten VALUES (:line)", ({"line": line} for line in lines)
        )
