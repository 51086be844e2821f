"""Copies of the database: made whole or not at all, and not kept for ever."""

import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from core.domain.errors import Fault
from core.store.faults import explained
from core.store.folder import DataFolder
from core.store.schema import migrate, version_of

DAILY = "daily"
_DAILY_KEPT, _WEEKLY_KEPT = 7, 4
_OTHERS_KEPT = timedelta(days=35)  # as long as the oldest weekly one, so privacy has one limit
_UNFINISHED = "unfinished-"
_HEADER = b"SQLite format 3\0"
_STAMP = "%Y-%m-%d_%H%M%S"


class Backup(NamedTuple):
    made_at: datetime
    kind: str
    path: Path


def listed(folder: DataFolder) -> list[Backup]:
    """Oldest first."""
    found = []
    for path in folder.backups.glob("????-??-??_??????.*.db"):
        stamp, kind = path.stem.split(".", 1)
        found.append(Backup(datetime.strptime(stamp, _STAMP).replace(tzinfo=UTC), kind, path))
    return sorted(found)


def make(folder: DataFolder, kind: str, now: float) -> Path:
    """Safe while the bot runs."""
    if not folder.database.exists():
        raise Fault(f"There is no database in {folder.root} yet.")
    target = _free_name(folder, kind, now)
    _copy(folder.database, target, "DELETE FROM stash")  # what was typed, for buttons
    return target


def make_daily(folder: DataFolder, now: float) -> None:
    """Make today's if it is missing, then drop the ones that have had their time."""
    moment = datetime.fromtimestamp(now, UTC)
    if not any(b.kind == DAILY and b.made_at.date() == moment.date() for b in listed(folder)):
        make(folder, DAILY, now)
    _prune(folder, moment)
    shutil.rmtree(folder.restoring, ignore_errors=True)  # left by a crash


def _prune(folder: DataFolder, now: datetime) -> None:
    """Age is measured from a week of daily backups, since the clock may be wrong today."""
    found = listed(folder)
    daily = [b for b in found if b.kind == DAILY and b.made_at.date() <= now.date()]
    if len(daily) < _DAILY_KEPT:
        return
    earlier, week = daily[:-_DAILY_KEPT], daily[-_DAILY_KEPT:]
    first_of_week = {backup.made_at.strftime("%G-%V"): backup for backup in reversed(earlier)}
    weekly = sorted(first_of_week.values())[-_WEEKLY_KEPT:]
    oldest_kept = week[0].made_at + timedelta(days=_DAILY_KEPT - 1) - _OTHERS_KEPT
    for backup in found:
        misdated = backup.made_at > now + _OTHERS_KEPT
        if backup.kind == DAILY:
            if misdated or (backup in earlier and backup not in weekly):
                _delete(backup.path)
        elif misdated:
            _move(backup.path, _free_name(folder, backup.kind, now.timestamp()))
        elif backup.made_at < oldest_kept:
            _delete(backup.path)
    for draft in folder.backups.glob(f"{_UNFINISHED}*"):  # left by a crash
        if draft.stat().st_mtime < oldest_kept.timestamp():
            draft.unlink()


def is_database(path: Path) -> bool:
    if not path.is_file():  # a pipe can be read only once
        return False
    with path.open("rb") as file:
        return file.read(len(_HEADER)) == _HEADER


def check(path: Path) -> None:
    """Raise a Fault unless this is a sound database that this release can open."""
    with explained(), closing(sqlite3.connect(path)) as connection:
        if not version_of(connection):
            raise Fault("That database is empty.")
        if connection.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
            raise Fault("The bot's database is damaged.")


def stage(backup: Path, target: Path, now: float) -> None:
    """Copy a backup to where it can be readied for use, in today's format."""
    try:
        check(backup)
    except Fault as fault:
        raise Fault(f"{backup.name} cannot be used, so nothing was changed. {fault}") from None
    # Buttons in old messages hold ids that the backup never saw. Those must not be given out
    # again: neither by a migration, nor in a table that is new or has had no row yet.
    skip_ids = f"""
        INSERT INTO sqlite_sequence SELECT name, 0 FROM sqlite_master
        WHERE sql LIKE '%AUTOINCREMENT%' AND name NOT IN (SELECT name FROM sqlite_sequence);
        UPDATE sqlite_sequence SET seq = max(seq, {int(now * 1000)})"""
    _copy(backup, target, skip_ids)
    migrate(target, lambda: None)
    with explained(), closing(sqlite3.connect(target)) as connection:
        connection.executescript(skip_ids)


def swap_in(folder: DataFolder, incoming: Path, now: float) -> Path | None:
    """Put a file in the database's place, and say where the replaced one is kept."""
    kept = None
    if folder.database.exists():
        try:
            check(folder.database)  # also folds the log into the file
            kept = make(folder, "replaced", now)
        except Fault:
            kept = _free_name(folder, "damaged", now)
            _move(folder.database, kept)
    for log in _logs(folder.database):
        log.unlink()
    incoming.replace(folder.database)
    return kept


def _free_name(folder: DataFolder, kind: str, now: float) -> Path:
    folder.backups.mkdir(mode=0o700, exist_ok=True)
    path = folder.backups / f"{datetime.fromtimestamp(now, UTC):{_STAMP}}.{kind}.db"
    return _free_name(folder, kind, now + 1) if path.exists() else path


def _logs(database: Path) -> list[Path]:
    """The files that SQLite keeps beside a database. A damaged one's may hold its last changes."""
    return list(database.parent.glob(f"{database.name}-*"))


def _delete(database: Path) -> None:
    for path in (*_logs(database), database):
        path.unlink()


def _move(database: Path, target: Path) -> None:
    for path in (database, *_logs(database)):
        path.rename(f"{target}{path.name.removeprefix(database.name)}")


def _copy(source: Path, target: Path, adjustment: str) -> None:
    draft = target.with_name(f"{_UNFINISHED}{target.suffixes[0][1:]}")
    draft.unlink(missing_ok=True)
    try:
        with (
            explained("No copy was made."),
            closing(sqlite3.connect(source)) as original,
            closing(sqlite3.connect(draft)) as copy,
        ):
            copy.execute("PRAGMA fullfsync = ON")  # or macOS leaves it in the drive's cache
            original.backup(copy)
            copy.executescript(
                f"PRAGMA journal_mode = DELETE; PRAGMA secure_delete = ON; {adjustment}"
            )
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
