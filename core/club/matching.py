"""Which film each row of a file or a feed is. `finding` does the same for what a member types.

First the catalogue identifies the rows, which is slow and needs no transaction. Then they are
matched with the server's films, which changes nothing.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from core.catalog import Catalog
from core.domain.facts import Entry
from core.domain.records import NEW, Film, Spelling
from core.domain.titles import Named, name_key, title_key
from core.files.contents import FilmRow
from core.store.store import Store


class Identity(NamedTuple):
    """A row, and what the catalogue makes of it."""

    row: FilmRow
    twin: int  # its place among the rows of that title and year
    film: FilmRow  # as the server would store it


@dataclass(frozen=True, eq=False, slots=True)
class NewFilm:
    """A film that the server lacks. Rows that are one film share one of these."""

    title: str
    year: int | None
    imdb_id: int | None
    twin: int
    link_fixed: bool

    def __str__(self) -> str:
        return str(Named(self.title, self.year))


Match = Film | NewFilm


def identify(rows: Sequence[FilmRow], catalog: Catalog, *, personal: bool) -> list[Identity]:
    """Link each row to the catalogue where that is sure.

    A person's own file is not trusted to name a film for others: a linked film takes the
    catalogue's title and year, and an IMDb id that the catalogue lacks links nothing.
    """
    names = [(name_key(row.title), row.year) for row in rows]
    listed = catalog.entries(row.imdb_id for row in rows if row.imdb_id) if personal else {}
    # A title cannot say which of two namesakes is meant.
    rows_named = Counter(names)
    by_title = [
        at
        for at, row in enumerate(rows)
        if rows_named[names[at]] == 1 and not row.link_fixed
        if row.imdb_id is None or (personal and row.imdb_id not in listed)
    ]
    found = catalog.link([Named(rows[at].title, rows[at].year) for at in by_title])
    linked = dict(zip(by_title, found, strict=True))

    identities, earlier = [], Counter[object]()
    for at, row in enumerate(rows):
        twin = max(row.twin, earlier[names[at]])
        earlier[names[at]] += 1
        entry = linked.get(at) or listed.get(row.imdb_id or 0)
        identities.append(_identity(row, twin, entry, personal=personal))
    return identities


def _identity(row: FilmRow, twin: int, entry: Entry | None, *, personal: bool) -> Identity:
    if entry and personal:
        film = FilmRow(entry.title, entry.year or row.year, entry.imdb_id)
    elif entry:
        title = entry.title if name_key(entry.title) == name_key(row.title) else row.title
        film = FilmRow(title, row.year or entry.year, entry.imdb_id)
    else:
        film = row._replace(imdb_id=None if personal else row.imdb_id, twin=twin)
    return Identity(row, twin, film)


class Matcher:
    """Two rows that one member rated are two films, unless a manager has merged them."""

    def __init__(
        self, films: Mapping[int, Film], spellings: Iterable[Spelling], join_undated: bool = True
    ) -> None:
        self._films, self._join_undated = films, join_undated
        self._spellings = defaultdict[str, list[Spelling]](list)
        for spelling in spellings:
            if spelling.film in films:
                self._spellings[spelling.key].append(spelling)
        self._by_imdb_id: dict[int | None, Match] = {
            film.imdb_id: film for film in films.values() if film.imdb_id
        }
        self._raters = defaultdict[Match, set[int]](set)
        # Places of the rows that were, or could be, taken for a namesake here that has no year.
        self.undated: list[int] = []

    def match(self, rows: Sequence[Identity], raters: Sequence[Collection[int]]) -> list[Match]:
        """`raters` says for each row who rated it."""
        rows_titled = Counter(title_key(identity.row.title) for identity in rows)
        order = sorted(range(len(rows)), key=lambda at: _vagueness(rows[at]))
        found: dict[int, Match] = {}
        for at in order:
            if film := self._remembered(rows[at], raters[at]):
                found[at] = self._claim(film, raters[at])
        for at in (at for at in order if at not in found):
            match = self._recognised(rows[at], raters[at])
            is_alone = rows_titled[title_key(rows[at].row.title)] == 1
            if not match and is_alone and (undated := self._without_year(rows[at], raters[at])):
                self.undated.append(at)
                match = undated if self._join_undated else None
            found[at] = self._claim(match or self._new(rows[at]), raters[at])
        return [found[at] for at in range(len(rows))]

    def _remembered(self, identity: Identity, raters: Collection[int]) -> Match | None:
        """The film that is, or once was, spelt just so."""
        row = identity.row
        films = [
            self._films[known.film]
            for known in self._spellings.get(title_key(row.title), ())
            if (known.year, known.twin) == (row.year, identity.twin)
            and name_key(known.title) == name_key(row.title)
            and self._could_be(identity, self._films[known.film], known)
        ]
        films.sort(key=lambda film: film.imdb_id != identity.film.imdb_id)
        return self._free(films, raters) or next(iter(films), None)

    def _recognised(self, identity: Identity, raters: Collection[int]) -> Match | None:
        row, namesakes = identity.row, self._namesakes(identity)
        same_id = self._by_imdb_id.get(identity.film.imdb_id or row.imdb_id)
        linked = [same_id] if same_id else []
        if row.year or row.imdb_id or row.link_fixed:
            return self._free([*linked, *(f for f in namesakes if f.year == row.year)], raters)
        # As when typed: a bare title means the server's own film before the catalogue's.
        literal = [
            self._films[known.film]
            for known in self._spellings.get(title_key(row.title), ())
            if name_key(self._films[known.film].title) == name_key(row.title)
        ]
        literal.sort(key=lambda film: film != same_id)
        return self._free([*literal, *linked, *namesakes], raters)

    def _without_year(self, identity: Identity, raters: Collection[int]) -> Match | None:
        return self._free((f for f in self._namesakes(identity) if f.year is None), raters)

    def _new(self, identity: Identity) -> NewFilm:
        row, twin, film = identity
        if film.imdb_id in self._by_imdb_id:  # another row of the same member has that film
            return NewFilm(row.title, row.year, None, twin, row.link_fixed)
        new = NewFilm(film.title, film.year, film.imdb_id, film.twin, film.link_fixed)
        if new.imdb_id:
            self._by_imdb_id[new.imdb_id] = new
        return new

    def _namesakes(self, identity: Identity) -> list[Film]:
        keys = dict.fromkeys(title_key(named.title) for named in (identity.row, identity.film))
        spellings = [known for key in keys for known in self._spellings.get(key, ())]
        return [
            film
            for known in spellings
            if self._could_be(identity, film := self._films[known.film], known)
        ]

    def _could_be(self, identity: Identity, film: Film, spelling: Spelling) -> bool:
        """Not if they have two IMDb ids, or the row was unlinked on purpose and the film is not."""
        row = identity.row
        if row.link_fixed and row.imdb_id is None:
            return film.imdb_id is None
        stated = (
            known.imdb_id
            for known in self._spellings[spelling.key]
            if known.film == film.id and known.imdb_id
        )
        theirs = spelling.imdb_id or film.imdb_id or next(stated, None)
        # The catalogue's guess at a bare title gives way to what the server has by that title.
        ours = row.imdb_id or (identity.film.imdb_id if row.year != spelling.year else None)
        return None in (ours, theirs) or ours == theirs

    def _free(self, films: Iterable[Match], raters: Collection[int]) -> Match | None:
        return next((f for f in films if self._raters[f].isdisjoint(raters)), None)

    def _claim(self, film: Match, raters: Collection[int]) -> Match:
        self._raters[film].update(raters)
        return film


async def known_films(store: Store) -> tuple[dict[int, Film], list[Spelling]]:
    """What rows are matched with. An unrated film is among them, so that it does not come back."""
    unrated = {film.id: film for film in await store.films.unrated()}
    spellings = await store.films.spellings()
    spellings += (
        Spelling(film.id, film.title, title_key(film.title), film.year, film.twin, film.imdb_id)
        for film in unrated.values()
    )
    if unrated:
        spellings += [alias for alias in await store.films.aliases() if alias.film in unrated]
    return await store.films.all() | unrated, spellings


async def match_own(store: Store, rows: Sequence[Identity]) -> list[Match]:
    """For a few different films of one member's, such as a feed's."""
    return Matcher(*await known_films(store)).match(rows, [{0}] * len(rows))


async def keep_all(store: Store, matches: Iterable[Match]) -> dict[Match, Film]:
    """Each as a stored film. Those that are new are added."""
    distinct = dict.fromkeys(matches)
    stored: dict[Match, Film] = {film: film for film in distinct if isinstance(film, Film)}
    for link_fixed in (False, True):
        new = [f for f in distinct if isinstance(f, NewFilm) and f.link_fixed == link_fixed]
        films = [Film(NEW, f.title, f.year, f.imdb_id, f.twin) for f in new]
        ids = await store.films.add(films, link_fixed)
        for match, film, id in zip(new, films, ids, strict=True):
            stored[match] = film._replace(id=id)
    return stored


def _vagueness(identity: Identity) -> tuple[bool, ...]:
    """Rows that say most about their film choose first."""
    row, film = identity.row, identity.film
    is_renamed = (name_key(row.title), row.year) != (name_key(film.title), film.year)
    return row.imdb_id is None, row.year is None, is_renamed
