"""/export."""

import asyncio
import io
import zipfile
from typing import Annotated, Literal

from bot.cards.card import Button, Card, File
from bot.cards.wording import NO_RATINGS, count
from bot.framework.command import Caller, Option, call, command
from core import files
from core.club import Club, exporting, guessing
from core.club.workbook import workbook_tabs
from core.domain import limits
from core.domain.errors import Refusal

_OFFERS = {"server": "Whole server (CSV)", "workbook": "Workbook (xlsx)"}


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
    contents = await exporting.contents(club, caller.member)
    mine = contents.ratings
    if not len(mine):
        return Card(blocks=["You have rated nothing here yet. Try /rate Sinners 5."])
    data = await asyncio.to_thread(files.letterboxd_csv, contents)
    text = f"Your {count(len(mine), 'rating')}, in the form that Letterboxd's importer takes."
    return Card("Your ratings", [text], files=[File("my-ratings.csv", data)])


async def _server(club: Club, caller: Caller) -> Card:
    contents = await exporting.contents(club)

    def write() -> File:
        data = files.server_csv(contents)
        if len(data) <= limits.FILE_BYTES:
            return File("matinee-server.csv", data)
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("matinee-server.csv", data)
        return File("matinee-server.zip", packed.getvalue())

    text = f"All {count(len(contents.ratings), 'rating')}, with members and watchlists."
    text += " /import reads it back."
    return Card("The whole server", [text], files=[await asyncio.to_thread(write)])


async def _workbook(club: Club, caller: Caller) -> Card:
    tabs = await asyncio.to_thread(workbook_tabs, await guessing.guesser(club))
    data = await asyncio.to_thread(files.workbook, tabs)
    header, *rows = tabs["Ratings"]
    text = (
        f"The grid, my predictions and the biases, for {count(len(header) - 2, 'member')} and"
        f" {count(len(rows), 'film')}. On a large server these are the most active and most rated;"
        " the CSV has everything."
    )
    return Card("The workbook", [text], files=[File("matinee.xlsx", data)])
