import logging
import os
import sqlite3
from contextlib import AsyncExitStack, closing

import pytest
import simcord
from hypothesis import settings

from bot.chat.client import Matinee
from bot.jobs import scheduler
from core.catalog import Catalog
from core.club.club import Clubs
from core.domain.clock import DAY
from core.files import isolation
from core.store.folder import DataFolder
from tests.harness import Clock, Server
from tests.imdb_files import build_catalog

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.register_profile("thorough", deadline=None, database=None, max_examples=1000)
settings.load_profile("seeded")


def pytest_xdist_auto_num_workers(config):
    """The whole suite uses every core. For a few named files, workers take longer to start."""
    return 0 if config.args_source is config.ArgsSource.ARGS else os.cpu_count()


@pytest.fixture(autouse=True)
def own_settings(tmp_path, monkeypatch):
    """No test meets the settings or data of whoever runs it."""
    for name in [name for name in os.environ if name.startswith("MATINEE_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("MATINEE_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def no_ticks(request, monkeypatch):
    """Tests move the clock and run jobs by hand. A real tick would keep simcord from settling."""
    if not request.node.get_closest_marker("ticking"):
        monkeypatch.setattr(scheduler, "_TICK", DAY)


@pytest.fixture(autouse=True)
def read_in_process(request, monkeypatch):
    """A child process takes longer to start than most tests take to run."""
    if not request.node.get_closest_marker("child_process"):
        monkeypatch.setattr(isolation, "call", lambda function, *arguments: function(*arguments))


@pytest.fixture
def folder(tmp_path):
    return DataFolder(tmp_path / "data")


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
async def clubs(folder, clock, caplog):
    async with Clubs(folder, Catalog(folder.catalog), clock) as opened:
        yield opened
    # The bot answers a bug politely and carries on, so the test has to look in the log.
    crashes = [r for r in caplog.get_records("call") if r.exc_info and r.levelno >= logging.ERROR]
    assert not crashes, crashes[0].exc_text


@pytest.fixture
async def simcord_bot(clubs):
    bot = Matinee(clubs, shard_count=1)
    yield bot
    await bot.scheduler.stop()


@pytest.fixture
def server(simcord_env):
    return Server(simcord_env)


@pytest.fixture
def run_jobs(simcord_env):
    """Do what has come due since the clock was moved."""
    return lambda: simcord_env.bot.scheduler.run_due()


@pytest.fixture
async def horror(server):
    await server.seed_the_horror_club()
    return server


@pytest.fixture(scope="session")
def catalog_bytes(tmp_path_factory):
    return build_catalog(tmp_path_factory.mktemp("catalog")).read_bytes()


@pytest.fixture
def add_catalog(folder, catalog_bytes):
    def add():
        folder.create()
        folder.catalog.write_bytes(catalog_bytes)

    return add


@pytest.fixture
def query(folder):
    def rows(statement):
        with closing(sqlite3.connect(folder.database)) as connection:
            return connection.execute(statement).fetchall()

    return rows


@pytest.fixture
def ratings(query):
    """What is on disk, as {(member, title): score}."""

    def stored():
        rows = query(
            """SELECT name, title, score FROM viewing
            JOIN member ON member.id = member JOIN film ON film.id = film
            WHERE score IS NOT NULL ORDER BY given_at, revision, viewing.id"""
        )
        return {(name, title): score for name, title, score in rows}

    return stored


@pytest.fixture
async def restart(simcord_env, folder, clock):
    """Swap the bot for a new one that shares nothing with it but the files."""
    async with AsyncExitStack() as opened:

        async def again():
            clubs = Clubs(folder, Catalog(folder.catalog), clock, simcord_env.bot.clubs.outside)
            await opened.enter_async_context(clubs)
            bot = Matinee(clubs, shard_count=1)
            opened.push_async_callback(bot.scheduler.stop)
            await simcord_env.restart_bot(bot)

        yield again


@pytest.fixture(autouse=True)
def prompt_simcord(monkeypatch):
    """simcord looks every 50 ms whether the bot is done, which is most of a command's time."""
    monkeypatch.setitem(simcord.Env._settle_internal.__kwdefaults__, "idle", 0.002)
