"""/admin: a server's members."""

from typing import Annotated, Literal

from bot.cards.card import AfterPress, Button, Call, Card, Table
from bot.cards.wording import Figures, count
from bot.commands.data.claiming import SheetName
from bot.commands.parts import confirmation, done
from bot.framework.command import Caller, Option, call, command
from core.club import Club, linking, members
from core.domain.errors import Refusal
from core.domain.records import Member
from core.domain.scores import Score

Known = Annotated[Member, Option("A name or a mention")]


@command("admin link", "Managers", manager=True, private=True)
async def link(
    club: Club,
    caller: Caller,
    name: SheetName,
    account: Annotated[Member | None, Option("Whose it is", account=True)] = None,
    same_as: Annotated[
        Member | None, Option("Or another name here that is the same person")
    ] = None,
    keep: Literal["sheet", "account"] | None = None,
) -> Card:
    """Join a name from a sheet to a Discord account."""
    name, account = await linking.sheet_name(club, name), account or same_as
    if account is None:
        raise Refusal(f"Say whose name {name} is, with the account option.")
    try:
        change = await linking.link(club, caller, name, account, keep)
    except linking.Undecided as undecided:
        return _whose_scores(club, name, account, undecided.clashes)
    return done(change, f"The sheet's “{name}” is linked to {account}. Later uploads will follow.")


def _whose_scores(club: Club, name: Member, account: Member, clashes: list[linking.Clash]) -> Card:
    figures = Figures(club.scale)

    def shown(score: Score | None) -> str:
        return figures.given(score.share) if score else "?"

    def keeping(whose: str | None) -> Call:
        return call("admin link", name=name, account=account, keep=whose)

    rows = [(shown(clash.sheet), shown(clash.account), str(clash.film)) for clash in clashes]
    sealed = any(clash.sheet is None for clash in clashes)
    sheet = Button("Keep the sheet's", keeping("sheet"), AfterPress.REPLACED, danger=True)
    return Card(
        f"Link {name} to {account}?",
        [
            f"They differ on {count(len(clashes), 'film')}. Whose scores count?"
            " The others become earlier scores. It can be undone.",
            "Where both have a sealed score (?), the other is discarded unseen." if sealed else "",
            Table(rows, ("sheet", "account", "")),
        ],
        buttons=[[sheet, *confirmation("Keep the account's", keeping("account"))]],
        again=keeping(None),
    )


@command("admin rename-member", "Managers", manager=True, private=True)
async def rename(
    club: Club, caller: Caller, member: Known, name: Annotated[str, Option("Their new name")]
) -> Card:
    """Change the name that a member is shown by."""
    change = await members.rename(club, caller, member, name)
    return done(change, f"{member} is now {name}.")


@command("admin retire-member", "Managers", manager=True, private=True)
async def retire(club: Club, caller: Caller, member: Known) -> Card:
    """Stop predicting for someone who has left, and keep their ratings. Repeat to reverse it."""
    change = await members.set_retired(club, caller, member, not member.retired)
    if member.retired:
        return done(change, f"{member} is active again.")
    return done(
        change,
        f"{member} is retired. Their ratings still count, and a new one brings them back.",
    )


@command("admin delete-member", "Managers", manager=True, private=True)
async def delete(club: Club, caller: Caller, member: Known, confirmed: bool = False) -> Card:
    """Delete someone who has left, with their ratings."""
    ratings = count(await members.ratings_to_delete(club, member), "rating")
    if not confirmed:
        return Card(
            f"Delete {member}?",
            [f"That discards {ratings}. It can be undone. /admin retire-member would keep them."],
            buttons=[
                confirmation("Delete", call("admin delete-member", member=member, confirmed=True))
            ],
        )
    change = await members.delete(club, caller, member)
    return done(change, f"{member} is deleted, with {ratings}.")
