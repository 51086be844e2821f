"""/admin: a server's members."""

from typing import Annotated, Literal

from bot.cards.card import AfterPress, Button, Card, Table
from bot.cards.wording import Figures, count
from bot.commands.parts import confirmation, done
from bot.framework.command import Caller, Option, call, command
from core.club.club import Club
from core.domain import limits
from core.domain.errors import Refusal
from core.domain.records import NEW, Member
from core.domain.titles import name_key

Known = Annotated[Member, Option("A name or a mention")]


@command("admin link", "Managers", manager=True, private=True)
async def link(
    club: Club,
    caller: Caller,
    name: Annotated[Member, Option("A name that came from a sheet")],
    account: Annotated[Member, Option("Whose it is: a mention, or a member's name")],
    keep: Literal["sheet", "account"] | None = None,
) -> Card:
    """Join a name from a sheet to a Discord account."""
    if name.account is not None:  # where both are called Ada, it is the sheet's that is meant
        namesake = (await club.read.members.by_sheet_name()).get(name_key(name.name), NEW)
        name = (await club.read.members.roster()).get(namesake, name)
    if name.account is not None:
        raise Refusal(f"{name} is a Discord account already. Choose a name that came from a sheet.")
    if name.id == account.id:
        raise Refusal("Those are one member already. For the account, use an @mention.")
    clashes = await club.read.ratings.clashes("member", name.id, account.id)
    clashes = [clash for clash in clashes if abs(clash.moving.share - clash.staying.share) > 1e-9]
    if clashes and keep is None:
        films, figures = await club.read.films.shelf(), Figures(club.scale)
        rows = [
            (figures.given(c.moving.share), figures.given(c.staying.share), str(films[c.shared]))
            for c in clashes
        ]
        asked = {"name": name, "account": account}
        sheet = Button(
            "Keep the sheet's",
            call("admin link", **asked, keep="sheet"),
            AfterPress.REPLACED,
            danger=True,
        )
        return Card(
            f"Link {name} to {account}?",
            [
                f"They differ on {count(len(clashes), 'film')},"
                f" so {count(len(clashes), 'rating')} must go. It can be undone.",
                Table(rows, ("sheet", "account", "")),
            ],
            buttons=[
                [
                    sheet,
                    *confirmation(
                        "Keep the account's", call("admin link", **asked, keep="account")
                    ),
                ]
            ],
            again=call("admin link", **asked),
        )
    async with club.change(
        caller.account, "Linking a name to an account", managerial=True
    ) as tables:
        account = await tables.members.enrol(account)
        if keep == "sheet":
            await tables.ratings.give_way(account.id, to=name.id)
        await tables.members.merge(name, account)
        await tables.settle()
    return done(
        tables.change, f"The sheet's “{name}” is linked to {account}. Later uploads will follow."
    )


@command("admin rename-member", "Managers", manager=True, private=True)
async def rename(
    club: Club, caller: Caller, member: Known, name: Annotated[str, Option("Their new name")]
) -> Card:
    """Change the name that a member is shown by."""
    _require_stored(member)
    if len(name) > limits.NAME_LENGTH:
        raise Refusal(f"A name can have {limits.NAME_LENGTH} characters, and no more.")
    async with club.change(caller.account, "Renaming a member", managerial=True) as tables:
        others = (other for other in (await tables.members.all()).values() if other.id != member.id)
        if any(name_key(other.name) == name_key(name) for other in others):
            raise Refusal(f"There is a {name} here already. /admin link joins two who are one.")
        await tables.members.rename(member, name)
    return done(tables.change, f"{member} is now {name}.")


@command("admin retire-member", "Managers", manager=True, private=True)
async def retire(club: Club, caller: Caller, member: Known) -> Card:
    """Stop predicting for someone who has left, and keep their ratings. Repeat to reverse it."""
    _require_stored(member)
    label = "Bringing a member back" if member.retired else "Retiring a member"
    async with club.change(caller.account, label, managerial=True) as tables:
        await tables.members.set_state(member, "active" if member.retired else "retired")
    if member.retired:
        return done(tables.change, f"{member} is active again.")
    return done(
        tables.change,
        f"{member} is retired. Their ratings still count, and a new one brings them back.",
    )


@command("admin delete-member", "Managers", manager=True, private=True)
async def delete(club: Club, caller: Caller, member: Known, confirmed: bool = False) -> Card:
    """Delete someone who has left, with their ratings."""
    _require_stored(member)
    ratings = count(len((await club.snapshot()).of_member(member.id)), "rating")
    if not confirmed:
        return Card(
            f"Delete {member}?",
            [f"That discards {ratings}. It can be undone. /admin retire-member would keep them."],
            buttons=[
                confirmation("Delete", call("admin delete-member", member=member, confirmed=True))
            ],
        )
    async with club.change(
        caller.account, f"Deleting a member with {ratings}", managerial=True
    ) as tables:
        await tables.clear("member", member.id)
        await tables.members.set_state(member, "absent")
    return done(tables.change, f"{member} is deleted, with {ratings}.")


def _require_stored(member: Member) -> None:
    if member.id == NEW:
        raise Refusal(f"I have nothing stored about {member}.")
