"""The one undo: a change's rows go back as they were, or nothing happens at all.

A record holds each row as JSON, `before` and `after`. Only the keys that it has are compared and
restored, so a column that is added later does no harm.
"""

import sqlite3

from core.domain.errors import Refusal
from core.domain.records import Change
from core.store import recording
from core.store.relations import Reference
from core.store.sql import Row, Sql

_MERGEABLE = ("film", "member")
_SCORES = ("viewing", "sealed")
_RECORDED = "change_row.change = :change AND change_row.table_name = :table"
_LATER = "change.server = :server AND change.id > :change"


class Reversal:
    """A `Refusal` from it rolls the transaction back, and so keeps the record."""

    def __init__(self, sql: Sql, change: Change) -> None:
        self._sql, self._change = sql, change
        self._pointers = [key for parent in _MERGEABLE for key in sql.relations.to(parent)]

    async def run(self) -> int:
        """Undo the change, and say how many scores were left because of later edits."""
        await self._run(
            "DELETE FROM change_row WHERE change = :change AND before IS after",
        )
        recorded = await self._sql.column(
            "SELECT DISTINCT table_name FROM change_row WHERE change = :change",
            change=self._change.id,
        )
        tables = [table for table in self._sql.relations.undoable if table in recorded]
        if merge := await self._merge():
            await self._ready_to_unmerge(*merge)
        left = await self._pass_over_edits(tables)
        try:
            for table in reversed(tables):
                await self._remove_insertions(table)
            for table in tables:
                await self._restore_updates(table)
                await self._restore_deletions(table)
        except sqlite3.IntegrityError:
            raise await self._outdated() from None
        await self._refuse_if_merged_since(tables)
        await self._run("DELETE FROM change WHERE id = :change")
        return left

    # What stands in the way

    async def _pass_over_edits(self, tables: list[str]) -> int:
        """Take rows that were edited since off the record, where the change allows that."""
        left = 0
        for table in reversed(tables):
            edited = f"{_RECORDED} AND ({self._edited(table)} OR {self._built_upon(table)})"
            if table == "member":
                # Joining came along with the change, and is no reason to refuse.
                joined = "json_extract(before, '$.state') = 'absent' AND NOT " + _differs(
                    "merged_into"
                )
                await self._run(f"DELETE FROM change_row WHERE {edited} AND {joined}", table=table)
            if self._change.bulk:
                number = await self._run(f"DELETE FROM change_row WHERE {edited}", table=table)
                left += number if table in _SCORES else 0
            elif await self._rows(f"SELECT 1 FROM change_row WHERE {edited} LIMIT 1", table=table):
                raise await self._outdated()
        if left and not await self._rows(
            f"SELECT 1 FROM change_row WHERE change = :change AND table_name IN {_SCORES} LIMIT 1"
        ):
            raise await self._outdated()
        return left

    def _edited(self, table: str) -> str:
        """SQL: the row is gone, or differs where the change wrote and is not back as it was.

        A row that the change added is still its own after a merge has moved it.
        """
        moved = [key.column for key in self._pointers if key.table == table]
        moved_by_merges = ", ".join(f"'{column}'" for column in [*moved, "given_at"])
        now = recording.as_json(self._sql.relations, table, "present")
        return f"""after IS NOT NULL AND NOT EXISTS (
            SELECT 1 FROM {table} AS present WHERE present.id = row_id AND (
                {now} = after OR NOT EXISTS (
                    SELECT 1 FROM json_each(after) AS written
                    WHERE written.value IS NOT json_extract({now}, written.fullkey)
                    AND iif(before IS NULL,
                        written.key NOT IN ({moved_by_merges}),
                        json_extract(before, written.fullkey) IS NOT written.value
                        AND json_extract(before, written.fullkey)
                            IS NOT json_extract({now}, written.fullkey)))))"""

    def _built_upon(self, table: str) -> str:
        """SQL: the change added the row, and others' rows would go with it."""
        children = [
            f"""EXISTS (SELECT 1 FROM {key.table} AS child
                WHERE child.{key.column} = change_row.row_id AND NOT EXISTS (
                    SELECT 1 FROM change_row AS own WHERE own.change = :change
                    AND own.table_name = '{key.table}' AND own.row_id = child.id))"""
            for key in self._sql.relations.to(table)
            if key.owned and key.table in self._sql.relations.undoable
        ]
        return f"before IS NULL AND ({' OR '.join(children) or 'false'})"

    async def _refuse_if_merged_since(self, tables: list[str]) -> None:
        for key in self._pointers:
            if key.table in tables and await self._rows(
                f"""SELECT 1 FROM {key.table} WHERE {key.column} IN (
                    SELECT id FROM {key.parent} WHERE server = :server AND merged_into)"""
            ):
                raise Refusal(
                    f"That {key.parent} has been merged with another since, so I undid nothing."
                )

    async def _outdated(self) -> Refusal:
        later = await self._rows(
            f"""SELECT label FROM change WHERE {_LATER} AND EXISTS (
                SELECT 1 FROM change_row AS own JOIN change_row AS other USING (table_name, row_id)
                WHERE own.change = :change AND other.change = change.id)
            ORDER BY id DESC LIMIT 1"""
        )
        advice = f" “{later[0][0]}” would have to be undone first." if later else ""
        return Refusal(f"That has been changed again since, so I left it as it is.{advice}")

    # Merges

    async def _merge(self) -> Row | None:
        """If the change was a merge: of which table, and the id of the row that stayed."""
        rows = await self._rows(
            f"""SELECT table_name, json_extract(after, '$.merged_into') FROM change_row
            WHERE change = :change AND table_name IN {_MERGEABLE} AND {_differs("merged_into")}"""
        )
        return rows[0] if rows else None

    async def _ready_to_unmerge(self, parent: str, survivor: int) -> None:
        for key in self._sql.relations.to(parent):
            if key.table in self._sql.relations.undoable:
                await self._refuse_if_managers_built_on(key, survivor)
                await self._redirect_later_records(key)
                await self._disown_removed_rows(key.table)

    async def _refuse_if_managers_built_on(self, key: Reference, survivor: int) -> None:
        """What a later sheet gave to the two cannot be told apart again."""
        later = await self._rows(
            f"""SELECT label FROM change JOIN change_row ON change_row.change = change.id
            WHERE {_LATER} AND managerial AND table_name = :table AND table_name IN {_SCORES}
            AND (before IS NULL OR after IS NULL)
            AND json_extract(coalesce(before, after), '$.{key.column}') = :survivor
            ORDER BY change.id DESC LIMIT 1""",
            table=key.table,
            survivor=survivor,
        )
        if later:
            raise Refusal(f"“{later[0][0]}” builds on that, and would have to be undone first.")

    async def _redirect_later_records(self, key: Reference) -> None:
        """A moved row that its owner has since removed stays away, and would come back in place."""
        path = f"'$.{key.column}'"
        await self._run(
            f"""UPDATE change_row AS other SET
                before = json_replace(other.before, {path}, json_extract(own.before, {path})),
                after = json_replace(other.after, {path}, json_extract(own.before, {path}))
            FROM change_row AS own
            WHERE own.change = :change AND own.table_name = :table AND own.after IS NOT NULL
            AND json_extract(own.before, {path}) != json_extract(own.after, {path})
            AND other.change IN (SELECT id FROM change WHERE {_LATER})
            AND (other.table_name, other.row_id) = (own.table_name, own.row_id)""",
            table=key.table,
        )

    async def _disown_removed_rows(self, table: str) -> None:
        """One that the merge itself added, such as a linked name, must never come back."""
        removed = f"""{_RECORDED} AND after IS NOT NULL
            AND row_id NOT IN (SELECT id FROM {table} WHERE server = :server)"""
        await self._run(
            f"""DELETE FROM change_row
            WHERE change IN (SELECT id FROM change WHERE {_LATER}) AND table_name = :table
            AND row_id IN (SELECT row_id FROM change_row WHERE {removed} AND before IS NULL)""",
            table=table,
        )
        await self._run(f"DELETE FROM change_row WHERE {removed}", table=table)

    # Putting rows back

    async def _remove_insertions(self, table: str) -> None:
        # An older row that the change attached to one of these must not go with it.
        for key in self._sql.relations.to(table):
            if key.owned and key.table in self._sql.relations.undoable:
                await self._run(
                    f"""UPDATE {key.table} SET {key.column} = json_extract(before, '$.{key.column}')
                    FROM change_row WHERE {_RECORDED} AND row_id = {key.table}.id
                    AND before IS NOT NULL AND {_differs(key.column)}
                    AND {key.table}.{key.column} IN (
                        SELECT row_id FROM change_row
                        WHERE change = :change AND table_name = :parent AND before IS NULL)""",
                    table=key.table,
                    parent=table,
                )
        await self._run(
            f"""DELETE FROM {table} WHERE id IN (
                SELECT row_id FROM change_row WHERE {_RECORDED} AND before IS NULL)""",
            table=table,
        )

    async def _restore_updates(self, table: str) -> None:
        updated = f"""FROM change_row WHERE {_RECORDED} AND row_id = {table}.id
            AND before IS NOT NULL AND after IS NOT NULL"""
        columns = ", ".join(
            f"{column} = iif({_differs(column)}, json_extract(before, '$.{column}'), {column})"
            for column in self._sql.relations.defaults[table]
            if column != "id"
        )
        # One row may hold what another is to get back, such as an IMDb id, so that one goes second.
        for update in ("UPDATE OR IGNORE", "UPDATE"):
            await self._run(f"{update} {table} SET {columns} {updated}", table=table)

    async def _restore_deletions(self, table: str) -> None:
        values = ", ".join(
            f"iif(json_type(before, '$.{column}') IS NULL, {default},"
            f" json_extract(before, '$.{column}'))"
            for column, default in self._sql.relations.defaults[table].items()
        )
        await self._run(
            f"INSERT INTO {table} SELECT {values} FROM change_row"
            f" WHERE {_RECORDED} AND after IS NULL",
            table=table,
        )

    async def _rows(self, statement: str, **values: object) -> list[Row]:
        return await self._sql.rows(statement, change=self._change.id, **values)

    async def _run(self, statement: str, **values: object) -> int:
        return await self._sql.run(statement, change=self._change.id, **values)


def _differs(column: str) -> str:
    return f"(json_extract(before, '$.{column}') IS NOT json_extract(after, '$.{column}'))"
