"""Which rows belong to which server, member, film or night, as the schema's foreign keys say.

Undo, merging, deleting and /forget all work from this, so a new table is listed nowhere.
"""

from dataclasses import dataclass
from graphlib import TopologicalSorter
from typing import NamedTuple

import aiosqlite

# Other rows point at these, so a change never deletes them: a sweep does, once nothing needs them.
LASTING = ("server", "member", "film")
# The bot's own notes, which an undo leaves alone. So is any table without an `id`.
_BOOKKEEPING = ("change", "job", "stash")


class Reference(NamedTuple):
    table: str
    column: str
    parent: str
    owned: bool  # the row goes when its parent does, and does not merely lose the pointer

    @property
    def release(self) -> str:
        """SQL, up to its WHERE, for the rows whose parent goes."""
        if self.owned:
            return f"DELETE FROM {self.table}"
        return f"UPDATE {self.table} SET {self.column} = NULL"


@dataclass(frozen=True)
class Relations:
    defaults: dict[str, dict[str, str]]  # each table's columns, with their default as SQL
    references: list[Reference]
    undoable: list[str]  # parents first

    @classmethod
    async def read(cls, connection: aiosqlite.Connection) -> "Relations":
        tables = "sqlite_master AS t, {}(t.name) AS c WHERE t.type = 'table'"
        defaults: dict[str, dict[str, str]] = {}
        for table, column, default in await connection.execute_fetchall(
            f"SELECT t.name, c.name, c.dflt_value FROM {tables.format('pragma_table_info')}"
        ):
            defaults.setdefault(table, {})[column] = default or "NULL"
        keys = await connection.execute_fetchall(
            """SELECT t.name, c."from", c."table", c.on_delete = 'CASCADE' FROM """
            + tables.format("pragma_foreign_key_list")
        )
        references = [Reference._make(key) for key in keys]
        parents = {
            table: {key.parent for key in references if key.table == table not in LASTING} - {table}
            for table in defaults
        }
        undoable = [
            table
            for table in TopologicalSorter(parents).static_order()
            if "id" in defaults[table] and table not in _BOOKKEEPING
        ]
        return cls(defaults, references, undoable)

    def to(self, parent: str) -> list[Reference]:
        """The columns of other tables that point at this one."""
        return [key for key in self.references if key.parent == parent != key.table]

    def account_columns(self) -> list[Reference]:
        """Those that hold a Discord account, as if accounts were a table."""
        return [
            Reference(table, column, "account", owned=column == "account")
            for table, columns in self.defaults.items()
            for column in columns
            if column == "account" or column.endswith("_account")
        ]
