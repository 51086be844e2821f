"""Going back to a backup."""

from pathlib import Path
from tempfile import TemporaryDirectory

from core.catalog import Catalog
from core.club.club import Clubs
from core.store import backups
from core.store.folder import DataFolder
from core.store.servers import Servers


async def restore(folder: DataFolder, backup: Path, now: float) -> Path | None:
    """Go back to a backup, less the members who have asked to be forgotten since.

    It is readied aside, so a crash leaves the old database or the finished one. Gives the path at
    which the old one is kept.
    """
    tokens = backups.forgotten(folder)
    with TemporaryDirectory(dir=folder.root, prefix="restoring-") as scratch:
        aside = DataFolder(Path(scratch))
        backups.stage(backup, aside.database, now)
        async with Clubs(aside, Catalog(None)) as clubs:
            for server in await Servers(clubs.reader()).holding(tokens):
                async with (await clubs.club(server)).write() as store:
                    await store.erasure.forget(tokens)
        return backups.swap_in(folder, aside.database, now)
