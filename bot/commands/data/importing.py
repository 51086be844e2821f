"""/import: a private preview, and then all or nothing."""

import asyncio
from typing import Annotated

from bot.cards.card import Card, Upload
from bot.cards.wording import some
from bot.commands.data import changes, claiming, correcting
from bot.commands.data.draft import Draft, View
from bot.commands.data.preview import list_card, obstacle_card, preview_card
from bot.commands.parts import undo_button
from bot.framework.command import Caller, Option, command
from core.club import Club
from core.club.matching import NewFilm
from core.domain import limits
from core.domain.errors import Refusal
from core.files.contents import Contents
from core.imports import plan as planning
from core.imports import uploads
from core.imports.apply import apply
from core.imports.namesakes import DoubtfulMatch, doubtful_matches
from core.imports.plan import Plan
from core.imports.request import Options, Request


@command("import", "Your data", private=True)
async def import_(
    club: Club,
    caller: Caller,
    file: Annotated[
        Upload, Option("An export from Letterboxd, IMDb and others, or a club's sheet")
    ],
    scale: Annotated[
        int | None,
        Option(
            "What its scores are out of, if I read that wrong", between=(1, limits.TOP_OF_SCALE)
        ),
    ] = None,
) -> Card:
    """Bring your ratings from another site, or the club's spreadsheet."""
    if file.size > limits.FILE_BYTES:
        raise Refusal(f"That file is over {limits.FILE_BYTES >> 20} MiB, which is the most I read.")
    upload = uploads.Upload(file.name, await file.read())
    await uploads.recall(club, caller.account, upload)
    choices = {**upload.remembered, "scale": str(scale)} if scale else upload.remembered
    card = await _show(club, caller, Draft(upload, choices, Options()), "summary")
    uploads.keep(club, caller.account, upload)
    return card


@command("import preview", private=True)
async def preview(
    club: Club,
    caller: Caller,
    upload: int,
    choices: int = 0,
    options: int = 0,
    view: View = "summary",
    part: int = 0,
    column: int = 0,
) -> Card:
    draft = Draft.fetch(club, caller, upload, choices, options)
    return await _show(club, caller, draft, view, part, column)


@command("import correct", private=True)
async def correct(
    club: Club,
    caller: Caller,
    upload: int,
    choices: int = 0,
    options: int = 0,
    part: int = 0,
    scale: Annotated[str, Option(label="All scores are out of", max_length=5)] = "",
    own_scale: Annotated[str, Option(label="This tab's scores are out of", max_length=5)] = "",
    header: Annotated[
        str, Option(label="The headings are in row", hint="A number, or none", max_length=5)
    ] = "",
    row: Annotated[
        str, Option(label="Leave out the row of", hint="Its title or name", max_length=250)
    ] = "",
) -> Card:
    """Change the reading"""
    draft = Draft.fetch(club, caller, upload, choices, options)
    contents, _ = await uploads.read(club, draft.upload, draft.choices)
    typed = correcting.typed_choices(contents, part, scale, own_scale, header, row)
    draft = draft.choosing(typed)
    contents, _ = await uploads.read(club, draft.upload, draft.choices)
    if contents.reading and typed.keys() - contents.reading.choices.keys():
        raise Refusal("I found no such row or tab. Type its title or name as the sheet has it.")
    return await _show(club, caller, draft, "reading", part)


@command("import confirm", private=True)
async def confirm(
    club: Club, caller: Caller, upload: int, choices: int = 0, options: int = 0
) -> Card:
    request = await _request(club, caller, Draft.fetch(club, caller, upload, choices, options))
    contents = request.contents
    if obstacle := _obstacle(contents, caller) or next((d.question for d in contents.doubts), ""):
        raise Refusal(obstacle)
    # Cancel and /forget drop the upload, and so stop an import that is still waiting its turn.
    change, plan = await apply(
        club, caller, request, check=lambda: uploads.fetch(club, caller.account, upload)
    )
    uploads.drop(club, caller.account)
    names = [member.name for member in plan.members if member.account is None]
    return Card(
        "Imported",
        [
            *await asyncio.to_thread(changes.outcome, plan),
            f"Not yet joined to an account: {some(names)}. /admin link does that." if names else "",
            "Try /recommend, /taste or /biases.",
        ],
        buttons=[[undo_button(change)], await claiming.after_import(club, caller) if names else []],
    )


async def _show(
    club: Club, caller: Caller, draft: Draft, view: View, part: int = 0, column: int = 0
) -> Card:
    request = await _request(club, caller, draft)
    reading = request.contents.reading
    if reading and view == "reading":
        return correcting.reading_card(reading, draft, part, caller)
    if reading and view == "column":
        return correcting.column_card(reading, draft, part, column)
    if obstacle := _obstacle(request.contents, caller):
        if not reading:
            raise Refusal(obstacle)
        return obstacle_card(obstacle, request.contents, draft)
    plan = await planning.preview(club, request)
    if view in ("skipped", "clashes"):
        return await asyncio.to_thread(list_card, plan, draft, view)
    matches = await asyncio.to_thread(_doubtful_matches, club, plan)
    if view == "films":
        return correcting.films_card(matches, draft, caller)
    return await asyncio.to_thread(preview_card, plan, draft, matches, club.scale)


def _doubtful_matches(club: Club, plan: Plan) -> list[DoubtfulMatch]:
    """Which film a title means is settled once the server has it."""
    contents = plan.request.contents
    chosen = contents.reading.choices if contents.reading else {}
    rows = zip(contents.films, plan.films, strict=True)
    new = [(row, film.imdb_id) for row, film in rows if isinstance(film, NewFilm)]
    return doubtful_matches(new, chosen, club.catalog) if contents.reading else []


async def _request(club: Club, caller: Caller, draft: Draft) -> Request:
    contents, identified = await uploads.read(club, draft.upload, draft.choices)
    return Request(contents, identified, caller.member, draft.options)


def _obstacle(contents: Contents, caller: Caller) -> str:
    if contents.problem or contents.personal or caller.manager:
        return contents.problem
    return (
        f"That is a {contents.kind}, with other people's ratings."
        " Importing it takes the Manage Server permission."
    )
