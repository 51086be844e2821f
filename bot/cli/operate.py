"""Subcommands for whoever runs the bot."""

import logging
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.catalog import accepts_terms, build_catalog
from bot.cli.posters import offer_posters, state_of_posters
from core.domain.errors import Fault, Refusal

if TYPE_CHECKING:
    from core.store.folder import DataFolder

_WELCOME = """\
Matinee needs a bot token from Discord. That is free, and takes two minutes:
  1. Open https://discord.com/developers/applications and press New Application.
  2. So that only you can add it to a server: under Installation, set Install Link to None, and
     then under Bot, turn off Public Bot.
  3. Under Bot, press Reset Token. Copy the token and paste it here. It will not show."""


def run() -> None:
    """Connect to Discord. The first time, this sets everything up."""
    import asyncio

    from bot import config
    from bot.chat import connect

    settings = config.load()
    folder = settings.folder
    logging.basicConfig(
        level=settings.log_level.upper(), format="%(asctime)s %(levelname)s %(message)s"
    )
    with folder.locked():
        if not (token := config.find_token(settings)):
            token = _set_up(folder)
            offer_posters(settings)
        logging.getLogger(__name__).info("Posters: %s.", state_of_posters(settings))
        try:
            asyncio.run(connect.serve(folder, token, settings.outside))
        except connect.WrongToken:
            raise Fault(
                f"Discord does not accept the token: {config.token_remedy(settings)}."
            ) from None


def _set_up(folder: "DataFolder") -> str:
    import asyncio

    from bot import config
    from bot.chat import connect

    if not sys.stdin.isatty():
        raise Fault(
            "There is no Discord token: set MATINEE_TOKEN, or use `matinee run` in a terminal."
        )
    print(_WELCOME)
    token = str(typer.prompt("Token", hide_input=True)).strip()
    link = asyncio.run(connect.invite_link(token))
    config.save_token(folder, token)
    print(
        f"Saved in {folder.token}, for you alone."
        f" To add Matinee to your server, open:\n\n  {link}\n"
    )
    if not folder.catalog.exists() and accepts_terms():
        try:
            build_catalog(folder, None)
        except Fault as fault:
            print(f"{fault} Going on without it; `matinee catalog update` tries again.")
    return token


def backup() -> None:
    """Back up the database now. The bot may be running."""
    from bot import config
    from core.store import backups

    print(backups.make(config.load().folder, "manual", time.time()))


def restore(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="Leave it out to list them.")
    ] = None,
) -> None:
    """Go back to a backup. What it replaces is kept."""
    import asyncio

    from bot import config
    from core.club import restoring
    from core.store import backups

    folder = config.load().folder
    if file is None:
        paths = [str(backup.path) for backup in backups.listed(folder)]
        raise Refusal(
            "\n".join(["Name the backup to restore:", *paths])
            if paths
            else f"There are no backups in {folder.backups}."
        )
    found = next((path for path in (file, folder.backups / file) if path.is_file()), None)
    if found is None:
        raise Refusal(f"There is no backup {file}. `matinee restore` lists them.")
    with folder.locked():
        kept = asyncio.run(restoring.restore(folder, found, time.time()))
    print(f"Restored {found.name}." + (f" What it replaced is in {kept}." if kept else ""))


def doctor() -> None:
    """Check the settings, token, database, backups, catalogue and posters."""
    from bot import config
    from bot.cli.doctor import examine

    with suppress(Fault, OSError):  # what is wrong with the settings or the folder is told below
        offer_posters(config.load())
    findings = list(examine())
    for subject, healthy, text in findings:
        print(f"{'ok ' if healthy else 'FIX'}  {subject}: {text}")
    if not all(finding.healthy for finding in findings):
        raise typer.Exit(1)
