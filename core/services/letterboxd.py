"""Letterboxd's public feeds. Nothing else of the site is ever asked for."""

import re

from core.domain.errors import Refusal
from core.services.http import Http
from core.services.outside import LETTERBOXD, Outside

SECONDS = 20

_NAME = r"[a-z0-9_]{2,32}"
_NAME_OR_LINK = re.compile(
    rf"@?({_NAME})/?|(?:https?://)?(?:www\.)?letterboxd\.com/({_NAME})(?:[/?#]\S*)?"
)
# Pages of the site itself, whose addresses look like a profile's.
_NO_PROFILES = {"film", "films", "imdb", "tmdb", "list", "lists", "members", "search", "settings"}


def user_name(text: str) -> str:
    """From a name, or from a link to any page of a profile."""
    found = _NAME_OR_LINK.fullmatch(text.strip("<> ").lower())
    name = found and (found[1] or found[2])
    if not name or name in _NO_PROFILES:
        raise Refusal(
            "That is not a Letterboxd user name. Yours is what follows letterboxd.com/ in the"
            " address of your profile, and is under Settings in the app."
        )
    return name


def profile_link(name: str) -> str:
    return f"{LETTERBOXD}/{user_name(name)}/"


async def fetch_feed(outside: Outside, name: str, max_bytes: int) -> bytes:
    """Raises `FetchError`."""
    assert outside.letterboxd
    address = f"{outside.letterboxd}/{user_name(name)}/rss/"
    async with Http([outside.letterboxd], outside.contact) as http:
        return await http.get(address, max_bytes=max_bytes, seconds=SECONDS)
