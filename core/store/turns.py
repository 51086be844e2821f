"""The order in which members take turns to pick."""

from core.store.sql import Queries

_BACK = "(SELECT coalesce(max(place), 0) + 1 FROM turn WHERE server = :server)"


class Turns(Queries):
    async def order(self) -> list[int]:
        """The next to pick is first. Retired members keep a place, and are passed over."""
        return await self.sql.column(
            """SELECT member FROM turn JOIN member ON member.id = turn.member
            WHERE turn.server = :server AND state = 'active' ORDER BY place"""
        )

    async def clear(self) -> None:
        await self.sql.run("DELETE FROM turn WHERE server = :server")

    async def join(self, member: int) -> None:
        await self.sql.run(
            f"""INSERT INTO turn (server, member, place) VALUES (:server, :member, {_BACK})
            ON CONFLICT DO NOTHING""",
            member=member,
        )

    async def leave(self, member: int) -> None:
        await self.sql.run("DELETE FROM turn WHERE member = :member", member=member)

    async def send_to_back(self, member: int) -> None:
        """An offer to swap was of the place that they had, so it lapses."""
        await self.sql.run(
            f"UPDATE turn SET place = {_BACK}, offered_to = NULL WHERE member = :member",
            member=member,
        )

    async def offer(self, member: int, to: int | None) -> None:
        await self.sql.run(
            "UPDATE turn SET offered_to = :to WHERE member = :member", member=member, to=to
        )

    async def offered_to(self, member: int) -> int | None:
        to: int | None = await self.sql.value(
            "SELECT offered_to FROM turn WHERE member = :member", member=member
        )
        return to

    async def swap(self, one: int, other: int) -> None:
        both = "member IN (:one, :other)"
        total = await self.sql.value(
            f"SELECT sum(place) FROM turn WHERE {both}", one=one, other=other
        )
        await self.sql.run(
            f"UPDATE turn SET place = :total - place, offered_to = NULL WHERE {both}",
            total=total,
            one=one,
            other=other,
        )
