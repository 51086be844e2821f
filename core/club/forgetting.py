"""Deleting a member for good."""

import asyncio

from core.club import pictures
from core.club.club import Club, Clubs
from core.store import backups
from core.store.servers import Servers

FINISH_FORGETTING = "finish forgetting"


async def forget(club: Club, account: int) -> None:
    """Final once it commits, and not before: only then may a restore take them for forgotten."""
    async with club.write() as store:
        await store.erasure.forget(await store.erasure.tokens(account), account)
        await store.jobs.schedule(FINISH_FORGETTING, club.now())
    await club.clubs.drop_derived(club.server)
    pictures.forget_face(club, account)


async def finish_forgetting(clubs: Clubs) -> None:
    """Note the forgotten outside the database, and clear the log in which their rows linger."""
    tokens = await Servers(clubs.reader()).forgotten()
    await asyncio.to_thread(backups.note_forgotten, clubs.folder, tokens)
    await clubs.database.scrub()
