"""From what a member typed to the film that they mean."""

import asyncio
import re
from collections.abc import Iterable
from typing import NamedTuple

from rapidfuzz import fuzz, process

from core.club.club import Club
from core.domain import limits
from core.domain.errors import Refusal
from core.domain.records import NEW, Film
from core.domain.titles import (
    Named,
    imdb_tag,
    name_key,
    read_imdb_id,
    split_bare_year,
    split_year,
    tidy,
    title_key,
    words,
)
from core.store.store import Store

_STORED = re.compile(r"\[#([0-9]{1,18})\]")
AS_TYPED = " (as typed)"
_NEAR = 80  # rapidfuzz's ratio: one slip in five letters
_OFFERED, _NAMESAKES = 5, 3
_NUMERALS = dict(zip(["ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"], "23456789", strict=True))


class Found(NamedTuple):
    film: Film
    others: tuple[Film, ...] = ()  # what else the text could have meant


class Unsure(Refusal):
    """The text is close to these films, the last of which may be the text itself as a new one."""

    def __init__(self, typed: str, candidates: Iterable[Film]) -> None:
        super().__init__(f"Which film do you mean by “{typed}”?")
        self.candidates = list(candidates)


def reference(film: Film) -> str:
    """Text that names exactly this film."""
    if film.id != NEW:
        return stored_reference(film.id)
    return imdb_tag(film.imdb_id) if film.imdb_id else f"{film}{AS_TYPED}"


def stored_reference(id: int) -> str:
    return f"[#{id}]"


def read_stored_reference(text: str) -> int | None:
    found = _STORED.fullmatch(text)
    return int(found[1]) if found else None


def is_as_typed(film: Film) -> bool:
    return film.id == NEW and film.imdb_id is None


def read_title(text: str) -> Named:
    named = split_year(tidy(text))
    if not named.title:
        raise Refusal("Give me a film's title.")
    if len(named.title) > limits.TITLE_LENGTH:
        raise Refusal(f"A title can have {limits.TITLE_LENGTH} characters, and no more.")
    return named


async def find(club: Club, text: str) -> Found:
    """The server's own film, else the catalogue's, else a new one. Raises Unsure if in doubt."""
    if film := await _referenced(club, text):
        return Found(film)
    named = read_title(text)
    typed = Film(NEW, *named)
    own = await _own(club, named)
    match = await asyncio.to_thread(club.catalog.match, text)
    listed = [await _stored(club, Film.of(entry)) for entry in match.candidates[:_OFFERED]]
    exact = listed[0] if match.sure and match.exact else None

    if own and not (exact and _is_another(exact, own[0], named)):
        film = own[0]
    elif match.sure and (listed[0].id != NEW or not await _near(club, named, unlinked_only=True)):
        film = listed[0]
    elif close := _distinct([*await _near(club, named), *listed]):
        if await _own(club, named):  # someone else has added it just now
            return await find(club, text)
        raise Unsure(str(named), [*close[:_OFFERED], typed])
    else:
        return Found(typed)

    keys = {title_key(film.title), title_key(named.title)}
    namesakes = [other for other in listed if title_key(other.title) in keys or other is exact]
    film, *others = _distinct([film, *own, *(f for f in namesakes if named.year in (None, f.year))])
    if others:
        # While a film's night is on, its title means that film: a score must not slip out.
        nights = await club.read.nights.open()
        film, *others = sorted([film, *others], key=lambda film: film.id not in nights)
        del others[_NAMESAKES:]
    only_the_differs = title_key(film.title) == title_key(named.title) and all(
        name_key(other.title) != name_key(named.title) for other in (film, *others)
    )
    if only_the_differs or film.id == NEW:
        others.append(typed)
    return Found(film, tuple(others))


async def keep(club: Club, store: Store, film: Film) -> Film:
    """Store the film. One added in spite of the catalogue's match is never linked to it."""
    declined = is_as_typed(film) and club.catalog.match(str(film)).sure
    return await store.films.ensure(film, link_fixed=declined)


async def is_title(club: Club, text: str) -> bool:
    """Whether the text is, just as it stands, a film that the server or the catalogue has."""
    if await _own(club, read_title(text)):
        return True
    return (await asyncio.to_thread(club.catalog.match, text)).exact


async def suggest(club: Club, text: str, limit: int, own_only: bool = False) -> list[Film]:
    """For autocomplete: the server's films, then the catalogue's."""
    named = split_year(text)
    own = await club.read.films.containing(title_key(named.title), limit)
    if not own and (dated := split_bare_year(text)):
        named, own = dated, await club.read.films.containing(title_key(dated.title), limit)
    own = [film for film in own if named.year in (None, film.year)]
    if own_only:
        return own
    # On a large server a few letters match many of its films: leave the catalogue some room.
    listed = [Film.of(entry) for entry in club.catalog.complete(text, limit)]
    first = limit - min(len(listed), _OFFERED)
    return _distinct([*own[:first], *listed, *own[first:]])[:limit]


async def _referenced(club: Club, text: str) -> Film | None:
    if (id := read_stored_reference(text)) is not None:
        if film := await club.read.films.get(id):
            return film
        raise Refusal("That film is not on this server any more.")
    if text.endswith(AS_TYPED):
        return Film(NEW, *read_title(text.removesuffix(AS_TYPED)))
    if imdb_id := read_imdb_id(text):
        if film := await club.read.films.with_imdb_id(imdb_id):
            return film
        if entry := club.catalog.entry(imdb_id):
            return Film.of(entry)
        raise Refusal(f"I don't know the film {imdb_tag(imdb_id)}. Type its title instead.")
    return None


async def _stored(club: Club, film: Film) -> Film:
    return await club.read.films.with_imdb_id(film.imdb_id) or film


async def _own(club: Club, named: Named) -> list[Film]:
    """The server's films of this name: letter for letter first, then the most rated."""
    readings = [named]
    if named.year:
        readings.append(Named(f"{named.title} {named.year}"))
    elif dated := split_bare_year(named.title):
        readings.append(dated)
    for title, year in readings:
        spellings = await club.read.films.spellings(title_key(title))
        if ids := [spelling.film for spelling in spellings if year in (None, spelling.year)]:
            films = await club.read.films.with_ids(ids)
            return sorted(films, key=lambda film: name_key(film.title) != name_key(title))
    return []


def _is_another(listed: Film, own: Film, named: Named) -> bool:
    """Batman is not the server's The Batman, and a merge does not use up a real film's name."""
    as_named = name_key(own.title) == name_key(named.title) and named.year in (None, own.year)
    return (
        own.imdb_id not in (None, listed.imdb_id)
        and not as_named
        and name_key(listed.title) == name_key(named.title)
    )


async def _near(club: Club, named: Named, unlinked_only: bool = False) -> list[Film]:
    """The server's films that the name could be a slip for, or short for."""
    readings = [named, *filter(None, [split_bare_year(named.title)])]
    keys = [title_key(reading.title) for reading in readings]
    if not unlinked_only:
        known = await club.read.films.keys()
        close = process.extract(keys[0], known, scorer=fuzz.ratio, score_cutoff=_NEAR, limit=10)
        keys += [key for key, _, _ in close]
    ids = [s.film for key in dict.fromkeys(keys) for s in await club.read.films.spellings(key)]
    films = [
        film
        for film in await club.read.films.with_ids(ids)
        if any(_could_be(reading, film) for reading in readings)
    ]
    if unlinked_only:
        return [film for film in films if film.imdb_id is None]
    phrase = f" {' '.join(words(named.title))} "
    longer = await club.read.films.containing(keys[0], _OFFERED) if len(keys[0]) > 3 else []
    return films + [
        film
        for film in longer
        if phrase in f" {' '.join(words(film.title))} " and _could_be(named, film)
    ]


def _could_be(named: Named, film: Film) -> bool:
    """Not if their years or their numbers in a series say otherwise."""
    if named.year and film.year and abs(named.year - film.year) > 1:
        return False
    return _numbers(named.title) == _numbers(film.title)


def _numbers(title: str) -> list[str]:
    return [word for word in (_NUMERALS.get(word, word) for word in words(title)) if word.isdigit()]


def _distinct(films: Iterable[Film]) -> list[Film]:
    seen: dict[object, Film] = {}
    for film in films:
        seen.setdefault(film.imdb_id or film, film)
    return list(seen.values())
