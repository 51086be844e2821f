"""Deleting for good: a person who asks, and rows that nothing needs any more."""

import re
from collections.abc import Sequence
from urllib.parse import unquote

from core.store.relations import Reference
from core.store.sql import Queries, listed

_RECORDED = "change IN (SELECT id FROM change WHERE server = :server)"
_THEM = "(SELECT value FROM json_each(:them))"


class Erasure(Queries):
    async def accounts(self) -> list[int]:
        """Every account that the server's rows hold."""
        return await self.sql.column(
            " UNION ".join(
                f"SELECT {key.column} FROM {key.table} WHERE server = :server AND {key.column}"
                for key in self.sql.relations.account_columns()
            )
        )

    async def tokens(self, accounts: Sequence[int]) -> list[str]:
        """Those of the accounts' members, and of the sheet names that were linked to them."""
        theirs = f"(SELECT id FROM member WHERE server = :server AND account IN {_THEM})"
        return await self.sql.column(
            f"SELECT token FROM member WHERE id IN {theirs} OR merged_into IN {theirs}",
            them=listed(accounts),
        )

    async def forget(self, tokens: Sequence[str], known_accounts: Sequence[int]) -> None:
        """Remove every trace of these members and accounts, from the undo record too."""
        rows = await self.sql.rows(
            f"SELECT id, account FROM member WHERE server = :server AND token IN {_THEM}",
            them=listed(tokens),
        )
        members = listed(id for id, _ in rows)
        their_accounts = [*known_accounts, *(account for _, account in rows if account)]
        accounts = listed(their_accounts)
        await self._erase_payloads([*await self._names(members), *map(str, their_accounts)])
        await self.sql.run(
            f"""UPDATE change SET account = NULL
            WHERE server = :server AND managerial AND account IN {_THEM}""",
            them=accounts,
        )
        for key in [Reference("member", "id", "member", True), *self.sql.relations.to("member")]:
            await self._erase_from_record(key, members)
        for key in self.sql.relations.account_columns():
            await self._erase_from_record(key, accounts)
            await self._erase_from_table(key, accounts)
        await self.sql.run(f"DELETE FROM member WHERE id IN {_THEM}", them=members)
        await self.sql.run(
            """DELETE FROM change WHERE server = :server
            AND NOT EXISTS (SELECT 1 FROM change_row WHERE change_row.change = change.id)"""
        )
        await self.sweep()

    async def sweep(self) -> None:
        """Delete the films and absent members that no row and no undo points at."""
        unused_film = " AND ".join(
            f"NOT EXISTS (SELECT 1 FROM {key.table} WHERE {key.column} = film.id)"
            for key in self.sql.relations.to("film")
            if key.owned and key.table != "film_alias"
        )
        for table, unused in (("film", unused_film), ("member", "state = 'absent'")):
            await self.sql.run(
                f"""DELETE FROM {table} WHERE server = :server AND merged_into IS NULL AND {unused}
                AND id NOT IN (SELECT id FROM ({self._needed_by_undo(table)}) WHERE id NOT NULL)"""
            )

    def _needed_by_undo(self, table: str) -> str:
        wanted = [(table, "row_id"), (table, "json_extract(after, '$.merged_into')")]
        for key in self.sql.relations.to(table):
            wanted.append((key.table, f"json_extract(before, '$.{key.column}')"))
        return " UNION ".join(
            f"SELECT {id} AS id FROM change_row WHERE {_RECORDED} AND table_name = '{source}'"
            for source, id in wanted
        )

    async def _names(self, members: str) -> list[str]:
        return await self.sql.column(
            f"""SELECT name FROM member WHERE id IN {_THEM}
            UNION SELECT account_name FROM member WHERE id IN {_THEM} AND account_name NOT NULL
            UNION SELECT name FROM member_alias WHERE member IN {_THEM}""",
            them=members,
        )

    async def _erase_payloads(self, words: Sequence[str]) -> None:
        """Someone else's button may hold their name or mention, as it was typed."""
        if not words:
            return
        mention = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, words))})(?!\w)", re.IGNORECASE)
        rows = await self.sql.rows("SELECT id, text FROM stash WHERE server = :server")
        await self.sql.run(
            f"DELETE FROM stash WHERE id IN {_THEM}",
            them=listed(id for id, text in rows if mention.search(unquote(text))),
        )

    async def _erase_from_table(self, key: Reference, them: str) -> None:
        await self.sql.run(
            f"{key.release} WHERE server = :server AND {key.column} IN {_THEM}", them=them
        )

    async def _erase_from_record(self, key: Reference, them: str) -> None:
        for side in ("before", "after"):
            path = f"'$.{key.column}'"
            action = (
                "DELETE FROM change_row"
                if key.owned
                else f"UPDATE change_row SET {side} = json_replace({side}, {path}, NULL)"
            )
            await self.sql.run(
                f"""{action} WHERE {_RECORDED} AND table_name = :table
                AND json_extract({side}, {path}) IN {_THEM}""",
                table=key.table,
                them=them,
            )
