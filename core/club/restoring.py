"""Going back to a backup, or looking into one."""

import shutil
from pathlib import Path

from core.catalog import Catalog
from core.club import forgetting
from core.club.club import Club, Clubs
from core.domain.errors import Refusal
from core.domain.records import Member
from core.store import backups, ledger
from core.store.folder import DataFolder
from core.store.servers import Servers


async def restore(folder: DataFolder, backup: Path, now: float) -> Path | None:
    """It is readied aside, so a crash leaves the old database or the finished one.

    Gives the path at which the old one is kept.
    """
    ledger.update(folder)
    aside = DataFolder(folder.restoring)
    shutil.rmtree(aside.root, ignore_errors=True)
    try:
        await make_ready(backup, aside, folder, now)
        return backups.swap_in(folder, aside.database, now)
    finally:
        shutil.rmtree(aside.root, ignore_errors=True)


async def make_ready(backup: Path, aside: DataFolder, folder: DataFolder, now: float) -> None:
    """Copy a backup aside in today's format, less those whom `folder` has forgotten since."""
    aside.create()
    backups.stage(backup, aside.database, now)
    async with Clubs(aside, Catalog(None)) as clubs:
        await forgetting.honour(clubs, ledger.requests(folder))


# In a throwaway copy


async def single_out(clubs: Clubs, server: int | None) -> Club:
    """Leave one server, and no job but its nights'. A lone server need not be named."""
    rosters = {
        id: await (await clubs.club(id)).read.members.roster()
        for id in await Servers(clubs.reader()).all()
    }
    in_use = [id for id, roster in rosters.items() if roster]
    if not in_use:
        raise Refusal("That database has no members.")
    if server is None and len(in_use) == 1:
        [server] = in_use
    if server is None or server not in in_use:
        choices = (f"  --server {id}  ({_some_of(rosters[id])})" for id in in_use)
        raise Refusal("\n".join(["Choose one of that database's servers:", *choices]))
    async with clubs.writer() as sql:
        await Servers(sql).keep_only(server)
    return await clubs.club(server)


async def lend_account(club: Club, member: Member, account: int) -> None:
    """Let someone act as a name from a sheet."""
    async with club.write() as store:
        await store.sql.update("member", member.id, account=account)


def _some_of(roster: dict[int, Member]) -> str:
    names = [member.name for member in roster.values()]
    return ", ".join(names if len(names) <= 5 else [*names[:4], f"and {len(names) - 4} more"])
