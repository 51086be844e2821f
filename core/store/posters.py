"""The posters that a server does not want shown."""

from core.store.sql import Queries


class DroppedPosters(Queries):
    async def all(self) -> frozenset[int]:
        """By IMDb id."""
        return frozenset(
            await self.sql.column("SELECT imdb_id FROM dropped_poster WHERE server = :server")
        )

    async def add(self, imdb_id: int) -> bool:
        """False if it was dropped already."""
        added = await self.sql.run(
            """INSERT INTO dropped_poster (server, imdb_id) VALUES (:server, :imdb_id)
            ON CONFLICT DO NOTHING""",
            imdb_id=imdb_id,
        )
        return bool(added)

    async def remove(self, imdb_id: int) -> bool:
        removed = await self.sql.run(
            "DELETE FROM dropped_poster WHERE server = :server AND imdb_id = :imdb_id",
            imdb_id=imdb_id,
        )
        return bool(removed)
