"""Deleting a member for good."""

import asyncio
from collections.abc import Sequence

from core.club import pictures
from core.club.club import Club, Clubs
from core.store import ledger
from core.store.ledger import Request
from core.store.servers import Servers

FINISH_FORGETTING = "finish forgetting"


async def forget(club: Club, account: int) -> None:
    """Final once it commits, and not before: only then may a restore take them for forgotten."""
    async with club.write() as store:
        tokens = await store.erasure.tokens([account])
        await store.erasure.forget(tokens, [account])
        await Servers(store.sql).note_honoured([Request.by(club.server, account, tokens).line])
        await store.jobs.schedule(FINISH_FORGETTING, club.now())
    await club.clubs.drop_derived(club.server)
    pictures.forget_face(club, account)


async def finish_forgetting(clubs: Clubs) -> None:
    """Note the forgotten outside the database, and clear the files of what their rows left."""
    await asyncio.to_thread(ledger.update, clubs.folder)
    await clubs.database.scrub()


async def honour(clubs: Clubs, requests: Sequence[Request]) -> None:
    """In an earlier copy of the database, forget those who have asked since."""
    servers = Servers(clubs.reader())
    honoured = set(await servers.honoured())
    newer = [request for request in requests if request.line not in honoured]
    if not newer:
        return
    tokens = [token for request in newer for token in request.tokens]
    for server in await servers.all():
        async with (await clubs.club(server)).write() as store:
            accounts = [
                account
                for account in await store.erasure.accounts()
                if any(request.is_by(server, account) for request in newer)
            ]
            await store.erasure.forget(tokens + await store.erasure.tokens(accounts), accounts)
    async with clubs.writer() as sql:
        await Servers(sql).note_honoured(request.line for request in newer)
    await clubs.database.scrub()
