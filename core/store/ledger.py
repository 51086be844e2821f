"""The requests to be forgotten, in a file that outlasts any restore.

A database lists in its `forgotten` table the lines that it has honoured. A line that a backup
lacks is therefore newer than all that the backup holds, whatever any clock said.
"""

import hashlib
import os
import secrets
import sqlite3
import threading
from collections.abc import Sequence
from contextlib import closing, suppress
from typing import NamedTuple, Self

from core.store.folder import DataFolder

_updating = threading.Lock()


class Request(NamedTuple):
    """It finds a person again in another copy of the database, and does not name them.

    The first release wrote a line for each token, with no salt or digest.
    """

    tokens: Sequence[str]  # of their member, and of the sheet names that were linked to it
    salt: str = ""
    digest: str = ""  # of their account, for a copy in which they have another token

    @classmethod
    def by(cls, server: int, account: int, tokens: Sequence[str]) -> Self:
        salt = secrets.token_hex(12)
        return cls(tokens, salt, _digest(salt, server, account))

    @classmethod
    def read(cls, line: str) -> Self:
        tokens, _, rest = line.partition(":")
        salt, _, digest = rest.partition(":")
        return cls(tokens.split(","), salt, digest)

    @property
    def line(self) -> str:
        return ":".join([",".join(self.tokens), self.salt, self.digest]).removesuffix("::")

    def is_by(self, server: int, account: int) -> bool:
        return self.digest == _digest(self.salt, server, account)


def requests(folder: DataFolder) -> list[Request]:
    """Those in the file, and those that the database has not yet copied there."""
    lines = {*_written(folder), *_ask(folder, "SELECT token FROM forgotten")}
    # The first release wrote the line first, so it may be there for a /forget that failed.
    never_forgotten = set(_ask(folder, "SELECT token FROM member"))
    return [Request.read(line) for line in sorted(lines - never_forgotten)]


def update(folder: DataFolder) -> None:
    """Bring the file up to date, whole or not at all."""
    with _updating:
        lines = [request.line for request in requests(folder)]
        if lines == _written(folder):
            return
        draft = folder.forgotten.with_suffix(".new")
        with draft.open("w", encoding="utf-8") as file:
            file.writelines(f"{line}\n" for line in lines)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(folder.forgotten)


def _written(folder: DataFolder) -> list[str]:
    if not folder.forgotten.exists():
        return []
    return folder.forgotten.read_text("utf-8-sig", errors="replace").split()


def _ask(folder: DataFolder, statement: str) -> list[str]:
    """A database that is missing, damaged or of the first format has nothing to add."""
    if folder.database.exists():
        with suppress(sqlite3.Error), closing(sqlite3.connect(folder.database)) as connection:
            return [value for (value,) in connection.execute(statement)]
    return []


def _digest(salt: str, server: int, account: int) -> str:
    return hashlib.sha256(f"{salt} {server} {account}".encode()).hexdigest()[:32]
