"""A server's films, and the spellings that they are known by."""

import json
from collections.abc import Sequence
from datetime import date
from itertools import count

from core.analysis.shelf import Shelf
from core.domain.records import NEW, Film, Spelling
from core.domain.titles import Named, name_key, title_key
from core.store.sql import Queries

_FIELDS = ", ".join(Film._fields)
_FAME = "(SELECT count(*) FROM rating WHERE rating.film = shelf.id) DESC, id"
_SPELLINGS = """(
    SELECT id AS film, title, key, year, twin, imdb_id FROM shelf WHERE server = :server {0}
    UNION ALL
    SELECT film, title, key, year, twin, imdb_id FROM film_alias WHERE server = :server {0}
    AND EXISTS (SELECT 1 FROM shelf WHERE shelf.id = film_alias.film)
)"""


class Films(Queries):
    async def shelf(self) -> Shelf:
        """All that are in use."""
        [(ids, imdb_ids, lines)] = await self.sql.rows(
            f"""SELECT json_group_array(id), json_group_array(coalesce(imdb_id, 0)),
            CAST(group_concat(json_array({_FIELDS}) || char(10), '') AS BLOB)
            FROM shelf WHERE server = :server"""
        )
        return Shelf(json.loads(ids), json.loads(imdb_ids), lines or b"")

    async def get(self, film: int) -> Film | None:
        """The film with this id, or the one that it was merged into."""
        found = await self._select(
            "film", "id = (SELECT coalesce(merged_into, id) FROM film WHERE id = :id)", id=film
        )
        return found[0] if found else None

    async def with_ids(self, films: Sequence[int]) -> list[Film]:
        """The most rated first."""
        return await self._select(
            "shelf",
            f"id IN (SELECT value FROM json_each(:ids)) ORDER BY {_FAME}",
            ids=json.dumps(films),
        )

    async def with_imdb_id(self, imdb_id: int | None) -> Film | None:
        found = await self._select("shelf", "imdb_id = :imdb_id", imdb_id=imdb_id)
        return found[0] if found else None

    async def containing(self, key: str, limit: int) -> list[Film]:
        """For autocomplete: equal, then starting so, then the rest, each with the newest first."""
        return await self._select(
            "shelf",
            """id IN (SELECT id FROM film WHERE server = :server AND instr(key, :key))
            ORDER BY key != :key, instr(key, :key) > 1, id DESC LIMIT :limit""",
            key=key,
            limit=limit,
        )

    async def spellings(self, key: str | None = None) -> list[Spelling]:
        """All of them, or those with one key."""
        source = _SPELLINGS.format("" if key is None else "AND key = :key")
        return [
            Spelling._make(row) for row in await self.sql.many(Spelling._fields, source, key=key)
        ]

    async def keys(self) -> list[str]:
        """Every title's key, of films in use or not."""
        (keys,) = await self.sql.columns(["key"], "film WHERE server = :server")
        return list(json.loads(keys))

    async def unlinked(self) -> list[Film]:
        rows = await self.sql.many(
            Film._fields,
            "shelf WHERE server = :server AND imdb_id IS NULL AND NOT link_fixed AND NOT twin",
        )
        return [Film._make(row) for row in rows]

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
        linked = await self.sql.many(
            ["imdb_id", "id"],
            "film WHERE server = :server AND imdb_id IN (SELECT value FROM json_each(:wanted))",
            wanted=json.dumps([film.imdb_id for film in films if film.imdb_id]),
        )
        taken, fresh = {row[0]: row[1] for row in linked}, count(last + 1)
        ids: list[int] = [taken.get(film.imdb_id) or next(fresh) for film in films]
        await self.sql.each(
            "id, title, key, year, imdb_id, twin",
            [
                (id, f.title, title_key(f.title), f.year, f.imdb_id, f.twin)
                for id, f in zip(ids, films, strict=True)
                if id > last
            ],
            "INSERT INTO film (id, title, key, year, imdb_id, twin, server, link_fixed)"
            " SELECT *, :server, :fixed FROM given",
            fixed=link_fixed,
        )
        return ids

    async def remember(self, spellings: Sequence[Spelling]) -> None:
        await self.sql.each(
            ", ".join(Spelling._fields),
            spellings,
            """INSERT INTO film_alias (film, title, key, year, twin, imdb_id, server)
            SELECT *, :server FROM given WHERE NOT EXISTS (
                SELECT 1 FROM film_alias AS known WHERE known.film = given.film
                AND (known.title, known.year, known.twin, known.imdb_id)
                 IS (given.title, given.year, given.twin, given.imdb_id))""",
        )

    async def rename(self, film: Film, name: Named) -> None:
        await self._remember_title(film)
        await self._set(film, title=name.title, key=title_key(name.title), year=name.year)

    async def merge(self, film: Film, into: Film) -> None:
        """`Tables.settle` then moves its ratings."""
        await self._remember_title(film)
        await self.sql.rows(
            "UPDATE film SET merged_into = :into, imdb_id = NULL"
            " WHERE server = :server AND :id IN (id, merged_into)",
            id=film.id,
            into=into.id,
        )
        await self._set(
            into,
            year=into.year or film.year,
            imdb_id=into.imdb_id or film.imdb_id,
            watched_on=into.watched_on or film.watched_on,
            picker=into.picker or film.picker,
        )

    async def relink(self, film: Film, imdb_id: int | None, year: int | None) -> None:
        await self._remember_title(film)
        await self._free([(film.id, imdb_id, year)])
        await self._set(film, imdb_id=imdb_id, year=year, link_fixed=True)

    async def link(self, links: Sequence[tuple[int, int | None, int | None]]) -> None:
        """Give films their (IMDb id, year), unless another film in use has that id."""
        await self._free(links)
        await self.sql.each(
            "film, imdb, released",
            links,
            """UPDATE OR IGNORE film SET imdb_id = imdb, year = coalesce(year, released)
            FROM given WHERE +server = :server AND id = given.film
            AND imdb_id IS NULL AND NOT link_fixed""",
        )

    async def mark_watched(
        self, marks: Sequence[tuple[int, date | str | None, int | None]]
    ) -> None:
        """Set films' (date, picker), where these are given."""
        await self.sql.each(
            "film, day, chooser",
            marks,
            """UPDATE film SET watched_on = coalesce(day, watched_on),
            picker = coalesce(chooser, picker)
            FROM given WHERE +server = :server AND id = given.film""",
        )

    async def _free(self, links: Sequence[tuple[int, int | None, int | None]]) -> None:
        await self.sql.each(
            "film, imdb, released",
            links,
            """UPDATE film SET imdb_id = NULL
            WHERE server = :server AND imdb_id IN (SELECT imdb FROM given)
            AND NOT EXISTS (SELECT 1 FROM shelf WHERE shelf.id = film.id)""",
        )

    async def _remember_title(self, film: Film) -> None:
        key = title_key(film.title)
        await self.remember(
            [Spelling(film.id, film.title, key, film.year, film.twin, film.imdb_id)]
        )

    async def _set(self, film: Film, **values: object) -> None:
        columns = ", ".join(f"{name} = :{name}" for name in values)
        await self.sql.rows(
            f"UPDATE film SET {columns} WHERE server = :server AND id = :id", id=film.id, **values
        )

    async def _select(self, table: str, condition: str, **values: object) -> list[Film]:
        # `+` keeps SQLite from walking the server's films when the condition names a few by id.
        scope = "+server" if condition.startswith("id ") else "server"
        rows = await self.sql.rows(
            f"SELECT {_FIELDS} FROM {table} WHERE {scope} = :server AND {condition}", **values
        )
        return [Film._make(row) for row in rows]
