"""The one undo.

While a change is open, triggers copy every row that it touches into `change_row`, so no query has
to think about undoing. An undo puts back the rows that nobody has edited since.
"""

from core.domain.records import Change
from core.store.sql import Execute, Queries

# Other rows point at these, so a change never deletes them. They are restored a column at a time.
_LASTING = ("server", "member", "film")
# Restored a row at a time, parents first.
_PASSING = (
    "member_alias",
    "film_alias",
    "rating",
    "forecast",
    "wish",
    "night",
    "night_guess",
    "sealed",
)

_RECORDED = "change_row WHERE change = :change AND table_name = :name"
_FIELDS = ", ".join(Change._fields)


async def install(execute: Execute) -> None:
    """Make the triggers. They are temporary, so they always match the schema of the day."""
    await execute("CREATE TEMP TABLE open_change (id INTEGER)", {})
    await execute(
        """CREATE TEMP TRIGGER change_opens AFTER INSERT ON main.change
        BEGIN INSERT INTO open_change VALUES (new.id); END""",
        {},
    )
    for table in _LASTING + _PASSING:
        info = await execute("SELECT name FROM pragma_table_info(:name)", {"name": table})
        columns = [name for (name,) in info]
        old, new = _as_json("old", columns), _as_json("new", columns)
        events = [("UPDATE", "old", old, new)]
        if table in _PASSING:
            events += [("INSERT", "new", "NULL", new), ("DELETE", "old", old, "NULL")]
        for event, row, before, after in events:
            await execute(
                f"""CREATE TEMP TRIGGER {table}_{event} AFTER {event} ON main.{table} BEGIN
                    INSERT INTO change_row SELECT id, '{table}', {row}.id, {before}, {after}
                    FROM open_change WHERE true
                    ON CONFLICT DO UPDATE SET after = excluded.after;
                END""",
                {},
            )


class Journal(Queries):
    async def begin(self, account: int, label: str, managerial: bool, now: float) -> int:
        change: int = await self.sql.value(
            "INSERT INTO change (server, account, managerial, label, made_at)"
            " VALUES (:server, :account, :managerial, :label, :now) RETURNING id",
            account=account,
            managerial=managerial,
            label=label,
            now=now,
        )
        return change

    async def end(self) -> None:
        await self.sql.rows("DELETE FROM open_change")

    async def get(self, change: int) -> Change | None:
        rows = await self.sql.rows(
            f"SELECT {_FIELDS} FROM change WHERE server = :server AND id = :id", id=change
        )
        return Change(*rows[0]) if rows else None

    async def latest(self, account: int, manager: bool, limit: int) -> list[Change]:
        """The changes that this person may undo, newest first."""
        rows = await self.sql.rows(
            f"""SELECT {_FIELDS} FROM change
            WHERE server = :server AND iif(managerial, :manager, account = :account)
            ORDER BY id DESC LIMIT :limit""",
            account=account,
            manager=manager,
            limit=limit,
        )
        return [Change(*row) for row in rows]

    async def undo(self, change: int) -> tuple[int, int]:
        """Say how many rows were put back, and how many ratings later edits kept from that."""
        restored = edited = 0
        for table in _LASTING + _PASSING:
            names = {"change": change, "name": table}
            recorded = await self.sql.value(f"SELECT count(*) FROM {_RECORDED}", **names)
            if not recorded:
                continue
            done = sum([await self.sql.run(step, **names) for step in await self._steps(table)])
            restored += done
            edited += recorded - done if table in ("rating", "sealed") else 0
        await self.sql.rows("DELETE FROM change WHERE id = :change", change=change)
        return restored, edited

    async def _steps(self, table: str) -> list[str]:
        info = await self.sql.rows("SELECT name FROM pragma_table_info(:name)", name=table)
        columns = [name for (name,) in info]
        was = {name: f"json_extract(before, '$.{name}')" for name in columns}
        update = f"UPDATE OR IGNORE {table} SET {{}} FROM {_RECORDED} AND row_id = id AND {{}}"
        if table in _LASTING:
            # Empty values go back first: one row may hold an IMDb id that is another's.
            return [
                update.format(
                    f"{name} = {was[name]}",
                    f"{name} IS json_extract(after, '$.{name}') AND {name} IS NOT {was[name]}"
                    f" AND {was[name]} {state}",
                )
                for state in ("IS NULL", "IS NOT NULL")
                for name in columns[1:]
            ]
        keys = await self.sql.rows(
            'SELECT "from", "table" FROM pragma_foreign_key_list(:name)', name=table
        )
        possible = "before IS NOT NULL" + "".join(
            f" AND ({was[name]} IS NULL OR {was[name]} IN (SELECT id FROM {parent}))"
            for name, parent in keys
        )
        untouched = f"after = {_as_json(table, columns)}"
        values = ", ".join(f"{name} = {was[name]}" for name in columns[1:])
        return [
            f"DELETE FROM {table} WHERE id IN (SELECT id FROM {table}, {_RECORDED}"
            f" AND row_id = id AND before IS NULL AND {untouched})",
            update.format(values, f"{untouched} AND {possible}"),
            f"INSERT OR IGNORE INTO {table} SELECT {', '.join(was.values())} FROM {_RECORDED}"
            f" AND after IS NULL AND {possible}",
        ]


def _as_json(row: str, columns: list[str]) -> str:
    return "json_object(" + ", ".join(f"'{name}', {row}.{name}" for name in columns) + ")"
