"""Joining a name from a sheet to a Discord account."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from rapidfuzz import fuzz

from core.club.club import Club
from core.domain.errors import Refusal
from core.domain.records import NEW, Actor, Film, Member, Viewing
from core.domain.scores import Score
from core.domain.titles import name_key, words
from core.store.store import Store

Keep = Literal["sheet", "account"]

_ALIKE = 88  # rapidfuzz's ratio: one slip in a name of five letters or more


class Clash(NamedTuple):
    """The name and the account differ on a film. Sealed scores are never given out."""

    film: Film
    sheet: Score | None
    account: Score | None


class Undecided(Refusal):
    def __init__(self, clashes: list[Clash]) -> None:
        super().__init__("Say whose scores to keep.")
        self.clashes = clashes


async def sheet_name(club: Club, named: Member) -> Member:
    """Where an account and a sheet's name are both called Ada, it is the sheet's that is meant."""
    if named.account is not None:
        namesake = (await club.read.members.by_sheet_name()).get(name_key(named.name), NEW)
        named = (await club.read.members.roster()).get(namesake, named)
    if named.account is not None:
        raise Refusal(
            f"{named} is a Discord account already. Choose a name that came from a sheet."
        )
    return named


async def link(club: Club, actor: Actor, name: Member, account: Member, keep: Keep | None) -> int:
    """Where they differ, `keep` says whose score is the rating. The other is an earlier one."""
    async with club.change(actor, "Linking a name to an account", managerial=True) as store:
        name, account = await store.members.current(name), await store.members.enrol(account)
        if name.id == account.id:
            raise Refusal("Those are one member already. For the account, use an @mention.")
        if keep is None and (clashes := await _clashes(store, name, account)):
            raise Undecided(clashes)
        winner, loser = (name, account) if keep == "sheet" else (account, name)
        await _give_way(store, loser, winner)
        await store.members.merge(name, account)
        await store.belongings.move("member", name.id, account.id)
    return store.change


async def claim(club: Club, actor: Actor) -> Member:
    """Store whoever claims a name, so that a manager can confirm it whenever they look."""
    async with club.write() as store:
        return await store.members.enrol(actor.member)


async def confirm(club: Club, actor: Actor, name: Member, account: Member) -> int:
    """Link with one press: where the two differ, the account's own score is the rating."""
    try:
        return await link(club, actor, name, account, None)
    except Undecided as undecided:
        if sealed := [clash.film for clash in undecided.clashes if clash.sheet is None]:
            raise Refusal(
                f"Both have a sealed score for {sealed[0]}. Wait for its reveal."
            ) from None
    return await link(club, actor, name, account, "account")


async def unclaimed(club: Club) -> list[Member]:
    """The names that no account has."""
    return [member for member in (await club.read.members.all()).values() if not member.account]


async def awaited(club: Club) -> list[Member]:
    """The unclaimed names that someone here is expected to claim. A guest's is not one."""
    return [member for member in await unclaimed(club) if not member.guest]


async def resembling(club: Club, name: str) -> Member | None:
    """The unclaimed name that could be this person's, if just one could."""
    alike = [member for member in await unclaimed(club) if _resembles(name, member.name)]
    return alike[0] if len(alike) == 1 else None


async def likely_links(club: Club, asker: Member) -> list[tuple[Member, Member]]:
    """Each name from a sheet that an account here also has, with that account."""
    members = (await club.read.members.all()).values()
    accounts = {name_key(member.name): member for member in (*members, asker) if member.account}
    names = await unclaimed(club)
    return [(name, accounts[key]) for name in names if (key := name_key(name.name)) in accounts]


def _resembles(account_name: str, sheet_name: str) -> bool:
    """Ada is like "ada_92" and "Ada Lovelace", and not like "Adam"."""
    one, other = (words(re.sub(r"\d", " ", name)) for name in (account_name, sheet_name))
    if not (one and other):
        return False
    return one[0] in other or other[0] in one or fuzz.ratio("".join(one), "".join(other)) >= _ALIKE


async def _clashes(store: Store, name: Member, account: Member) -> list[Clash]:
    sheet = _latest(await store.viewings.of_member(name.id))
    own = _latest(await store.viewings.of_member(account.id))
    pairs: dict[int, tuple[Score | None, Score | None]] = {
        film: (sheet[film], own[film])
        for film in sheet
        if film in own and abs(sheet[film].share - own[film].share) > 1e-9
    }
    for film, night in (await store.nights.open()).items():
        if {name.id, account.id} <= set(await store.sealed.raters(night.id)):
            pairs[film] = None, None
    return [Clash(film, *pairs[film.id]) for film in await store.films.with_ids(list(pairs))]


def _latest(viewings: Sequence[Viewing]) -> dict[int, Score]:
    return {viewing.film: viewing.given for viewing in viewings if viewing.given}


async def _give_way(store: Store, loser: Member, winner: Member) -> None:
    """A night has room for one score from each member. A second stays only as an earlier score."""
    for night in (await store.nights.open()).values():
        if winner.id in await store.sealed.raters(night.id):
            await store.sealed.withdraw(night.id, loser.id)
    attended = {viewing.night for viewing in await store.viewings.of_member(winner.id)}
    for viewing in await store.viewings.of_member(loser.id):
        if viewing.night and viewing.night in attended:
            await store.viewings.edit(viewing.id, night=None)
    await store.viewings.put_behind("member", loser.id, winner.id)
