"""Expiring rows for what does not fit in a button's id."""

from core.store.sql import Queries


class ButtonPayloads(Queries):
    async def put(self, account: int, expires_at: float, text: str) -> int:
        id: int = await self.sql.value(
            """INSERT INTO stash (server, account, expires_at, text)
            VALUES (:server, :account, :expires_at, :text) RETURNING id""",
            account=account,
            expires_at=expires_at,
            text=text,
        )
        return id

    async def text(self, id: int, now: float) -> str | None:
        text: str | None = await self.sql.value(
            "SELECT text FROM stash WHERE server = :server AND id = :id AND expires_at > :now",
            id=id,
            now=now,
        )
        return text
