"""What `matinee doctor` looks at. Each check says what it found, or raises what to do."""

import asyncio
import os
import shutil
import time
from collections.abc import Iterator
from typing import NamedTuple

from bot import config
from bot.chat import connect
from bot.cli.posters import state_of_posters
from core.catalog import Catalog
from core.catalog.catalog import REFRESH_AFTER
from core.domain.clock import DAY
from core.domain.errors import Fault
from core.store import backups

_LEAST_ROOM = 200 * 2**20


class Finding(NamedTuple):
    subject: str
    healthy: bool
    text: str


def examine() -> Iterator[Finding]:
    try:
        settings = config.load()
    except Fault as fault:
        yield Finding("Settings", False, str(fault))
        return
    yield Finding(
        "Settings",
        True,
        f"from {config.config_file() or 'the defaults'}; data in {settings.data_dir}",
    )
    checks = {
        "Token": _token,
        "Database": _database,
        "Backups": _backups,
        "Catalogue": _catalog,
        "Posters": state_of_posters,
    }
    for subject, check in checks.items():
        try:
            yield Finding(subject, True, check(settings))
        except (Fault, OSError) as problem:
            yield Finding(subject, False, str(problem))


def _token(settings: config.Settings) -> str:
    if not (token := config.find_token(settings)):
        raise Fault("There is none. `matinee run` asks for one, or set MATINEE_TOKEN.")
    try:
        return f"Discord accepts it. Invite the bot with {asyncio.run(connect.invite_link(token))}"
    except connect.WrongToken as wrong:
        raise Fault(
            f"{wrong} Reset it in Discord's developer portal, and {config.token_remedy(settings)}."
        ) from None


def _database(settings: config.Settings) -> str:
    path = settings.folder.database
    if not path.exists():
        return "none yet; `matinee run` makes it"
    if not all(os.access(place, os.W_OK) for place in (path, path.parent)):
        raise Fault(f"This user cannot write to {path}. Correct its owner or permissions.")
    try:
        backups.check(path)
    except Fault as fault:
        raise Fault(f"{fault} `matinee restore` lists the backups that could replace it.") from None
    if (free := shutil.disk_usage(path).free) < _LEAST_ROOM + 2 * path.stat().st_size:
        raise Fault(f"Its disk has only {free >> 20} MiB left. Free some space.")
    return f"sound, {path.stat().st_size / 2**20:.1f} MiB"


def _backups(settings: config.Settings) -> str:
    # One that is dated in the future says nothing of whether backups are still made.
    found = [
        b for b in backups.listed(settings.folder) if b.made_at.timestamp() < time.time() + DAY
    ]
    if not found:
        if settings.folder.database.exists():
            raise Fault(
                "There are none. The running bot makes one a day; `matinee backup` makes one now."
            )
        return "none needed yet"
    newest = found[-1]
    if time.time() - newest.made_at.timestamp() > 2 * DAY:
        raise Fault(
            f"The newest is from {newest.made_at:%Y-%m-%d}. Is the bot running?"
            " `matinee backup` makes one now."
        )
    try:
        backups.check(newest.path)
    except Fault:
        raise Fault(f"{newest.path} is damaged. `matinee backup` makes a new one.") from None
    return f"{len(found)} kept; the newest, from {newest.made_at:%Y-%m-%d}, is sound"


def _catalog(settings: config.Settings) -> str:
    catalog = Catalog(settings.folder.catalog)
    if problem := catalog.problem():
        raise Fault(problem)
    if catalog.stamp is None:
        return "none, which is fine; `matinee catalog update` adds one"
    if (age := time.time() - catalog.stamp) > 3 * REFRESH_AFTER:
        raise Fault(
            f"It is {age // DAY:.0f} days old. `matinee catalog update` renews it, or says why not."
        )
    return f"{len(catalog):,} films, {age // DAY:.0f} days old"
