"""Everything that is stored about one server, by topic."""

from typing import Literal, NamedTuple

from core.analysis.shelf import Shelf
from core.domain.records import NEW, Census, Member
from core.domain.scores import DEFAULT_SCALE
from core.store.erasure import Erasure
from core.store.films import Films
from core.store.journal import Journal
from core.store.members import Members
from core.store.nights import Nights
from core.store.payloads import ButtonPayloads
from core.store.ratings import Ratings
from core.store.sql import Execute, Sql
from core.store.watchlists import Wishes

# The tables whose rows belong to a film or a member, and so follow a merge or a deletion.
_BELONGINGS = {
    "film": ("rating", "forecast", "wish", "film_alias", "night"),
    "member": ("rating", "forecast", "wish", "member_alias", "night_guess", "sealed"),
}


class ServerSettings(NamedTuple):
    scale: float = DEFAULT_SCALE
    revision: int = 0


class Tables:
    """No query here can reach another server's rows."""

    def __init__(self, execute: Execute, server: int) -> None:
        self._sql = sql = Sql(execute, server)
        self.members = Members(sql)
        self.films = Films(sql)
        self.ratings = Ratings(sql)
        self.wishes = Wishes(sql)
        self.nights = Nights(sql)
        self.journal = Journal(sql)
        self.stash = ButtonPayloads(sql)
        self.erasure = Erasure(sql)
        self.change = NEW  # the id of the change being recorded, for an Undo button

    async def standing(self) -> ServerSettings:
        rows = await self._sql.rows("SELECT scale, revision FROM server WHERE id = :server")
        return ServerSettings._make(rows[0]) if rows else ServerSettings()

    async def census(self) -> Census:
        [counts] = await self._sql.rows(
            """SELECT (SELECT count(*) FROM rating WHERE server = :server),
            (SELECT count(*) FROM film WHERE server = :server),
            (SELECT count(*) FROM member WHERE server = :server)"""
        )
        return Census._make(counts)

    async def contents(self) -> tuple[ServerSettings, dict[int, Member], Shelf, dict[str, str]]:
        """What a snapshot is made of."""
        return (
            await self.standing(),
            await self.members.roster(),
            await self.films.shelf(),
            await self.ratings.all(),
        )

    async def advance(self, steps: int) -> None:
        """Store the server if it is new, and raise its revision."""
        await self._sql.rows(
            """INSERT INTO server (id, scale, revision) VALUES (:server, :scale, :steps)
            ON CONFLICT DO UPDATE SET revision = revision + :steps""",
            scale=DEFAULT_SCALE,
            steps=steps,
        )

    async def set_scale(self, scale: float) -> None:
        await self._sql.rows("UPDATE server SET scale = :scale WHERE id = :server", scale=scale)

    async def set_linked_edition(self, edition: float) -> None:
        await self._sql.rows(
            "UPDATE server SET linked_edition = :edition WHERE id = :server", edition=edition
        )

    async def clear(self, owner: Literal["film", "member"], id: int) -> None:
        """Delete all that belongs to a film or a member."""
        for table in _BELONGINGS[owner]:
            await self._sql.rows(
                f"DELETE FROM {table} WHERE server = :server AND {owner} = :id", id=id
            )
        if owner == "member":
            await self._sql.rows(
                "UPDATE film SET picker = NULL WHERE server = :server AND picker = :id", id=id
            )

    async def settle(self) -> None:
        """After a merge or an undo, move rows to the film or member that theirs was merged into.

        Where both had one, the row that was there already stays.
        """
        pointers = [
            (owner, table, owner) for owner, tables in _BELONGINGS.items() for table in tables
        ]
        pointers += [("member", "film", "picker"), ("member", "night", "picker")]
        for owner, table, column in pointers:
            merged = f"{column} IN (SELECT id FROM {owner} WHERE server = :server AND merged_into)"
            await self._sql.rows(
                f"""UPDATE OR IGNORE {table} SET {column} =
                (SELECT merged_into FROM {owner} WHERE id = {table}.{column}) WHERE {merged}"""
            )
            if column == owner:
                await self._sql.rows(f"DELETE FROM {table} WHERE {merged}")
        await self._sql.rows(
            """UPDATE member SET state = 'active' WHERE server = :server AND state = 'absent'
            AND (EXISTS (SELECT 1 FROM rating WHERE member = member.id)
              OR id IN (SELECT member FROM wish WHERE server = :server)
              OR id IN (SELECT member FROM sealed WHERE server = :server)
              OR EXISTS (SELECT 1 FROM film WHERE picker = member.id)
              OR id IN (SELECT picker FROM night WHERE server = :server))"""
        )
