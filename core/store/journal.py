"""The list of changes that can be undone. `recording` fills them, and `reverting` undoes them."""

from core.domain.records import Change
from core.store.sql import Queries

FIELDS = ", ".join(Change._fields)


class Journal(Queries):
    async def begin(self, change: Change) -> int:
        """Record all that is written from now until `end`."""
        id: int = await self.sql.value(
            """INSERT INTO change (server, account, managerial, bulk, label, made_at)
            VALUES (:server, :account, :managerial, :bulk, :label, :made_at) RETURNING id""",
            **change._asdict(),
        )
        return id

    async def end(self) -> None:
        await self.sql.run("DELETE FROM open_change")

    async def get(self, change: int) -> Change | None:
        rows = await self.sql.rows(
            f"SELECT {FIELDS} FROM change WHERE server = :server AND id = :id", id=change
        )
        return Change(*rows[0]) if rows else None

    async def latest(self, account: int, manager: bool, limit: int) -> list[Change]:
        """The changes that this person may undo, newest first."""
        rows = await self.sql.rows(
            f"""SELECT {FIELDS} FROM change
            WHERE server = :server AND iif(managerial, :manager, account = :account)
            ORDER BY id DESC LIMIT :limit""",
            account=account,
            manager=manager,
            limit=limit,
        )
        return [Change(*row) for row in rows]

    async def expire(self, before: float) -> None:
        await self.sql.run(
            "DELETE FROM change WHERE server = :server AND made_at < :before", before=before
        )
