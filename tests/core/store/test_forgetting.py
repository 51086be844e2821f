"""What is deleted for good, and when."""

import gc
import sqlite3
from contextlib import closing

import pytest

from core.club import upkeep
from core.club.restoring import restore
from core.imports.uploads import Upload
from core.store import backups, database
from core.store.folder import DataFolder
from tests.harness import DATA, NEW_YEAR


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(database, "_BUSY_SECONDS", 0.05)


@pytest.fixture
def traces(folder):
    """Which of a person's account, and these words, are anywhere but in the backups."""

    def find(person, *words):
        stored = b"".join(path.read_bytes() for path in folder.root.iterdir() if path.is_file())
        account = person.actor.id
        sought = [*(word.encode() for word in words), b"%d" % account, account.to_bytes(8)]
        return [trace for trace in sought if trace in stored]

    return find


async def forget(person):
    assert "Done" in await person.press(await person("forget"), "Delete it all")


async def test_forget_leaves_no_byte_of_the_member(horror, ratings, run_jobs, traces):
    before, zed = ratings(), horror["Zebedee"]
    await horror.boss.upload("Film,Picked by,Zeddy,Ada\nHeat,Zeddy,4,5\nAlien,Ada,3,2")
    await horror.boss("admin link", "Zeddy", account=zed.actor)
    await zed.rate(Sinners=1, Zardoz=5)
    await zed("watchlist add", "Zulu")
    await zed.upload(DATA / "exports" / "letterboxd-made-up.zip")
    await zed("film", "Zardos")
    await horror["Liz"]("rate", "Siners", rating="2", review="Zebedee made me watch it")
    others_question = await horror["Liz"]("film", "The Substanse")
    night = await zed("night", "Alien", picker="Zebedee")
    await zed.press(night, "2")
    deleted = await horror.boss.press(await horror.boss("admin delete-film", "Sinners"), "Delete")

    await forget(zed)
    await run_jobs()
    assert not traces(zed, "Zebedee", "Zeddy", "Zardo", "Zulu")
    assert "Zebedee" not in horror.current(night)
    await horror.boss.press(deleted, "Undo")
    assert ratings() == before | {("Ada", "Heat"): 5, ("Ada", "Alien"): 2}
    assert "4.25" in await horror["Liz"].press(others_question, "The Substance")


async def test_copies_that_sqlite_left_in_the_file_are_overwritten(
    server, folder, run_jobs, traces
):
    zed = server["Zebedee"]
    await zed.rate(Heat=4)
    with closing(sqlite3.connect(folder.database)) as other:
        other.executescript(
            """PRAGMA secure_delete = OFF;
            CREATE TABLE moved AS SELECT name, zeroblob(200000), account FROM member;
            DROP TABLE moved"""
        )
    await forget(zed)
    await run_jobs()
    assert not traces(zed, "Zebedee")


async def test_the_log_is_cleared_once_another_reader_has_gone(
    server, folder, clock, run_jobs, traces
):
    zed = server["Zebedee"]
    await zed.rate(Heat=4)
    with closing(sqlite3.connect(folder.database)) as other:
        other.executescript("BEGIN; SELECT * FROM member")
        await forget(zed)
        await run_jobs()
        assert "gave it" in await server["Ada"]("rate", "Heat 2")
    clock.now += 60
    await run_jobs()
    assert not traces(zed, "Zebedee")


async def test_a_forget_that_failed_deletes_nobody_at_a_restore(server, folder, tmp_path, run_jobs):
    ada = server["Ada"]
    await ada.rate(Heat=4)
    question = await ada("forget")
    with closing(sqlite3.connect(folder.database)) as other:
        other.executescript(
            """CREATE TRIGGER failing BEFORE INSERT ON job WHEN new.kind = 'finish forgetting'
            BEGIN INSERT INTO stash VALUES (NULL, new.server, 0, 0, zeroblob(1000000)); END"""
        )
    async with server.env.bot.clubs.database.writing() as connection:
        await connection.execute_fetchall("PRAGMA max_page_count = 1")
    assert "disk is full. Nothing was saved" in await ada.press(question, "Delete it all")
    await run_jobs()

    await upkeep.back_up(server.env.bot.clubs)
    assert not folder.forgotten.exists()
    elsewhere = DataFolder(tmp_path / "elsewhere")
    elsewhere.create()
    await restore(elsewhere, backups.make(folder, "manual", NEW_YEAR), NEW_YEAR)
    with closing(sqlite3.connect(elsewhere.database)) as restored:
        assert restored.execute("SELECT name FROM member").fetchall() == [("Ada",)]


async def test_a_cancelled_upload_never_reaches_the_disk_and_leaves_memory(server, traces):
    def in_memory():
        gc.collect()
        return any(type(held) is Upload and b"Zardoz" in held.data for held in gc.get_objects())

    preview = await server.boss.preview("Film,Ada,Bo\nZardoz,4,5\nHeat,1,2")
    assert in_memory()
    await server.boss.press(preview, "Cancel")
    assert not in_memory()
    assert b"Zardoz" not in traces(server.boss, "Zardoz")


async def test_what_a_manager_deleted_is_gone_after_thirty_days(horror, clock, query, run_jobs):
    await horror.boss.press(await horror.boss("admin delete-member", "Brenda"), "Delete")
    await horror.boss.press(await horror.boss("admin delete-film", "Sinners"), "Delete")
    for days, members, films in ((29, 5, 6), (2, 4, 5)):
        clock.pass_days(days)
        await run_jobs()
        assert query("SELECT (SELECT count(*) FROM member), count(*) FROM film") == [
            (members, films)
        ]
    assert not query("SELECT * FROM change_row")
    assert query("SELECT count(*) FROM viewing") == [(11,)]
