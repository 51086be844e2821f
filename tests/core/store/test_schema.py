"""Opening a database of another format."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from core.domain.errors import Fault
from core.store import backups, schema
from tests.core.store.front import ADA, say


async def test_a_database_from_a_newer_version_is_refused_untouched(folder):
    await say(folder, ADA, "rate", film="Heat 4")
    with closing(sqlite3.connect(folder.database)) as connection:
        connection.execute("PRAGMA user_version = 999")
    before = {path: path.read_bytes() for path in folder.root.iterdir()}
    with pytest.raises(Fault, match="newer Matinee"):
        await say(folder, ADA, "help")
    assert {path: path.read_bytes() for path in folder.root.iterdir()} == before


async def test_a_migration_is_backed_up_and_all_or_nothing(folder, tmp_path, monkeypatch, query):
    await say(folder, ADA, "rate", film="Heat 4")
    steps = shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations")
    monkeypatch.setattr(schema, "MIGRATIONS", steps)
    [(version,)] = query("PRAGMA user_version")
    (steps / "900_next.sql").write_text("UPDATE viewing SET score = 1; SELECT no_such_thing()")
    with pytest.raises(sqlite3.Error):
        await say(folder, ADA, "help")
    assert query("SELECT score, user_version FROM viewing, pragma_user_version") == [(4, version)]
    (steps / "900_next.sql").write_text("ALTER TABLE viewing ADD COLUMN note TEXT")
    await say(folder, ADA, "help")
    assert query("SELECT score, user_version FROM viewing, pragma_user_version") == [
        (4, version + 1)
    ]
    assert {backup.kind for backup in backups.listed(folder)} == {"upgrade"}
