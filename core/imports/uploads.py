"""Uploaded files, kept in memory while they are previewed. None ever reaches the disk."""

import asyncio
import secrets
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple
from weakref import WeakKeyDictionary

from cachetools import TTLCache

from core import files
from core.club import Club, Clubs
from core.club.matching import Identity
from core.domain import limits
from core.domain.clock import HOUR
from core.domain.errors import Refusal
from core.files import Known
from core.files.contents import Contents
from core.files.reading import Choices
from core.imports.corrections import is_same_file
from core.imports.knowledge import known_to
from core.imports.namesakes import apply_choices
from core.imports.request import identify_films

_AT_ONCE = 2  # each reader is a process
_BYTES_KEPT = 4 * limits.FILE_BYTES


class Result(NamedTuple):
    contents: Contents
    identified: list[Identity]


@dataclass
class Upload:
    name: str
    data: bytes
    id: int = field(default_factory=lambda: secrets.randbelow(10**9))
    remembered: Choices = field(default_factory=dict)  # from the last time it was imported
    # Buttons name their choices by a place in this list, so that no name in them is stored.
    offered: list[Choices] = field(default_factory=list)
    # The last reading and its choices, because every button of a preview needs it again.
    last: tuple[Choices, Result] | None = None

    def offer(self, choices: Choices) -> int:
        if choices not in self.offered:
            self.offered.append(choices)
        return self.offered.index(choices)


class _Desk:
    """One upload for each person on each server."""

    def __init__(self, clubs: Clubs) -> None:
        self.turns = asyncio.Semaphore(_AT_ONCE)
        self.uploads = TTLCache[tuple[int, int], Upload](
            _BYTES_KEPT, HOUR, clubs.clock, lambda upload: len(upload.data)
        )


_desks = WeakKeyDictionary[Clubs, _Desk]()


def keep(club: Club, account: int, upload: Upload) -> None:
    _desk(club).uploads[club.server, account] = upload


def fetch(club: Club, account: int, id: int) -> Upload:
    upload = _desk(club).uploads.get((club.server, account))
    if upload is None or upload.id != id:
        raise Refusal("That preview has been used, or has expired. /import the file again.")
    return upload


def drop(club: Club, account: int) -> None:
    _desk(club).uploads.pop((club.server, account), None)


async def recall(club: Club, account: int, upload: Upload) -> None:
    """Note the corrections that were made to this file before, if it has been here."""
    async with club.reading() as store:
        corrected = await store.corrections.files(account)
    for earlier in corrected:
        # It may be wrongly read without them, so only reading it with them can tell.
        with suppress(Refusal):
            result = await read(club, upload, earlier.choices)
            if is_same_file(earlier, result.contents):
                upload.remembered = earlier.choices
                return


async def read(club: Club, upload: Upload, choices: Choices) -> Result:
    if upload.last and upload.last[0] == choices:
        return upload.last[1]
    async with _desk(club).turns:
        contents = await files.read_apart(upload.data, upload.name, choices, await _known(club))
        await asyncio.to_thread(apply_choices, contents, choices, club.catalog)
        result = Result(contents, await asyncio.to_thread(identify_films, contents, club.catalog))
    upload.last = choices, result
    return result


async def _known(club: Club) -> Known:
    async with club.reading() as store:
        films, members = await store.films.all(), await store.members.by_sheet_name()
    titles = (film.title for film in films.values())
    return await asyncio.to_thread(known_to, club.catalog, titles, members)


def _desk(club: Club) -> _Desk:
    if club.clubs not in _desks:
        _desks[club.clubs] = _Desk(club.clubs)
    return _desks[club.clubs]
