"""Who is coming to a night, and who may be pinged."""

from core.domain.plans import Reply
from core.store.sql import Queries


class Attendance(Queries):
    async def replies(self, night: int) -> dict[int, Reply]:
        """By member, in the order in which they first replied."""
        rows = await self.sql.rows(
            "SELECT member, reply FROM attendance WHERE night = :night ORDER BY id", night=night
        )
        return dict(map(tuple, rows))

    async def reply(self, night: int, member: int, reply: Reply) -> None:
        await self.sql.run(
            """INSERT INTO attendance (server, night, member, reply)
            VALUES (:server, :night, :member, :reply)
            ON CONFLICT DO UPDATE SET reply = :reply WHERE reply != :reply""",
            night=night,
            member=member,
            reply=reply,
        )

    async def subscribe(self, member: int) -> None:
        """One who has muted the bot stays muted."""
        await self.sql.run(
            """INSERT INTO subscriber (server, member) VALUES (:server, :member)
            ON CONFLICT DO NOTHING""",
            member=member,
        )

    async def set_muted(self, member: int, muted: bool) -> None:
        await self.subscribe(member)
        await self.sql.run(
            "UPDATE subscriber SET muted = :muted WHERE member = :member",
            member=member,
            muted=muted,
        )

    async def subscribers(self, *, muted: bool) -> list[int]:
        return await self.sql.column(
            "SELECT member FROM subscriber WHERE server = :server AND muted = :muted", muted=muted
        )
