"""Uploaded files, kept in memory while they are previewed. None ever reaches the disk."""

import asyncio
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from cachetools import TTLCache

from core import files
from core.club import Club, Clubs
from core.domain import limits
from core.domain.clock import HOUR
from core.domain.errors import Refusal
from core.domain.records import Film
from core.files.contents import Contents
from core.imports.knowledge import known_to
from core.imports.matching import identify

_AT_ONCE = 2  # each reader is a process
_BYTES_KEPT = 4 * limits.FILE_BYTES


@dataclass
class Upload:
    name: str
    data: bytes
    id: int = field(default_factory=lambda: secrets.randbelow(10**9))
    # The last reading, and what it answers, because every button of a preview needs it again.
    choices: Mapping[str, str] | None = None
    reading: tuple[Contents, list[Film]] | None = None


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


async def read(
    club: Club, upload: Upload, choices: Mapping[str, str]
) -> tuple[Contents, list[Film]]:
    if upload.reading is None or upload.choices != choices:
        async with _desk(club).turns:
            known = await asyncio.to_thread(known_to, club.catalog)
            contents = await files.read_apart(upload.data, upload.name, choices, known)
            if contents.problem and not contents.doubts:
                raise Refusal(contents.problem)
            identified = await asyncio.to_thread(identify, contents.films, club.catalog)
        upload.choices, upload.reading = choices, (contents, identified)
    return upload.reading


def _desk(club: Club) -> _Desk:
    return _desks.setdefault(club.clubs, _Desk(club.clubs))
