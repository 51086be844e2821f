"""/import: a private preview, and then all or nothing."""

import asyncio
from typing import Annotated

from bot.cards.card import Card, Strong, Upload
from bot.cards.wording import count, some
from bot.commands.data import claiming
from bot.commands.data.preview import Draft, View, preview_card
from bot.commands.parts import undo_button
from bot.framework.command import Caller, Option, command
from core.club import Club
from core.domain import limits
from core.domain.errors import Refusal
from core.imports import plan as planning
from core.imports import uploads
from core.imports.apply import apply
from core.imports.plan import Options, Request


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
    draft = Draft(upload.id, {"scale": str(scale)} if scale else {}, Options())
    request = await _read(club, caller, upload, draft)
    uploads.keep(club, caller.account, upload)
    return await _preview(club, request, draft, "summary")


@command("import preview", private=True)
async def preview(
    club: Club,
    caller: Caller,
    upload: int,
    choices: str = "",
    options: int = 0,
    view: View = "summary",
) -> Card:
    draft = Draft.read(upload, choices, options)
    return await _preview(club, await _reread(club, caller, draft), draft, view)


@command("import confirm", private=True)
async def confirm(
    club: Club, caller: Caller, upload: int, choices: str = "", options: int = 0
) -> Card:
    request = await _reread(club, caller, Draft.read(upload, choices, options))
    change, plan = await apply(club, caller, request)
    uploads.drop(club, caller.account)
    names = [member.name for member in plan.members if member.account is None]
    return Card(
        "Imported",
        [
            Strong(f"{count(len(plan.written), 'rating')} from your {request.contents.kind}"),
            f"{count(len(plan.wishes), 'film')} went on the watchlist." if plan.wishes else "",
            f"Scores now run from 0 to {plan.scale:g}." if plan.scale else "",
            f"Not yet joined to an account: {some(names)}. /admin link does that." if names else "",
            "Try /recommend, /taste or /biases.",
        ],
        buttons=[[undo_button(change)], await claiming.after_import(club, caller) if names else []],
    )


async def _preview(club: Club, request: Request, draft: Draft, view: View) -> Card:
    plan = await planning.preview(club, request)
    return await asyncio.to_thread(preview_card, plan, draft, view, club.scale)


async def _reread(club: Club, caller: Caller, draft: Draft) -> Request:
    return await _read(club, caller, uploads.fetch(club, caller.account, draft.upload), draft)


async def _read(club: Club, caller: Caller, upload: uploads.Upload, draft: Draft) -> Request:
    contents, identified = await uploads.read(club, upload, draft.choices)
    if not contents.personal and not caller.manager:
        raise Refusal(
            f"That is a {contents.kind}, with other people's ratings."
            " Importing it takes the Manage Server permission."
        )
    return Request(contents, identified, caller.member, draft.options)
