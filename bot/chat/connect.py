"""Logging in to Discord, and staying there until told to stop."""

import asyncio
import logging
import signal
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import aiohttp
import discord

from bot import tuning
from bot.charts import fonts
from bot.chat.client import Matinee
from core.catalog import Catalog
from core.club.club import Clubs
from core.domain.errors import Fault
from core.store.folder import DataFolder

log = logging.getLogger(__name__)

# Answers to commands need none of these. Revealing a night at its deadline, and polls, do.
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    send_polls=True,
)

discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # Matinee never speaks


class WrongToken(Fault):
    """Discord was reached, and said no."""


async def invite_link(token: str) -> str:
    """Logs in, so this also proves the token."""
    async with discord.Client(intents=discord.Intents.none()) as client, _explained():
        await client.login(token)
        return _invite_link(client)


async def serve(folder: DataFolder, token: str) -> None:
    tuning.before_threads_start()
    async with (
        Clubs(folder, Catalog(folder.catalog)) as clubs,
        Matinee(clubs) as client,
        _explained(),
    ):
        stop = asyncio.Event()
        for number in (signal.SIGTERM, signal.SIGINT):
            with suppress(NotImplementedError):  # on Windows, Ctrl+C cancels this task instead
                asyncio.get_running_loop().add_signal_handler(number, stop.set)
        await client.login(token)
        log.info("To add Matinee to a server, open %s", _invite_link(client))
        await asyncio.to_thread(fonts.warm_up)
        await asyncio.to_thread(clubs.catalog.well_known)
        tuning.once_loaded()
        connected, stopped = asyncio.create_task(client.connect()), asyncio.create_task(stop.wait())
        await asyncio.wait([connected, stopped], return_when=asyncio.FIRST_COMPLETED)
        stopped.cancel()
        if connected.done():
            connected.result()
        log.info("Finishing what was under way.")
        await client.close()
        connected.cancel()


def _invite_link(client: discord.Client) -> str:
    return discord.utils.oauth_url(client.application_id or 0, permissions=PERMISSIONS)


@asynccontextmanager
async def _explained() -> AsyncIterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise WrongToken("Discord does not accept that token.") from None
    except (aiohttp.ClientError, TimeoutError, discord.DiscordException) as error:
        raise Fault(f"Could not connect to Discord: {error or type(error).__name__}") from None
