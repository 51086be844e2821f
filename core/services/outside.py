"""What the operator lets the bot fetch."""

from dataclasses import dataclass

LETTERBOXD = "https://letterboxd.com"
DISCORD_PICTURES = "https://cdn.discordapp.com"


@dataclass(frozen=True)
class Outside:
    """By default nothing, so that only `matinee run` can reach another site."""

    letterboxd: str | None = None  # the site from which members' feeds are read
    posters: bool = False
    contact: str = ""  # the operator's address, given with each request
    avatars: str | None = None  # the site from which members' faces are fetched


NOTHING = Outside()
