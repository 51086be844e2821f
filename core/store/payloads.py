"""Expiring rows for what does not fit in a button's id."""

from core.store.sql import Queries


class ButtonPayloads(Queries):
    async def put(
        self, account: int, expires_at: float, text: str, file: bytes | None = None
    ) -> int:
        if file is not None:
            # One upload a person, so that previews cannot fill the disk.
            await self.sql.rows(
                "DELETE FROM stash WHERE server = :server AND account = :account"
                " AND file IS NOT NULL",
                account=account,
            )
        id: int = await self.sql.value(
            """INSERT INTO stash (server, account, expires_at, text, file)
            VALUES (:server, :account, :expires_at, :text, :file) RETURNING id""",
            account=account,
            expires_at=expires_at,
            text=text,
            file=file,
        )
        return id

    async def text(self, id: int, now: float) -> str | None:
        text: str | None = await self.sql.value(
            "SELECT text FROM stash WHERE server = :server AND id = :id AND expires_at > :now",
            id=id,
            now=now,
        )
        return text

    async def upload(self, id: int, account: int, now: float) -> tuple[str, bytes] | None:
        """A file's name and bytes, for the person who sent it."""
        rows = await self.sql.rows(
            """SELECT text, file FROM stash WHERE server = :server AND id = :id
            AND account = :account AND expires_at > :now AND file IS NOT NULL""",
            id=id,
            account=account,
            now=now,
        )
        return (rows[0][0], rows[0][1]) if rows else None

    async def drop(self, id: int) -> None:
        await self.sql.rows("DELETE FROM stash WHERE server = :server AND id = :id", id=id)
