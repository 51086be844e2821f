"""What is to happen later. A job is written in the transaction that calls for it."""

from core.domain.clock import DAY
from core.domain.records import Job
from core.store.relations import Relations
from core.store.sql import Queries

ADVANCE_NIGHT, REDRAW_NIGHT = "advance night", "redraw night"

_AGAIN = "ON CONFLICT DO UPDATE SET due_at = excluded.due_at, failures = 0, version = version + 1"
_UNDER_WAY = "night.state IN ('planned', 'open')"
# What a night's card shows of other tables.
_SHOWN = {"member": "name", "film": "title, year, imdb_id", "server": "scale, time_zone"}


class Jobs(Queries):
    async def schedule(
        self,
        kind: str,
        due_at: float,
        *,
        night: int | None = None,
        member: int | None = None,
        detail: str = "",
    ) -> None:
        """If that job is waiting already, it is moved to the new time."""
        await self.sql.run(
            f"""INSERT INTO job (kind, server, night, member, detail, due_at)
            VALUES (:kind, :server, :night, :member, :detail, :due_at) {_AGAIN}""",
            kind=kind,
            night=night,
            member=member,
            detail=detail,
            due_at=due_at,
        )

    async def redraw_nights_of(self, imdb_id: int) -> None:
        """On every server that has a night of this film under way."""
        await self.sql.run(
            f"""INSERT INTO job (kind, server, night, due_at)
            SELECT :kind, night.server, night.id, 0 FROM night JOIN film ON film.id = night.film
            WHERE imdb_id = :imdb_id AND {_UNDER_WAY} {_AGAIN}""",
            kind=REDRAW_NIGHT,
            imdb_id=imdb_id,
        )

    async def due(self, now: float) -> list[Job]:
        """Of all servers, oldest first. A chore set by a clock that ran fast is due as well."""
        rows = await self.sql.rows(
            f"""SELECT {", ".join(Job._fields)} FROM job
            WHERE due_at <= :now OR (due_at > :now + {2 * DAY} AND server IS NULL)
            ORDER BY due_at, id""",
            now=now,
        )
        return [Job._make(row) for row in rows]

    async def next_due_at(self) -> float | None:
        due_at: float | None = await self.sql.value("SELECT min(due_at) FROM job")
        return due_at

    async def is_waiting(self, job: Job) -> bool:
        found = await self.sql.rows(
            "SELECT 1 FROM job WHERE (id, version, due_at) = (:id, :version, :due_at)",
            **job._asdict(),
        )
        return bool(found)

    async def finish(self, job: Job, again_at: float | None, failures: int = 0) -> None:
        """A job that was called for anew while it ran stays due."""
        action = (
            "DELETE FROM job"
            if again_at is None
            else "UPDATE job SET due_at = :again_at, failures = :failures"
        )
        await self.sql.run(
            f"{action} WHERE id = :id AND version = :version",
            id=job.id,
            version=job.version,
            again_at=again_at,
            failures=failures,
        )


def night_triggers(relations: Relations) -> str:
    """Whatever touches a night has it looked at again and its card redrawn, so no action must."""
    script = _trigger("night", "INSERT", "night.id = new.id")
    script += _trigger("night", "UPDATE", "night.id = new.id")
    for event, row in (("INSERT", "new"), ("UPDATE", "new"), ("DELETE", "old")):
        for key in relations.to("night"):
            if key.table in relations.undoable:
                script += _trigger(key.table, event, f"night.id = {row}.{key.column}")
        script += _trigger("turn", event, f"night.server = {row}.server AND state = 'planned'")
    for table, columns in _SHOWN.items():
        server = "new.id" if table == "server" else "new.server"
        script += _trigger(
            table, f"UPDATE OF {columns}", f"night.server = {server} AND {_UNDER_WAY}"
        )
    return script


def _trigger(table: str, event: str, which_nights: str) -> str:
    insert = "INSERT INTO job (kind, server, night, due_at) SELECT '{}', night.server, night.id, 0"
    return f"""
    CREATE TEMP TRIGGER tend_{table}_{event.split()[0]} AFTER {event} ON main.{table} BEGIN
        {insert.format(ADVANCE_NIGHT)} FROM night WHERE {which_nights} AND {_UNDER_WAY} {_AGAIN};
        {insert.format(REDRAW_NIGHT)} FROM night JOIN night_card ON night_card.night = night.id
        WHERE {which_nights} AND message IS NOT NULL {_AGAIN};
    END;"""
