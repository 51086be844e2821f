"""Commands without Discord, for tests that need to own the database file."""

from bot.framework.command import Caller, call
from bot.framework.dispatch import dispatch
from core.catalog import Catalog
from core.club import Clubs
from tests.harness import Clock

ADA, BO = Caller(1, "Ada", manager=True), Caller(2, "Bo")


def opened(folder, clock=None):
    return Clubs(folder, Catalog(None), clock or Clock())


async def say(folder, caller, command, server=1, **options):
    """Start the bot, give it one command, and stop it before any job has run."""
    async with opened(folder) as clubs:
        return await dispatch(clubs, server, caller, call(command, **options))
