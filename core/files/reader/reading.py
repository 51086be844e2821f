"""From an uploaded file to its contents."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from core.domain.errors import Refusal
from core.domain.titles import Named, tidy
from core.files import isolation
from core.files.contents import Contents
from core.files.reader.findings import NO_CHOICES, Choices
from core.files.reader.headers import find_frames
from core.files.reader.sheets import read_sheet
from core.files.reader.sites import read_export
from core.files.reader.tables import check_size
from core.files.reader.unpacking import is_packed, unpack
from core.files.server_export import is_backup, read_backup

T = TypeVar("T")


def read(data: bytes, name: str, choices: Choices = NO_CHOICES) -> Contents:
    """What the file holds, or a `Refusal` that says why it cannot be read.

    `choices` answers the doubts of an earlier reading, and may give a `scale` in any case.
    """
    return _safely(_read, data, name, dict(choices))


async def read_apart(data: bytes, name: str, choices: Choices = NO_CHOICES) -> Contents:
    """`read`, in a process of its own, so that the event loop keeps talking."""
    check_size(data)
    return await asyncio.to_thread(isolation.call, _read, data, name, dict(choices))


def read_pairs(data: bytes, name: str) -> list[tuple[str, Named]]:
    """The member and film of every row, in order."""
    return _safely(_read_pairs, data, name)


def _safely(reader: Callable[..., T], data: bytes, *details: object) -> T:
    """Text costs no more than its size suggests. A small workbook or archive can."""
    check_size(data)
    return isolation.call(reader, data, *details) if is_packed(data) else reader(data, *details)


def _read(data: bytes, name: str, choices: Choices) -> Contents:
    tables, unread = unpack(data, name)
    tabs = [(table, find_frames(table)) for table in tables]
    frames = [frame for _, found in tabs for frame in found]
    if frames and is_backup(frames[0]):
        return read_backup(frames[0], choices)
    contents = read_export(frames, choices) or read_sheet(tabs, choices)
    contents.skipped += unread
    return contents


def _read_pairs(data: bytes, name: str) -> list[tuple[str, Named]]:
    tables, _ = unpack(data, name)
    frames = [f for table in tables for f in find_frames(table) if f.titles and f.people]
    if not frames:
        raise Refusal(f"{name} needs a header row with the columns member and title.")
    pairs = []
    for frame in frames:
        assert frame.titles
        rows = list(
            zip(map(tidy, frame.cells(frame.people)), frame.films(frame.titles), strict=True)
        )
        gaps = [
            at
            for at, (who, film) in zip(frame.places, rows, strict=True)
            if not (who and film.title)
        ]
        if faulty := gaps + [skip.place for skip in frame.misshapen]:
            raise Refusal(f"In {name}, {faulty[0]} is not one member and one title.")
        pairs += rows
    return pairs
