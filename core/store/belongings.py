"""All that points at one film or member, whichever tables that is in."""

from typing import Literal

from core.store.sql import Queries

Owner = Literal["film", "member"]

# These say nothing of whether a member takes part.
_INCIDENTAL = ("member_alias", "night_guess", "job")


class Belongings(Queries):
    async def move(self, owner: Owner, id: int, to: int) -> None:
        """Where both have a row and only one can, the one that was there already stays."""
        for key in self.sql.relations.to(owner):
            await self.sql.run(
                f"UPDATE OR IGNORE {key.table} SET {key.column} = :to WHERE {key.column} = :id",
                id=id,
                to=to,
            )
        await self.delete(owner, id)

    async def delete(self, owner: Owner, id: int) -> None:
        """The film's or member's own row stays, for an undo to point at."""
        for key in self.sql.relations.to(owner):
            await self.sql.run(f"{key.release} WHERE {key.column} = :id", id=id)

    async def readmit_members(self) -> None:
        """After an undo: whoever still has something here is on the roster."""
        has_a_linked_name = "account NOT NULL AND id IN (SELECT member FROM member_alias)"
        await self.sql.run(
            f"""UPDATE member SET state = 'active'
            WHERE server = :server AND state = 'absent'
            AND ({self._has_something()} OR {has_a_linked_name})"""
        )

    async def release_if_bare(self, member: int) -> None:
        """Take a member off the roster if they have nothing here."""
        await self.sql.run(
            f"UPDATE member SET state = 'absent' WHERE id = :id AND NOT ({self._has_something()})",
            id=member,
        )

    def _has_something(self) -> str:
        return " OR ".join(
            f"EXISTS (SELECT 1 FROM {key.table} WHERE {key.column} = member.id)"
            for key in self.sql.relations.to("member")
            if key.table not in _INCIDENTAL
        )
