"""Queries on behalf of one server."""

import json
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any

Row = Sequence[Any]
Execute = Callable[[str, Mapping[str, object]], Awaitable[list[Row]]]

# The revision that the running change will be known by.
REVISION = "(SELECT revision FROM server WHERE id = :server)"

_BATCH = 10_000  # rows: encoding more at once would hold up the event loop


class Sql:
    """Binds `:server` in every statement.

    Bulk data crosses as JSON. The sqlite3 module gives up the interpreter's lock at every row,
    and beside a busy thread each row then waits milliseconds to get it back.
    """

    def __init__(self, execute: Execute, server: int) -> None:
        self._execute = execute
        self.server = server

    async def rows(self, statement: str, **values: object) -> list[Row]:
        return await self._execute(statement, {"server": self.server, **values})

    async def run(self, statement: str, **values: object) -> int:
        """Run a statement that writes, and say how many rows it changed."""
        await self.rows(statement, **values)
        return int(await self.value("SELECT changes()"))

    async def value(self, statement: str, **values: object) -> Any:
        rows = await self.rows(statement, **values)
        return rows[0][0] if rows else None

    async def columns(self, names: Sequence[str], source: str, **values: object) -> list[str]:
        """Each named column of `SELECT … FROM source`, as a JSON array."""
        arrays = ", ".join(f"json_group_array({name})" for name in names)
        return list((await self.rows(f"SELECT {arrays} FROM {source}", **values))[0])

    async def many(self, names: Sequence[str], source: str, **values: object) -> list[Row]:
        """Like `rows`, for results that can be long."""
        columns = await self.columns(names, source, **values)
        return list(zip(*map(json.loads, columns), strict=True))

    async def each(self, names: str, rows: Sequence[Row], statement: str, **values: object) -> None:
        """Run a statement in which `rows` are the table `given`, with these column names."""
        cells = ", ".join(f"json_extract(value, '$[{i}]')" for i in range(names.count(",") + 1))
        given = f"WITH given ({names}) AS (SELECT {cells} FROM json_each(:given))"
        for start in range(0, len(rows), _BATCH):
            batch = json.dumps(rows[start : start + _BATCH], default=str)
            await self.rows(f"{given} {statement}", given=batch, **values)


class Queries:
    """The queries about one kind of thing."""

    def __init__(self, sql: Sql) -> None:
        self.sql = sql
