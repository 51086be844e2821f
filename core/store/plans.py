"""The plans of nights, and the series that they belong to."""

from datetime import date, datetime

from core.domain.plans import Plan, Series
from core.store.sql import Queries


class Plans(Queries):
    """Every list is earliest first."""

    async def of_night(self, night: int) -> Plan | None:
        return next(iter(await self._select("night = :night", night=night)), None)

    async def under_way(self) -> list[Plan]:
        return await self._select("state IN ('planned', 'open')")

    async def upcoming(self) -> list[Plan]:
        return await self._select("state = 'planned'")

    async def awaiting_a_turn(self) -> list[Plan]:
        return await self._select("state = 'planned' AND film IS NULL AND choosing = 'turns'")

    async def using_a_turn(self) -> list[Plan]:
        return await self._select("state != 'cancelled' AND chooser IS NOT NULL")

    async def add(self, plan: Plan) -> None:
        await self.sql.run(
            """INSERT INTO plan (server, night, starts_at, set_at, choosing, chooser, series)
            VALUES (:server, :night, :starts_at, :set_at, :choosing, :chooser, :series)""",
            **plan._asdict(),
        )

    async def edit(self, plan: Plan, **values: object) -> None:
        await self.sql.update("plan", plan.id, **values)

    async def event(self, night: int) -> int | None:
        event: int | None = await self.sql.value(
            "SELECT event FROM night_event WHERE night = :night", night=night
        )
        return event

    async def set_event(self, night: int, event: int | None) -> None:
        await self.sql.run("DELETE FROM night_event WHERE night = :night", night=night)
        await self.sql.run(
            """INSERT INTO night_event SELECT id, server, :event FROM night
            WHERE id = :night AND :event IS NOT NULL""",
            night=night,
            event=event,
        )

    async def note_told_of_events(self) -> None:
        await self.sql.run("UPDATE server SET told_of_events = true WHERE id = :server")

    async def told_of_events(self) -> bool:
        return bool(await self.sql.value("SELECT told_of_events FROM server WHERE id = :server"))

    async def _select(self, condition: str, **values: object) -> list[Plan]:
        rows = await self.sql.rows(
            f"""SELECT {", ".join(f"plan.{field}" for field in Plan._fields)}
            FROM plan JOIN night ON night.id = plan.night
            WHERE plan.server = :server AND {condition} ORDER BY starts_at, plan.id""",
            **values,
        )
        return [Plan._make(row) for row in rows]


class AllSeries(Queries):
    async def all(self) -> dict[int, Series]:
        """Oldest first."""
        rows = await self.sql.rows(
            f"SELECT {', '.join(Series._fields)} FROM series WHERE server = :server ORDER BY id"
        )
        return {
            id: Series(id, repeat, datetime.fromisoformat(first), date.fromisoformat(latest), *rest)
            for id, repeat, first, latest, *rest in rows
        }

    async def get(self, series: int | None) -> Series | None:
        return (await self.all()).get(series) if series else None

    async def add(self, series: Series) -> Series:
        id = await self.sql.value(
            """INSERT INTO series (server, repeat, first, latest, choosing, channel, host_account)
            VALUES (:server, :repeat, :first, :latest, :choosing, :channel, :host_account)
            RETURNING id""",
            **_columns(series),
        )
        return series._replace(id=id)

    async def save(self, series: Series) -> None:
        columns = _columns(series)
        del columns["id"]
        await self.sql.update("series", series.id, **columns)

    async def delete(self, series: int) -> None:
        await self.sql.run("DELETE FROM series WHERE id = :id AND server = :server", id=series)


def _columns(series: Series) -> dict[str, object]:
    return series._asdict() | {"first": series.first.isoformat()}


class NightNotes(Queries):
    """What has been said or done for a night: under each topic, only the latest."""

    async def of_night(self, night: int) -> dict[str, str]:
        rows = await self.sql.rows(
            "SELECT topic, about FROM night_note WHERE night = :night", night=night
        )
        return dict(map(tuple, rows))

    async def on(self, topic: str) -> dict[int, str]:
        """By night."""
        rows = await self.sql.rows(
            "SELECT night, about FROM night_note WHERE server = :server AND topic = :topic",
            topic=topic,
        )
        return dict(map(tuple, rows))

    async def note(self, night: int, topic: str, about: object = "") -> bool:
        """Whether that is news."""
        return bool(
            await self.sql.run(
                """INSERT INTO night_note VALUES (:night, :server, :topic, :about)
                ON CONFLICT DO UPDATE SET about = :about WHERE about != :about""",
                night=night,
                topic=topic,
                about=str(about),
            )
        )

    async def drop(self, night: int, topic: str) -> None:
        await self.sql.run(
            "DELETE FROM night_note WHERE night = :night AND topic = :topic",
            night=night,
            topic=topic,
        )
