"""Killing the bot in mid-work, and looking at what is left."""

import asyncio
import itertools
import random
import shutil
import sqlite3
import time
from collections import Counter
from contextlib import closing, contextmanager

from core.store import backups
from core.store.folder import DataFolder
from core.store.schema import MIGRATIONS
from tests.process.running import connected, launched
from tests.process.standin import Upload, server_id

_RATERS = 4
_MEMBERS, _FILMS = 10, 300
_WHOLE, _ABSENT = (_MEMBERS, _FILMS, _MEMBERS * _FILMS), (0, 0, 0)
# Half of this would lose every rating.
_MIGRATION = """CREATE TABLE aside AS SELECT * FROM viewing; DELETE FROM viewing;
INSERT INTO viewing SELECT * FROM aside; DROP TABLE aside"""


class Raters:
    """Members who each rate a new film as soon as their last is answered."""

    def __init__(self, discord):
        self._discord, self._numbers, self.asked = discord, itertools.count(1), {}

    @contextmanager
    def rating(self):
        tasks = [asyncio.create_task(self._rate(account + 1)) for account in range(_RATERS)]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()

    def confirmed(self):
        return {rating for rating, exchange in self.asked.items() if "gave it" in exchange.text}

    @staticmethod
    def stored(connection):
        query = "SELECT title, score FROM viewing JOIN film ON film.id = film"
        return set(connection.execute(query))

    async def _rate(self, account):
        for number in self._numbers:
            title, score = f"Film {number}", number % 5 + 1
            self.asked[title, score] = exchange = self._discord.slash(
                server_id(1), account, "rate", film=f"{title} (as typed)", rating=str(score)
            )
            await exchange


class Kills:
    """Each kill is aimed at a random moment of one phase, and counted where it landed."""

    def __init__(self, discord, scratch, seed=0):
        self._discord, self._random = discord, random.Random(seed)
        self._folder, self._copy = DataFolder(scratch / "data"), DataFolder(scratch / "copy")
        self._migrations = shutil.copytree(MIGRATIONS, scratch / "migrations")
        self._settings = {"migrations": str(self._migrations), "unlimited": True}
        self._import_seconds = self._upgrade_seconds = 0.05
        self.raters, self.imports = Raters(discord), {}
        self.landed, self.faults = Counter(), []

    async def run(self, kills):
        """Yields after each kill. A first life, in which an import ends, gives data to lose."""
        async with connected(self._discord, self._folder, **self._settings) as bot:
            with self.raters.rating():
                self._import_seconds = (await self._import(await self._preview())).final
            await bot.stop()
        aims = itertools.cycle([self._in_upgrade, self._in_import, self._in_ratings])
        for number, aim in enumerate(itertools.islice(aims, kills), 1):
            self.landed[await aim()] += 1
            self.faults += [f"After kill {number}: {fault}" for fault in self._inspect()]
            yield number

    async def _in_ratings(self):
        async with connected(self._discord, self._folder, **self._settings) as bot:
            before = len(self.raters.confirmed())
            with self.raters.rating():
                await bot.shows(lambda: len(self.raters.confirmed()) > before)
                await self._kill_within(bot, 0.5)
        return "ratings"

    async def _in_import(self):
        """This life also finishes the upgrade that the last began, which tells how long one is."""
        self._discord.servers.append(server_id(len(self._discord.servers) + 1))
        connections = len(self._discord.handshakes)
        async with launched(self._discord, self._folder, **self._settings) as bot:
            await bot.says("migrating")
            start = time.monotonic()
            await bot.says("migrated")
            if self._made_a_backup():
                self._upgrade_seconds = time.monotonic() - start
            await bot.shows(lambda: len(self._discord.handshakes) > connections)
            preview = await self._preview()
            with self.raters.rating():
                confirmation = self._import(preview)
                await self._kill_within(bot, 1.2 * self._import_seconds)
        return "ratings, just after an import" if confirmation.final else "an import, and ratings"

    async def _in_upgrade(self):
        number = len(list(self._migrations.glob("*.sql"))) + 1
        (self._migrations / f"9{number:03}_made_up.sql").write_text(_MIGRATION)
        async with launched(self._discord, self._folder, **self._settings) as bot:
            await bot.says("migrating")
            await self._kill_within(bot, self._upgrade_seconds)
        if "migrated" in bot.output:
            self._upgrade_seconds *= 0.8
            return "start-up, just after a migration"
        return "a migration" if self._made_a_backup() else "the backup before a migration"

    async def _kill_within(self, bot, seconds):
        await asyncio.sleep(self._random.uniform(0, seconds))
        assert await bot.kill() < 0, bot.output
        self.faults += bot.complaints()

    def _made_a_backup(self):
        return any(backup.kind == "upgrade" for backup in backups.listed(self._folder))

    def _preview(self):
        if len(self._discord.servers) == 1:
            self._discord.servers.append(server_id(2))
        rows = itertools.product(range(_MEMBERS), range(_FILMS))
        sheet = "".join(f"\nName {m},Title {f},{self._random.randint(1, 5)}" for m, f in rows)
        file = Upload("sheet.csv", f"member,title,rating{sheet}".encode())
        return self._discord.slash(self._discord.servers[-1], 1, "import", file=file)

    def _import(self, preview):
        self.imports[preview.server] = self._discord.press(preview, "Import")
        return self.imports[preview.server]

    def _inspect(self):
        """A copy, so that recovering from the kill is left to the bot."""
        shutil.rmtree(self._copy.root, ignore_errors=True)
        self._copy.create()
        for file in self._folder.root.glob(f"{self._folder.database.name}*"):
            shutil.copy(file, self._copy.root)
        finished = [backup.path for backup in backups.listed(self._folder)]
        for path in (self._copy.database, *finished):
            with closing(sqlite3.connect(path)) as connection:
                if connection.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
                    yield f"{path.name} is damaged"
                if connection.execute("PRAGMA foreign_key_check").fetchall():
                    yield f"{path.name} has a broken foreign key"
        for path in finished:
            path.unlink()
        with closing(sqlite3.connect(self._copy.database)) as connection:
            if lost := self.raters.confirmed() - self.raters.stored(connection):
                yield f"{len(lost)} confirmed ratings are gone"
            for server, confirmation in self.imports.items():
                held = tuple(
                    connection.execute(
                        f"SELECT count(*) FROM {table} WHERE server = ?", [server]
                    ).fetchone()[0]
                    for table in ("member", "film", "viewing")
                )
                if held != _WHOLE and (held != _ABSENT or confirmation.final):
                    yield f"an import left {held} members, films and ratings, not {_WHOLE}"
