"""Members: Discord accounts, and plain names from sheets."""

from collections import Counter
from collections.abc import Iterable

from core.domain.errors import Refusal
from core.domain.records import NEW, Member
from core.domain.titles import name_key
from core.store.sql import Queries


class Members(Queries):
    async def all(self) -> dict[int, Member]:
        """As stored: two may have one name."""
        return {member.id: member for member in await self._select("true ORDER BY id")}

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

    async def of_account(self, account: int) -> Member | None:
        return next(iter(await self._select("account = :account", account=account)), None)

    async def current(self, member: Member) -> Member:
        """The member as they are stored now. One who has been linked or deleted is refused."""
        if member.account is not None:
            return await self.of_account(member.account) or member._replace(id=NEW)
        if member.id == NEW:
            return member
        for stored in await self._select("id = :id", id=member.id):
            return stored
        raise Refusal(f"{member} is not on this server any more.")

    async def account_name(self, member: Member) -> str | None:
        """The name that Discord last gave for them."""
        name: str | None = await self.sql.value(
            "SELECT account_name FROM member WHERE id = :id", id=member.id
        )
        return name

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

    async def aliases(self) -> list[tuple[int, str]]:
        """Each former name, after the member whom it stands for."""
        rows = await self.sql.rows(
            "SELECT member, name FROM member_alias WHERE server = :server ORDER BY id"
        )
        return [(member, name) for member, name in rows]

    async def remember(self, aliases: Iterable[tuple[int, str]]) -> None:
        await self.sql.run_each(
            """INSERT INTO member_alias (server, member, name) VALUES (:server, :member, :name)
            ON CONFLICT DO NOTHING""",
            ({"member": member, "name": name} for member, name in aliases),
        )

    async def enrol(self, member: Member) -> Member:
        """The stored member. A newcomer is stored, and one who had left is brought back."""
        member = await self.current(member)
        if member.id != NEW:
            return member
        # Inserted as absent: the step onto the roster is then one that an undo can take back.
        id = await self.sql.value(
            """INSERT INTO member (server, account, name, account_name, guest)
            VALUES (:server, :account, :name, :name, :guest)
            ON CONFLICT DO UPDATE SET name = :name RETURNING id""",
            **member._asdict(),
        )
        await self.set_state(id, "retired" if member.retired else "active")
        return member._replace(id=id)

    async def set_state(self, member: int, state: str) -> None:
        await self.sql.update("member", member, state=state)

    async def follow_account_name(self, member: Member, name: str) -> None:
        await self.sql.update("member", member.id, name=name, account_name=name)

    async def rename(self, member: Member, name: str) -> None:
        await self._remember_name(member)
        await self.sql.update("member", member.id, name=name)

    async def merge(self, member: Member, into: Member) -> None:
        """`Belongings.move` then takes along what they had."""
        await self._remember_name(member)
        await self.sql.run(
            """UPDATE member SET merged_into = :into, state = 'absent'
            WHERE server = :server AND :id IN (id, merged_into)""",
            id=member.id,
            into=into.id,
        )

    async def _remember_name(self, member: Member) -> None:
        await self.sql.run(
            """INSERT INTO member_alias (server, member, name) SELECT server, id, name FROM member
            WHERE server = :server AND id = :id AND account IS NULL ON CONFLICT DO NOTHING""",
            id=member.id,
        )

    async def _select(self, condition: str, **values: object) -> list[Member]:
        rows = await self.sql.rows(
            f"""SELECT id, name, account, state, guest FROM member
            WHERE server = :server AND state != 'absent' AND {condition}""",
            **values,
        )
        return [
            Member(id, name, account, state == "retired", bool(guest))
            for id, name, account, state, guest in rows
        ]
