"""The database's format, and the migrations that bring it up to date."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from itertools import groupby
from pathlib import Path

from core.domain.errors import Fault
from core.store.faults import explained

MIGRATIONS = Path(__file__).with_name("migrations")
_APPLICATION_ID = int.from_bytes(b"MTNE")
_OLDEST_SQLITE = (3, 35)  # for RETURNING and DROP COLUMN


def version_of(connection: sqlite3.Connection) -> int:
    """The database's format. One that this release cannot use is refused."""
    version, owner, tables = connection.execute(
        "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_user_version, pragma_application_id"
    ).fetchone()
    if version > len(_migrations()):
        raise Fault("The database comes from a newer Matinee, so it is left untouched: upgrade.")
    if tables and owner != _APPLICATION_ID:
        raise Fault("That database is not Matinee's, so it is left untouched.")
    return int(version)


def migrate(path: Path, before: Callable[[], object]) -> None:
    """Bring the file up to date, one transaction a step. `before` runs if there is data to lose."""
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise Fault(
            f"Matinee needs SQLite 3.35 or later, and this Python has {sqlite3.sqlite_version}."
            " Install a newer Python."
        )
    with explained(), closing(sqlite3.connect(path, isolation_level=None)) as connection:
        version = version_of(connection)
        steps = _migrations()[version:]
        if version and steps:
            before()
        connection.execute("PRAGMA journal_mode = WAL")
        for number, step in enumerate(steps, version + 1):
            connection.executescript(
                f"BEGIN IMMEDIATE; {step};"
                f"PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {number}; COMMIT"
            )


def _migrations() -> list[str]:
    """The script of each format: all the files whose names start with its number."""
    files = sorted(MIGRATIONS.glob("*.sql"))
    by_number = groupby(files, lambda file: file.name.partition("_")[0])
    return ["\n".join(file.read_text("utf-8") for file in parts) for _, parts in by_number]
