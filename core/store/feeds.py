"""The Letterboxd feeds that are followed, and which of their entries have been seen."""

from collections.abc import Iterable
from typing import NamedTuple

from core.domain.records import Source
from core.store.sql import Queries, listed


class Feed(NamedTuple):
    id: int
    member: int
    name: str  # the user name on Letterboxd
    since: int


class Health(NamedTuple):
    read_at: int | None = None  # the last poll that succeeded
    failing_since: int | None = None
    failures: int = 0  # in a row
    trouble: str = ""  # why the last one failed
    told: bool = False  # its owner has heard of these failures


class Checksums(NamedTuple):
    """Of the parts of an entry, as they were when they were taken in. A missing part has 0."""

    name_sum: int
    score_sum: int = 0
    day_sum: int = 0
    review_sum: int = 0


class SeenEntry(NamedTuple):
    number: int
    first_published: int
    film: int | None  # None once the film has been deleted
    viewing: int | None  # None while the film's night is open, and after /unrate
    night: int | None  # the open night for which it was logged, until it has its viewing
    taken: Checksums


class Feeds(Queries):
    async def of_member(self, member: int) -> Feed | None:
        rows = await self.sql.rows(
            f"SELECT {', '.join(Feed._fields)} FROM feed WHERE member = :id AND server = :server",
            id=member,
        )
        return Feed._make(rows[0]) if rows else None

    async def add(self, member: int, name: str, since: int) -> Feed:
        id = await self.sql.value(
            """INSERT INTO feed (server, member, name, since)
            VALUES (:server, :member, :name, :since) RETURNING id""",
            member=member,
            name=name,
            since=since,
        )
        return Feed(id, member, name, since)

    async def remove(self, member: int) -> bool:
        """Whether there was one. Its entries stay seen, in case it is followed again."""
        return bool(await self.sql.run("DELETE FROM feed WHERE member = :id", id=member))

    async def is_posted(self, member: int) -> bool:
        opted_out = "SELECT NOT posts_diary FROM member WHERE id = :id"
        return not await self.sql.value(opted_out, id=member)

    async def set_posted(self, member: int, posted: bool) -> None:
        await self.sql.update("member", member, posts_diary=posted)

    # Polls

    async def health(self, feed: int) -> Health:
        rows = await self.sql.rows(
            f"SELECT {', '.join(Health._fields)} FROM feed_health WHERE feed = :feed", feed=feed
        )
        return Health._make(rows[0]) if rows else Health()

    async def set_health(self, feed: int, health: Health) -> None:
        await self.sql.run(
            f"""REPLACE INTO feed_health (server, feed, {", ".join(Health._fields)})
            VALUES (:server, :feed, {", ".join(f":{field}" for field in Health._fields)})""",
            feed=feed,
            **health._asdict(),
        )

    async def paused_until(self, site: str) -> int:
        """For all servers."""
        until = await self.sql.value("SELECT until FROM site_pause WHERE site = :site", site=site)
        return int(until or 0)

    async def pause(self, site: str, until: int) -> None:
        await self.sql.run("REPLACE INTO site_pause VALUES (:site, :until)", site=site, until=until)

    # Entries

    async def seen(self, member: int, numbers: Iterable[int]) -> dict[int, SeenEntry]:
        """Those of these entries that have been seen, by number."""
        rows = await self.sql.rows(
            f"""SELECT number, first_published, film, viewing, night, {", ".join(Checksums._fields)}
            FROM feed_entry
            WHERE member = :member AND number IN (SELECT value FROM json_each(:numbers))""",
            member=member,
            numbers=listed(numbers),
        )
        return {
            number: SeenEntry(number, first_published, film, viewing, night, Checksums(*sums))
            for number, first_published, film, viewing, night, *sums in rows
        }

    async def note(self, member: int, seen: SeenEntry) -> None:
        changing = ["film", "viewing", "night", *Checksums._fields]
        await self.sql.run(
            f"""INSERT INTO feed_entry (server, member, number, first_published,
                                        {", ".join(changing)})
            VALUES (:server, :member, :number, :first_published,
                    {", ".join(f":{column}" for column in changing)})
            ON CONFLICT DO UPDATE
            SET {", ".join(f"{column} = :{column}" for column in changing)}""",
            member=member,
            **seen._asdict(),
            **seen.taken._asdict(),
        )

    async def claimed(self, member: int, film: int) -> list[int]:
        """The member's viewings of the film that some entry stands for."""
        return await self.sql.column(
            """SELECT viewing FROM feed_entry
            WHERE film = :film AND member = :member AND viewing IS NOT NULL""",
            member=member,
            film=film,
        )

    async def hand_over(self, viewing: int, to: int) -> None:
        await self.sql.run(
            "UPDATE feed_entry SET viewing = :to WHERE viewing = :id", id=viewing, to=to
        )

    async def sealed_source(self, night: int, member: int) -> Source | None:
        """How the member's sealed score arrived, if they have one."""
        source: Source | None = await self.sql.value(
            "SELECT source FROM sealed WHERE night = :night AND member = :member",
            night=night,
            member=member,
        )
        return source
