"""A server's films, and the spellings that they are known by."""

import json
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from core.domain.records import GIVEN_HERE, NEW, Film, Spelling
from core.domain.titles import Named, name_key, title_key
from core.store.sql import Queries, listed

_FIELDS = ", ".join(Film._fields)
_RATERS = "SELECT count(DISTINCT member) FROM viewing WHERE viewing.film = film_in_use.id"
# Scores given here count first, so that nobody's own diary can put a namesake ahead.
_FAME = f"({_RATERS} AND source IN {GIVEN_HERE}) DESC, ({_RATERS}) DESC, id"


class Link(NamedTuple):
    """What the catalogue says of a film."""

    film: int
    imdb_id: int | None
    year: int | None


class Films(Queries):
    async def all(self) -> dict[int, Film]:
        """Those that are in use, oldest first."""
        return {film.id: film for film in await self._select("film_in_use", "true ORDER BY id")}

    async def unrated(self) -> list[Film]:
        """Those that went out of use when their last rating was taken back."""
        return await self._select(
            "film",
            """id IN (SELECT film FROM unrated WHERE server = :server)
            AND NOT EXISTS (SELECT 1 FROM film_in_use WHERE film_in_use.id = film.id)""",
        )

    async def get(self, film: int) -> Film | None:
        """The film with this id, or the one that it was merged into."""
        found = await self._select(
            "film", "id = (SELECT coalesce(merged_into, id) FROM film WHERE id = :id)", id=film
        )
        return found[0] if found else None

    async def with_ids(self, films: Sequence[int]) -> list[Film]:
        """Those that are in use, the most rated first."""
        return await self._select(
            "film_in_use",
            f"id IN (SELECT value FROM json_each(:ids)) ORDER BY {_FAME}",
            ids=listed(films),
        )

    async def with_imdb_id(self, imdb_id: int | None) -> Film | None:
        found = await self._select("film_in_use", "imdb_id = :imdb_id", imdb_id=imdb_id)
        return found[0] if found else None

    async def is_shared(self, film: int) -> bool:
        """Whether it is on the server for more than members' own imports, feeds and lists."""
        return bool(
            await self.sql.value(
                """SELECT EXISTS (SELECT 1 FROM viewing WHERE film = :film
                    AND source IN (SELECT value FROM json_each(:sources)))
                OR EXISTS (SELECT 1 FROM watchlist WHERE film = :film AND shared)
                OR EXISTS (SELECT 1 FROM night WHERE film = :film AND state != 'cancelled')""",
                film=film,
                sources=json.dumps(GIVEN_HERE),
            )
        )

    async def containing(self, key: str, limit: int) -> list[Film]:
        """For autocomplete: equal, then starting so, then the rest, each with the newest first."""
        return await self._select(
            "film_in_use",
            """id IN (SELECT id FROM film WHERE server = :server AND instr(key, :key))
            ORDER BY key != :key, instr(key, :key) > 1, id DESC LIMIT :limit""",
            key=key,
            limit=limit,
        )

    async def spellings(self, key: str | None = None) -> list[Spelling]:
        """All of them, or those with one key."""
        wanted = "server = :server" if key is None else "server = :server AND key = :key"
        rows = await self.sql.rows(
            f"""SELECT id, title, key, year, twin, imdb_id FROM film_in_use WHERE {wanted}
            UNION ALL
            SELECT film, title, key, year, twin, imdb_id FROM film_alias WHERE {wanted}
            AND EXISTS (SELECT 1 FROM film_in_use WHERE film_in_use.id = film_alias.film)""",
            key=key,
        )
        return [Spelling._make(row) for row in rows]

    async def aliases(self) -> list[Spelling]:
        """The spellings that are remembered, beside the films' own."""
        rows = await self.sql.rows(
            f"""SELECT {", ".join(Spelling._fields)} FROM film_alias
            WHERE server = :server ORDER BY id"""
        )
        return [Spelling._make(row) for row in rows]

    async def with_fixed_links(self) -> list[int]:
        return await self.sql.column("SELECT id FROM film WHERE server = :server AND link_fixed")

    async def keys(self) -> list[str]:
        """Every title's key, of films in use or not."""
        return await self.sql.column("SELECT key FROM film WHERE server = :server")

    async def unlinked(self) -> list[Film]:
        return await self._select("film_in_use", "imdb_id IS NULL AND NOT link_fixed AND NOT twin")

    async def ensure(self, film: Film, link_fixed: bool = False) -> Film:
        """The stored film, added if need be. Two members who add one film together get one."""
        if film.id != NEW:
            return await self.get(film.id) or await self.ensure(film._replace(id=NEW))
        if film.imdb_id:
            same = await self._select("film", "imdb_id = :imdb_id", imdb_id=film.imdb_id)
        else:
            same = await self._select(
                "film",
                "key = :key AND year IS :year AND imdb_id IS NULL AND merged_into IS NULL",
                key=title_key(film.title),
                year=film.year,
            )
            same = [other for other in same if name_key(other.title) == name_key(film.title)]
        if same:
            return same[0]
        return film._replace(id=(await self.add([film], link_fixed))[0])

    async def add(self, films: Sequence[Film], link_fixed: bool = False) -> list[int]:
        """Give each film a row. One that is out of use and has the same IMDb id is taken over."""
        last = await self.sql.value("SELECT seq FROM sqlite_sequence WHERE name = 'film'") or 0
        linked = await self._select(
            "film",
            "imdb_id IN (SELECT value FROM json_each(:wanted))",
            wanted=listed(film.imdb_id for film in films if film.imdb_id),
        )
        taken, fresh = {film.imdb_id: film.id for film in linked}, count(last + 1)
        stored = [film._replace(id=taken.get(film.imdb_id) or next(fresh)) for film in films]
        await self.sql.run_each(
            """INSERT INTO film (id, server, title, key, year, imdb_id, twin, link_fixed)
            VALUES (:id, :server, :title, :key, :year, :imdb_id, :twin, :link_fixed)""",
            (
                {**film._asdict(), "key": title_key(film.title), "link_fixed": link_fixed}
                for film in stored
                if film.id > last
            ),
        )
        return [film.id for film in stored]

    async def remember(self, spellings: Sequence[Spelling]) -> None:
        await self.sql.run_each(
            """INSERT INTO film_alias (server, film, title, key, year, twin, imdb_id)
            SELECT :server, :film, :title, :key, :year, :twin, :imdb_id WHERE NOT EXISTS (
                SELECT 1 FROM film_alias WHERE film = :film
                AND (title, year, twin, imdb_id) IS (:title, :year, :twin, :imdb_id))""",
            (spelling._asdict() for spelling in spellings),
        )

    async def rename(self, film: Film, name: Named) -> None:
        await self._remember_title(film)
        await self.sql.update("film", film.id, key=title_key(name.title), **name._asdict())

    async def merge(self, film: Film, into: Film) -> None:
        """`Belongings.move` then takes its viewings along."""
        await self._remember_title(film)
        await self.sql.run(
            """UPDATE film SET merged_into = :into, imdb_id = NULL
            WHERE server = :server AND :id IN (id, merged_into)""",
            id=film.id,
            into=into.id,
        )
        await self.sql.update(
            "film", into.id, year=into.year or film.year, imdb_id=into.imdb_id or film.imdb_id
        )

    async def relink(self, film: Film, imdb_id: int | None, year: int | None) -> None:
        await self._remember_title(film)
        await self._free([imdb_id])
        await self.sql.update("film", film.id, imdb_id=imdb_id, year=year, link_fixed=True)

    async def link(self, links: Sequence[Link]) -> None:
        """Give films their IMDb id and year, unless another film in use has that id."""
        await self._free([link.imdb_id for link in links])
        await self.sql.run_each(
            """UPDATE OR IGNORE film SET imdb_id = :imdb_id, year = coalesce(year, :year)
            WHERE id = :film AND imdb_id IS NULL AND NOT link_fixed""",
            (link._asdict() for link in links),
        )

    async def _free(self, imdb_ids: Sequence[int | None]) -> None:
        await self.sql.run(
            """UPDATE film SET imdb_id = NULL
            WHERE server = :server AND imdb_id IN (SELECT value FROM json_each(:wanted))
            AND NOT EXISTS (SELECT 1 FROM film_in_use WHERE film_in_use.id = film.id)""",
            wanted=listed(imdb_ids),
        )

    async def _remember_title(self, film: Film) -> None:
        key = title_key(film.title)
        await self.remember(
            [Spelling(film.id, film.title, key, film.year, film.twin, film.imdb_id)]
        )

    async def _select(self, table: str, condition: str, **values: object) -> list[Film]:
        # `+` keeps SQLite from walking the server's films when the condition names a few by id.
        scope = "+server" if condition.startswith("id ") else "server"
        rows = await self.sql.rows(
            f"SELECT {_FIELDS} FROM {table} WHERE {scope} = :server AND {condition}", **values
        )
        return [Film._make(row) for row in rows]
