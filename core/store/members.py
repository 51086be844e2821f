"""Members: Discord accounts, and plain names from sheets."""

from collections import Counter

from core.domain.records import NEW, Member
from core.domain.titles import name_key
from core.store.sql import Queries


class Members(Queries):
    async def all(self) -> dict[int, Member]:
        """As stored: two may have one name."""
        rows = await self.sql.many(
            ["id", "name", "account", "state"],
            "member WHERE server = :server AND state != 'absent'",
        )
        return {
            id: Member(id, name, account, state == "retired")
            for id, name, account, state in sorted(map(tuple, rows))
        }

    async def roster(self) -> dict[int, Member]:
        """As shown: of two called Ada, the second is "Ada (sheet)" or "Ada (2)"."""
        members = await self.all()
        seen = Counter[str]()
        for member in sorted(members.values(), key=lambda member: member.account is None):
            seen[folded := member.name.casefold()] += 1
            if seen[folded] > 1:
                mark = "sheet" if member.account is None and seen[folded] == 2 else seen[folded]
                members[member.id] = member._replace(name=f"{member.name} ({mark})")
        return members

    async def of_account(self, account: int) -> tuple[Member, str | None] | None:
        """The member, and the name that Discord last gave for them."""
        rows = await self.sql.rows(
            "SELECT id, name, state, account_name FROM member"
            " WHERE server = :server AND account = :account AND state != 'absent'",
            account=account,
        )
        for id, name, state, account_name in rows:
            return Member(id, name, account, state == "retired"), account_name
        return None

    async def by_sheet_name(self) -> dict[str, int]:
        """Whom each name in a sheet stands for, by the name's key."""
        own = await self.sql.rows(
            "SELECT name, id FROM member"
            " WHERE server = :server AND account IS NULL AND state != 'absent'"
        )
        remembered = await self.sql.rows(
            "SELECT name, member FROM member_alias WHERE server = :server ORDER BY id"
        )
        return {name_key(name): id for name, id in own + remembered}

    async def enrol(self, member: Member) -> Member:
        """Store a newcomer, or bring back one who had left."""
        wanted, state = "retired" if member.retired else "active", None
        if member.id == NEW or member.account is not None:
            # Inserted as absent: the step to active is then one that an undo can take back.
            [(id, state)] = await self.sql.rows(
                """INSERT INTO member (server, account, name, account_name)
                VALUES (:server, :account, :name, :name)
                ON CONFLICT DO UPDATE SET name = iif(state = 'absent', :name, name)
                RETURNING id, state""",
                account=member.account,
                name=member.name,
            )
            member = member._replace(id=id)
        if state != wanted:
            await self.set_state(member, wanted)
        return member

    async def set_state(self, member: Member, state: str) -> None:
        await self.sql.rows(
            "UPDATE member SET state = :state"
            " WHERE server = :server AND id = :id AND state != :state",
            id=member.id,
            state=state,
        )

    async def follow_account_name(self, member: Member, name: str) -> None:
        await self.sql.rows(
            "UPDATE member SET name = :name, account_name = :name"
            " WHERE server = :server AND id = :id",
            id=member.id,
            name=name,
        )

    async def rename(self, member: Member, name: str) -> None:
        await self._remember_name(member)
        await self.sql.rows(
            "UPDATE member SET name = :name WHERE server = :server AND id = :id",
            id=member.id,
            name=name,
        )

    async def merge(self, member: Member, into: Member) -> None:
        """`Tables.settle` then moves what they had."""
        await self._remember_name(member)
        await self.sql.rows(
            "UPDATE member SET merged_into = :into, state = 'absent'"
            " WHERE server = :server AND :id IN (id, merged_into)",
            id=member.id,
            into=into.id,
        )

    async def _remember_name(self, member: Member) -> None:
        await self.sql.rows(
            """INSERT INTO member_alias (server, member, name) SELECT server, id, name FROM member
            WHERE server = :server AND id = :id AND account IS NULL ON CONFLICT DO NOTHING""",
            id=member.id,
        )
