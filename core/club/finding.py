"""From what a member typed to the film that they mean."""

import asyncio
import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from rapidfuzz import fuzz, process

from core.club.club import Club
from core.club.labelling import DOT, labels, with_label
from core.domain import limits
from core.domain.errors import Refusal
from core.domain.rating_lines import Known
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
_DIFFERENT = "A different film"
_NEAR = 80  # rapidfuzz's ratio: one slip in five letters
_OFFERED = 5
_NUMERALS = dict(zip(["ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"], "23456789", strict=True))


class Found(NamedTuple):
    film: Film
    others: Mapping[Film, str] = {}  # what else the text could have meant, with labels


class Unsure(Refusal):
    """The text could mean these films, the last of which is the text itself as a new one."""

    def __init__(self, typed: Named, candidates: Mapping[Film, str]) -> None:
        if candidates:
            super().__init__(f"Which film do you mean by “{typed}”?")
        else:
            super().__init__(f"I can't find “{typed}”. Check the spelling, or add it as new.")
        self.typed = Film(NEW, *typed)
        self.candidates = {**candidates, self.typed: f"New: {typed}"}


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
    """The server's own film, else the catalogue's. Raises Unsure if in doubt.

    A title like no other is taken for a new film only if there is no catalogue to know better.
    """
    if film := await _referenced(club, text) or await _labelled(club, text):
        return Found(film)
    named = read_title(text)
    own = await _own(club, named)
    match = await asyncio.to_thread(club.catalog.match, text)
    listed = [await _stored(club, Film.of(entry)) for entry in match.candidates[:_OFFERED]]
    exact = listed[0] if match.sure and match.exact else None

    if own and not (exact and await _comes_first(club, exact, own[0], named)):
        film = own[0]
    elif match.sure and (listed[0].id != NEW or not await _near(club, named, unlinked_only=True)):
        film = listed[0]
    else:
        close = _distinct([*await _near(club, named), *listed])[:_OFFERED]
        if not own and (added_just_now := await _own(club, named)):
            return Found(added_just_now[0])
        if close or club.catalog.stamp:
            raise Unsure(named, labels(club.catalog, close))
        return Found(Film(NEW, *named))

    keys = {title_key(film.title), title_key(named.title)}
    namesakes = [
        other
        for other in listed
        if (title_key(other.title) in keys or other is exact) and named.year in (None, other.year)
    ]
    return await _among_namesakes(club, named, _distinct([film, *own, *namesakes]))


async def find_again(club: Club, text: str, film: Film) -> Found:
    """The film that the text was taken for, with whatever else it could have meant."""
    try:
        others = (await find(club, text)).others
    except Unsure as unsure:
        others = unsure.candidates
    others = {**others, Film(NEW, *read_title(text)): _DIFFERENT}
    return Found(film, {other: label for other, label in others.items() if other != film})


async def recognise(club: Club, text: str) -> Known:
    """How well the text, just as it stands, names a film of the server or the catalogue."""
    is_reference = read_stored_reference(text) or read_imdb_id(text) or text.endswith(AS_TYPED)
    if is_reference or await _own(club, split_year(text)) or await _labelled(club, text):
        return Known.EXACTLY
    match = await asyncio.to_thread(club.catalog.match, text)
    if match.exact or any(title_key(entry.title) == title_key(text) for entry in match.candidates):
        return Known.EXACTLY
    return Known.ROUGHLY if match.sure else Known.NO


async def keep(club: Club, store: Store, film: Film) -> Film:
    """Store the film. One added in spite of the catalogue's match is never linked to it."""
    declined = is_as_typed(film) and club.catalog.match(str(film)).sure
    return await store.films.ensure(film, link_fixed=declined)


async def suggest(club: Club, text: str, limit: int, own_only: bool = False) -> dict[Film, str]:
    """For autocomplete: the server's films, then the catalogue's, with labels."""
    named = split_year(text)
    own = await club.read.films.containing(title_key(named.title), limit)
    if not own and (dated := split_bare_year(text)):
        named, own = dated, await club.read.films.containing(title_key(dated.title), limit)
    own = [film for film in own if named.year in (None, film.year)]
    if own_only:
        return labels(club.catalog, own)
    # On a large server a few letters match many of its films: leave the catalogue some room.
    listed = [Film.of(entry) for entry in club.catalog.complete(text, limit)]
    first = limit - min(len(listed), _OFFERED)
    return labels(club.catalog, _distinct([*own[:first], *listed, *own[first:]])[:limit])


async def _among_namesakes(club: Club, named: Named, films: list[Film]) -> Found:
    """Take the first, and offer the rest."""
    if len(films) > 1:
        # While a film's night is on, its title means that film: a score must not slip out.
        nights = await club.read.nights.open()
        films = sorted(films, key=lambda film: film.id not in nights)[: 1 + _OFFERED]
    film, others = films[0], labels(club.catalog, films)
    del others[film]
    only_the_differs = title_key(film.title) == title_key(named.title) and all(
        name_key(other.title) != name_key(named.title) for other in films
    )
    if only_the_differs or film.id == NEW:
        others[Film(NEW, *named)] = _DIFFERENT
    return Found(film, others)


async def _labelled(club: Club, text: str) -> Film | None:
    """Discord sometimes sends a suggestion's label for its value."""
    title, dot, _ = text.rpartition(DOT)
    if not dot:
        return None
    match = await asyncio.to_thread(club.catalog.match, title)
    films = [*await _own(club, split_year(title)), *map(Film.of, match.candidates)]
    film = with_label(club.catalog, films, text)
    return await _stored(club, film) if film else None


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


async def _comes_first(club: Club, listed: Film, own: Film, named: Named) -> bool:
    """Whether the catalogue's film of this very title is likelier than the server's namesake."""
    if own.imdb_id in (None, listed.imdb_id):
        return False
    # Batman is not the server's The Batman, and a merge does not use up a real film's name.
    as_named = name_key(own.title) == name_key(named.title) and named.year in (None, own.year)
    if not as_named and name_key(listed.title) == name_key(named.title):
        return True
    # One member's import must not change what a title means for the others.
    return not await club.read.films.is_shared(own.id)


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
