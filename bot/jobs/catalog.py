"""Keeping the catalogue fresh, and the servers' films linked to it."""

import asyncio
import logging
import os
import sys

from bot.framework.job import Chat, chore
from core.club import Clubs, upkeep
from core.domain.clock import HOUR, MINUTE
from core.domain.errors import Fault

log = logging.getLogger(__name__)


@chore("link films", every=5 * MINUTE)
async def link_films(clubs: Clubs, chat: Chat) -> None:
    await upkeep.link_films(clubs)


@chore("refresh catalogue", every=6 * HOUR)
async def refresh(clubs: Clubs, chat: Chat) -> None:
    """A failure waits for the next round, since each try is a large download."""
    catalog = clubs.catalog
    if not (catalog.source and catalog.needs_refresh(clubs.clock())):
        return
    try:
        await _build(clubs, catalog.source)
    except Fault as fault:
        log.error("Refreshing the catalogue: %s", fault)
        return
    await asyncio.to_thread(catalog.well_known)  # so that no member waits for it to load
    log.info("The catalogue is refreshed: %s films.", len(catalog))


async def _build(clubs: Clubs, source: str) -> None:
    """In a process of its own, whose time and memory are not the bot's."""
    environment = {k: v for k, v in os.environ.items() if k.upper() != "MATINEE_TOKEN"}
    child = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "bot", "catalog", "update", "--yes", "--from", source),
        env=environment | {"MATINEE_DATA_DIR": str(clubs.folder.root)},
        stdin=asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.DEVNULL,
        stderr=asyncio.subprocess.PIPE,
    )
    try:
        _, complaint = await child.communicate()
    finally:
        if child.returncode is None:
            child.kill()
    if child.returncode:
        raise Fault(complaint.decode(errors="replace").strip()[-300:])
