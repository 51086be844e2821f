"""The data folder: what is where, and who may use it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from core.domain.errors import Fault


@dataclass(frozen=True)
class DataFolder:
    root: Path

    @property
    def database(self) -> Path:
        return self.root / "matinee.db"

    @property
    def catalog(self) -> Path:
        return self.root / "catalog.db"

    @property
    def backups(self) -> Path:
        return self.root / "backups"

    @property
    def pictures(self) -> Path:
        """Posters and avatars, which are fetched again if it is deleted."""
        return self.root / "pictures"

    @property
    def poster_consent(self) -> Path:
        return self.root / "posters.json"

    @property
    def forgotten(self) -> Path:
        """The ledger of requests to be forgotten."""
        return self.root / "forgotten.txt"

    @property
    def token(self) -> Path:
        return self.root / "token"

    @property
    def synced_commands(self) -> Path:
        return self.root / "commands.sha256"

    @property
    def logins(self) -> Path:
        return self.root / "logins.txt"

    @property
    def restoring(self) -> Path:
        """Where a backup is readied before it takes the database's place."""
        return self.root / "restoring"

    def create(self) -> None:
        self.root.mkdir(mode=0o700, parents=True, exist_ok=True)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """The system drops the lock however the process ends."""
        from filelock import FileLock, Timeout

        self.create()
        try:
            held = FileLock(self.root / "lock").acquire(timeout=0)
        except Timeout:
            raise Fault(f"Matinee is already running on {self.root}: stop it first.") from None
        with held:
            yield
