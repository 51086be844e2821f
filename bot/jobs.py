"""What the running bot does every few minutes. Each chore does nothing unless it is due."""

import asyncio
import logging
import os
import sys
from collections.abc import Awaitable, Callable

from bot.framework.dispatch import explain
from core.club import upkeep
from core.club.club import DAY, Clubs
from core.domain.errors import Fault

log = logging.getLogger(__name__)

REFRESH_AFTER = 7 * DAY
_RETRY_AFTER = DAY / 4


class Chores:
    def __init__(self, clubs: Clubs) -> None:
        self._clubs = clubs
        self._next_refresh = 0.0

    async def run(self, servers: Callable[[], list[int]]) -> None:
        """One that fails is logged, and holds up no other."""
        clubs = self._clubs

        async def tidy_up() -> None:
            # First, so that no server is deleted that has taken the bot back.
            await upkeep.note_presence(clubs, servers())
            await upkeep.expire(clubs)

        chores: dict[str, Callable[[], Awaitable[object]]] = {
            "Deleting what has expired": tidy_up,
            "The daily backup": lambda: upkeep.back_up(clubs),
            "Refreshing the catalogue": self._refresh_catalog,
            "Linking films to the catalogue": lambda: upkeep.link_films(clubs),
        }
        for name, chore in chores.items():
            try:
                await chore()
            except Exception as error:
                explain(error, name)

    async def _refresh_catalog(self) -> None:
        """In a process of its own, whose time and memory are not the bot's."""
        now, catalog = self._clubs.clock(), self._clubs.catalog
        stamp, source = catalog.stamp, catalog.source
        if not (stamp and source) or now < max(stamp + REFRESH_AFTER, self._next_refresh):
            return
        self._next_refresh = now + _RETRY_AFTER
        environment = {k: v for k, v in os.environ.items() if k.upper() != "MATINEE_TOKEN"}
        child = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "bot", "catalog", "update", "--yes", "--from", source),
            env=environment | {"MATINEE_DATA_DIR": str(self._clubs.folder.root)},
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
        await asyncio.to_thread(catalog.well_known)  # so that no member waits for it to load
        log.info("The catalogue is refreshed: %s films.", len(catalog))
