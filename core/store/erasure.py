"""Deleting for good: a person who asks, and rows that nothing needs any more."""

import json
from collections.abc import Sequence

from core.store.sql import Queries

_CHANGES = "change IN (SELECT id FROM change WHERE server = :server)"
_THEM = "(SELECT value FROM json_each(:members))"


class Erasure(Queries):
    async def tokens(self, account: int) -> list[str]:
        """Those of the account's member, and of the sheet names that were linked to it."""
        rows = await self.sql.rows(
            """SELECT token FROM member WHERE server = :server AND (account = :account OR
            merged_into = (SELECT id FROM member WHERE server = :server AND account = :account))""",
            account=account,
        )
        return [token for (token,) in rows]

    async def forget(self, tokens: Sequence[str], account: int | None = None) -> None:
        """Remove every trace of these members and their account, from the undo record too."""
        rows = await self.sql.rows(
            """SELECT id, account FROM member
            WHERE server = :server AND token IN (SELECT value FROM json_each(:tokens))""",
            tokens=json.dumps(tokens),
        )
        members = json.dumps([id for id, _ in rows])
        accounts = json.dumps([account, *(account for _, account in rows)])
        theirs = "IN (SELECT value FROM json_each(:accounts))"
        for statement in (
            f"DELETE FROM change WHERE server = :server AND account {theirs} AND NOT managerial",
            f"UPDATE change SET account = NULL WHERE server = :server AND account {theirs}",
            f"""DELETE FROM change_row WHERE {_CHANGES} AND (
                (table_name = 'member' AND row_id IN {_THEM})
                OR json_extract(before, '$.member') IN {_THEM}
                OR json_extract(after, '$.member') IN {_THEM})""",
            *(
                f"""UPDATE change_row SET {side} = json_replace({side}, '$.{name}', NULL)
                WHERE {_CHANGES} AND json_extract({side}, '$.{name}') {among}"""
                for side in ("before", "after")
                for name, among in (("picker", f"IN {_THEM}"), ("host", theirs))
            ),
            f"UPDATE night SET host = NULL WHERE server = :server AND host {theirs}",
            f"DELETE FROM stash WHERE server = :server AND account {theirs}",
            f"DELETE FROM member WHERE server = :server AND id IN {_THEM}",
        ):
            await self.sql.rows(statement, members=members, accounts=accounts)
        await self.sweep()

    async def expire(self, before: float) -> None:
        """Let go of old undo records, and of what only they were keeping."""
        if await self.sql.run(
            "DELETE FROM change WHERE server = :server AND made_at < :before", before=before
        ):
            await self.sweep()

    async def sweep(self) -> None:
        await self.sql.rows(
            """DELETE FROM forecast WHERE server = :server AND NOT EXISTS (
                SELECT 1 FROM rating WHERE (film, member) = (forecast.film, forecast.member))"""
        )
        for table, unused, pointers in (
            ("film", "NOT EXISTS (SELECT 1 FROM shelf WHERE shelf.id = film.id)", ["film"]),
            ("member", "state = 'absent'", ["member", "picker"]),
        ):
            recorded = " UNION ".join(
                f"SELECT json_extract(before, '$.{name}') AS id FROM change_row WHERE {_CHANGES}"
                for name in pointers
            )
            await self.sql.rows(
                f"""DELETE FROM {table} WHERE server = :server AND merged_into IS NULL AND {unused}
                AND id NOT IN (SELECT id FROM ({recorded}) WHERE id IS NOT NULL)
                AND id NOT IN (SELECT row_id FROM change_row WHERE {_CHANGES}
                               AND table_name = '{table}')"""
            )
