"""Asking the operator whether posters may be fetched."""

import sys
from typing import TYPE_CHECKING

import typer

if TYPE_CHECKING:
    from bot.config import Settings

_OFFER = """\
Matinee can show each film's poster and a short paragraph from Wikipedia. To find them it sends
Wikimedia the IMDb ids of the films that your members look at, and nothing about the members.
Wikipedia shows posters as fair use and cannot license them to you, so the choice is yours.
Without them, each film gets a picture drawn from its title."""
_CONTACT = """\
Wikimedia asks who runs a bot. With an e-mail or web address a poster takes 2 seconds to fetch,
and without one 26. The address also goes to Letterboxd, if members have their feeds followed."""


def offer_posters(settings: "Settings") -> None:
    """Once, and only if someone is there to answer."""
    from bot import config

    if config.poster_consent(settings).allowed is not None or not sys.stdin.isatty():
        return
    print(_OFFER)
    allowed, contact = typer.confirm("Fetch posters from Wikipedia?"), ""
    if allowed and not settings.contact:
        print(_CONTACT)
        contact = typer.prompt("Your address, or Enter for none", "", show_default=False)
    config.save_poster_consent(
        settings.folder, config.PosterConsent(allowed=allowed, contact=contact)
    )
    print("Saved. If the bot is running, restart it.\n")


def state_of_posters(settings: "Settings") -> str:
    from bot import config

    consent = config.poster_consent(settings)
    if consent.allowed is None:
        return "off until you agree; `matinee doctor` in a terminal asks, or set MATINEE_POSTERS"
    if not consent.allowed:
        return "off; the setting `posters` turns them on"
    pace = "" if consent.contact else ", slowly; the setting `contact` makes it quicker"
    return f"fetched from Wikipedia while the bot runs{pace}"
