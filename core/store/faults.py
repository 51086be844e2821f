"""What SQLite's errors mean to a member."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from core.domain.errors import Fault

_TROUBLES = {
    sqlite3.SQLITE_FULL: "The bot's disk is full.",
    sqlite3.SQLITE_BUSY: "Another program has locked the bot's database.",
    sqlite3.SQLITE_READONLY: "The bot's database is read-only.",
    sqlite3.SQLITE_CANTOPEN: "The bot cannot open its database.",
    sqlite3.SQLITE_IOERR: "The bot's disk is full or failing.",
    sqlite3.SQLITE_CORRUPT: "The bot's database is damaged.",
    sqlite3.SQLITE_NOTADB: "The bot's database is damaged.",
}


@contextmanager
def explained(outcome: str = "") -> Iterator[None]:
    """Turn the errors that come from the machine, and not from our SQL, into a Fault."""
    try:
        yield
    except sqlite3.Error as error:
        trouble = _TROUBLES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
        if trouble is None:
            raise
        raise Fault(f"{trouble} {outcome}".strip()) from error
