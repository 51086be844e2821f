"""Which servers still have the bot. One that has removed it is deleted after a while.

Only a server in which this application's bot was seen can be found to have removed it. One that
took the commands without the bot user is never among its servers, and is never deleted.
"""

import logging
from collections.abc import Collection

from core.club.club import Club, Clubs
from core.domain.clock import DAY
from core.store.servers import Servers

log = logging.getLogger(__name__)

GRACE_DAYS = 30


async def note_use(club: Club) -> None:
    """Someone there has just used a command, so the server has not gone."""
    if club.settings.left_at is not None:
        async with club.write(affects_figures=False) as store:
            await store.set_settings(left_at=None, joined_by=None)
        log.info("Server %s is in use again, so its data stays.", club.server)


async def note_joined(clubs: Clubs, application: int, servers: Collection[int]) -> None:
    async with clubs.writer() as sql:
        back = await Servers(sql).note_joined(application, servers)
    for server in back:
        log.info("Server %s has the bot again, so its data stays.", server)


async def note_left(clubs: Clubs, application: int, server: int) -> None:
    async with clubs.writer() as sql:
        stored = await Servers(sql).note_left(application, server, clubs.clock())
    if stored:
        log.warning("Removed from server %s. Its data is kept for %s days.", server, GRACE_DAYS)


async def review(clubs: Clubs, application: int, servers: Collection[int]) -> None:
    """The bot is in exactly these servers, whether or not they can be reached just now."""
    await note_joined(clubs, application, servers)
    for server in await Servers(clubs.reader()).joined_by(application):
        if server not in servers:
            await note_left(clubs, application, server)
    async with clubs.writer() as sql:
        deleted = await Servers(sql).delete_left(application, clubs.clock() - GRACE_DAYS * DAY)
    for server in deleted:
        await clubs.drop_derived(server)
        log.warning("Deleted server %s, which removed the bot %s days ago.", server, GRACE_DAYS)
