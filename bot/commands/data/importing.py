"""/import: a private preview, and then all or nothing."""

from typing import Annotated

from bot.cards.card import Button, Card, Strong, Upload
from bot.cards.wording import count, some
from bot.commands.data.preview import Draft, View, preview_card
from bot.commands.parts import undo_button
from bot.framework.command import Caller, Option, call, command
from core.club.club import Club
from core.domain import limits
from core.domain.errors import Refusal
from core.domain.titles import name_key
from core.imports.apply import apply
from core.imports.plan import Options, Request, draw_up, take_stock
from core.imports.uploads import without_full_collections

_PREVIEW_SECONDS = 3600


@command("import", "Your data", private=True)
@without_full_collections()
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
    data, choices = await file.read(), {"scale": str(scale)} if scale else {}
    request = await _read(club, caller, file.name, data, choices, Options())
    async with club.write(affects_figures=False) as tables:
        upload = await tables.stash.put(
            caller.account, club.now() + _PREVIEW_SECONDS, file.name, data
        )
    return await _preview(club, request, Draft(upload, choices, Options()), "summary")


@command("import preview", private=True)
@without_full_collections()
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
@without_full_collections()
async def confirm(
    club: Club, caller: Caller, upload: int, choices: str = "", options: int = 0
) -> Card:
    request = await _reread(club, caller, Draft.read(upload, choices, options))
    change, plan = await apply(club, caller.account, request, upload)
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
        buttons=[[undo_button(change)], await _likely_links(club, caller) if names else []],
        outdates_nights=list((await club.read.nights.all()).values()) if plan.sealed else [],
    )


async def _likely_links(club: Club, caller: Caller) -> list[Button]:
    """Offer to link each name that an account here also has. Nothing is linked unasked."""
    members = (await club.read.members.all()).values()
    accounts = {name_key(m.name): m for m in (*members, caller.member) if m.account}
    pairs = [(m, accounts.get(name_key(m.name))) for m in members if m.account is None]
    return [
        Button(f"Link {name} to @{account}", call("admin link", name=name, account=account))
        for name, account in pairs
        if account
    ][:10]


async def _preview(club: Club, request: Request, draft: Draft, view: View) -> Card:
    stock = await club.read_together(lambda tables: take_stock(tables, request))
    plan, size = await draw_up(club, stock, request), len(request.contents.ratings)
    return await club.compute(lambda: preview_card(plan, draft, view, club.scale), size)


async def _reread(club: Club, caller: Caller, draft: Draft) -> Request:
    stashed = await club.read.stash.upload(draft.upload, caller.account, club.now())
    if stashed is None:
        raise Refusal("That preview has been used, or has expired. /import the file again.")
    return await _read(club, caller, *stashed, draft.choices, draft.options)


async def _read(
    club: Club, caller: Caller, name: str, data: bytes, choices: dict[str, str], options: Options
) -> Request:
    contents, identified = await club.clubs.uploads.read(name, data, choices)
    if not contents.personal and not caller.manager:
        raise Refusal(
            f"That is a {contents.kind}, with other people's ratings."
            " Importing it takes the Manage Server permission."
        )
    return Request(contents, identified, caller.member, options)
