"""From an uploaded file to its contents."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from core.domain.errors import Refusal
from core.domain.titles import Named, tidy
from core.files import isolation
from core.files.contents import Contents
from core.files.feed import is_feed, read_feed
from core.files.reader.cells import film_in
from core.files.reader.gathering import Gatherer
from core.files.reader.guessing import headers, layouts, outcome, sheets, sites
from core.files.reader.guessing.evidence import Evidence, Known
from core.files.reader.guessing.questions import Questions
from core.files.reader.unpacking import is_packed, unpack
from core.files.reading import Choices
from core.files.server_export.reading import is_server_export, read_server_export

T = TypeVar("T")
_NOTHING = Known()


class Pair(NamedTuple):
    member: str
    film: Named
    picker: str = ""


def read(
    data: bytes, name: str, choices: Choices | None = None, known: Known = _NOTHING
) -> Contents:
    """What the file holds, or a `Refusal` that says why it cannot be read.

    The contents stand only if they have no `doubts`. `choices` answer those, and correct the rest.
    """
    contents = _safely(_read, data, name, choices or {}, known)
    if contents.problem and not contents.doubts:
        raise Refusal(contents.problem)
    return contents


async def read_apart(data: bytes, name: str, choices: Choices, known: Known) -> Contents:
    """`read` for a preview: in a process of its own, and with any `problem` left to be mended."""
    return await asyncio.to_thread(isolation.call, _read, data, name, choices, known)


def read_pairs(data: bytes, name: str) -> list[Pair]:
    """The member and film of every row, in order."""
    return _safely(_read_pairs, data, name)


def _safely(reader: Callable[..., T], data: bytes, *details: object) -> T:
    """Text costs no more than its size suggests. A small workbook or archive can."""
    return isolation.call(reader, data, *details) if is_packed(data) else reader(data, *details)


def _read(data: bytes, name: str, choices: Choices, known: Known) -> Contents:
    if is_feed(data):
        return read_feed(data)
    tabs, unread = unpack(data, name)
    questions = Questions(choices)
    tables = [table for tab in tabs if tab.rows for table in headers.find_tables(tab, questions)]
    if not tables:
        raise Refusal("That file is empty.")
    if is_server_export(tables[0]):
        return read_server_export(tables[0])
    export = sites.read_export(tables, questions)
    reading, findings = export or sheets.read_sheet(tables, questions, Evidence(known))
    contents = Gatherer(reading, findings).gather()
    outcome.judge(contents, reading, questions)
    contents.skipped += unread
    return contents


def _read_pairs(data: bytes, name: str) -> list[Pair]:
    questions, pairs = Questions({}), []
    for tab in (tab for tab in unpack(data, name)[0] if tab.rows):
        table = headers.find_tables(tab, questions)[0]
        titles, people = layouts.find_layout(table, {}, questions, Evidence(_NOTHING))
        if not (titles and people and people.label.topic):
            raise Refusal(
                f"{name} needs a header row with the columns member and title, and rows under it."
            )
        faulty = [skip.place for skip in table.skipped if skip.reason == headers.MISSHAPEN]
        for at, place in enumerate(table.places):
            year = table.by_heading["year"].cells[at] if "year" in table.by_heading else ""
            member, film = tidy(people.cells[at]), film_in(titles[0].cells[at], year)
            picker = table.by_heading["picker"].cells[at] if "picker" in table.by_heading else ""
            pairs.append(Pair(member, film, tidy(picker)))
            faulty += [] if member and film.title else [place]
        if faulty:
            raise Refusal(f"In {name}, {faulty[0]} is not one member and one title.")
    return pairs
