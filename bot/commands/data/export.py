"""/export."""

import asyncio
import io
import zipfile
from typing import Annotated, Literal

from bot.cards.card import Block, Button, Card, File
from bot.cards.wording import NO_RATINGS, count
from bot.framework.command import Caller, Option, call, command
from core import files
from core.club import Club, exporting, guessing
from core.club.workbook import workbook_tabs
from core.domain import limits
from core.domain.errors import Refusal

_OFFERS = {"server": "Whole server (CSV)", "workbook": "Workbook (xlsx)"}
_FILES = 10  # on one message


@command("export", "Your data", private=True)
async def export(
    club: Club,
    caller: Caller,
    what: Annotated[
        Literal["mine", "server", "workbook"],
        Option("Your own ratings, if left out. The others take Manage Server"),
    ] = "mine",
) -> Card:
    """Download your ratings, or as a manager the whole server's."""
    if what != "mine" and not caller.manager:
        raise Refusal("Exporting the whole server takes the Manage Server permission.")
    if what != "mine" and (await club.snapshot()).viewings.empty:
        raise Refusal(NO_RATINGS)
    card = await {"mine": _mine, "server": _server, "workbook": _workbook}[what](club, caller)
    offers = [
        Button(label, call("export", what=other))
        for other, label in _OFFERS.items()
        if other != what
    ]
    card.buttons = [offers if caller.manager else []]
    return card


async def _mine(club: Club, caller: Caller) -> Card:
    contents = await exporting.of_member(club, caller.member)
    if not contents.viewings:
        return Card(blocks=["You have rated nothing here yet. Try /rate Sinners 5."])
    parts = await asyncio.to_thread(files.letterboxd_csvs, contents)
    names = ["my-ratings.csv", *(f"my-ratings-{n}.csv" for n in range(2, len(parts) + 1))]
    attached = [File(name, data) for name, data in zip(names, parts, strict=True)]
    blocks: list[Block] = [
        f"Your {count(len(contents.ratings), 'rating')}, with your rewatches and reviews, in the"
        " form that Letterboxd's importer takes. Nights and diary entries have their dates."
    ]
    if len(parts) > 1:
        blocks.append(f"It takes 1 MB at a time, so they are in {len(parts)} files.")
    if any(viewing.spoiler for viewing in contents.viewings):
        blocks.append("It cannot be told which reviews have spoilers: mark those there yourself.")
    attached = await asyncio.to_thread(_packed_if_large, attached, "my-ratings.zip")
    return Card("Your ratings", blocks, files=attached)


async def _server(club: Club, caller: Caller) -> Card:
    contents = await exporting.of_server(club)

    def card() -> Card:
        text = (
            f"All {count(len(contents.ratings), 'rating')}, with nights, rewatches, reviews,"
            " members and watchlists."
        )
        if files.can_be_read_back(contents):
            text += " /import reads it back."
        else:
            text += " That is more than /import takes: to move this server, use a backup."
        table = File("matinee-server.csv", files.server_csv(contents))
        return Card(
            "The whole server", [text], files=_packed_if_large([table], "matinee-server.zip")
        )

    return await asyncio.to_thread(card)


def _packed_if_large(attached: list[File], name: str) -> list[File]:
    """A message has room for only so many files, and bytes."""
    if len(attached) <= _FILES and sum(len(file.data) for file in attached) <= limits.FILE_BYTES:
        return attached
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for file in attached:
            archive.writestr(file.name, file.data)
    return [File(name, packed.getvalue())]


async def _workbook(club: Club, caller: Caller) -> Card:
    tabs = await asyncio.to_thread(workbook_tabs, await guessing.guesser(club))
    data = await asyncio.to_thread(files.workbook, tabs)
    header, *rows = tabs["Ratings"]
    text = (
        f"The grid, my predictions, the biases and the nights, for"
        f" {count(len(header) - 2, 'member')} and {count(len(rows), 'film')}. On a large server"
        " these are the most active and most rated; the CSV has everything."
    )
    return Card("The workbook", [text], files=[File("matinee.xlsx", data)])
