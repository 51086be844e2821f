"""Running statements."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Any

import aiosqlite

from core.store.relations import Relations

Row = Sequence[Any]
Connect = Callable[[], AbstractAsyncContextManager[aiosqlite.Connection]]

# The revision that the running change will be known by.
REVISION = "(SELECT revision FROM server WHERE id = :server)"


class Sql:
    """Binds `:server` in every statement. It is None for those that look across servers."""

    def __init__(self, connect: Connect, relations: Relations, server: int | None) -> None:
        self._connect, self.relations, self.server = connect, relations, server

    async def rows(self, statement: str, /, **values: object) -> list[Row]:
        async with self._connect() as connection:
            return list(await connection.execute_fetchall(statement, self._bound(values)))

    async def column(self, statement: str, /, **values: object) -> list[Any]:
        return [row[0] for row in await self.rows(statement, **values)]

    async def value(self, statement: str, /, **values: object) -> Any:
        """The first row's first value, or None."""
        return next(iter(await self.column(statement, **values)), None)

    async def run(self, statement: str, /, **values: object) -> int:
        """Run a statement that writes, and say how many rows it changed."""
        async with self._connect() as connection:
            return (await connection.execute(statement, self._bound(values))).rowcount

    async def run_each(self, statement: str, rows: Iterable[Mapping[str, object]]) -> None:
        async with self._connect() as connection:
            await connection.executemany(statement, map(self._bound, rows))

    async def update(self, table: str, id: int, /, **values: object) -> None:
        """Set columns of one of the server's rows."""
        columns = ", ".join(f"{name} = :{name}" for name in values)
        await self.run(
            f"UPDATE {table} SET {columns} WHERE id = :id AND server = :server", id=id, **values
        )

    def _bound(self, values: Mapping[str, object]) -> dict[str, object]:
        return {"server": self.server, **values}


class Queries:
    """The statements about one kind of thing."""

    def __init__(self, sql: Sql) -> None:
        self.sql = sql


def listed(values: Iterable[object]) -> str:
    """Any number of values as one parameter, for `IN (SELECT value FROM json_each(:name))`."""
    return json.dumps(list(values))
