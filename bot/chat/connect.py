"""Logging in to Discord, and staying there until told to stop."""

import asyncio
import ctypes
import gc
import logging
import platform
import signal
import ssl
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import aiohttp
import discord
import truststore

from bot.charts import fonts
from bot.chat.client import Matinee
from bot.chat.logins import pause_before_login
from core.catalog import Catalog
from core.club.club import Clubs
from core.domain.errors import Fault
from core.services.outside import Outside
from core.store.folder import DataFolder

log = logging.getLogger(__name__)

_M_ARENA_MAX = -8  # from glibc's malloc.h

# Answers to commands need none of these. What the bot posts unasked does, and so do events.
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    create_events=True,
)

discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # Matinee never speaks


class WrongToken(Fault):
    """Discord was reached, and said no."""


async def invite_link(token: str) -> str:
    """Logs in, so this also proves the token."""
    async with discord.Client(intents=discord.Intents.none()) as client, _explained():
        await _log_in(client, token)
        return _invite_link(client)


async def serve(folder: DataFolder, token: str, outside: Outside) -> None:
    _share_one_heap()
    async with (
        Clubs(folder, Catalog(folder.catalog), outside=outside) as clubs,
        Matinee(clubs) as client,
        _explained(),
    ):
        stop = asyncio.Event()
        for number in (signal.SIGTERM, signal.SIGINT):
            with suppress(NotImplementedError):  # on Windows, Ctrl+C cancels this task instead
                asyncio.get_running_loop().add_signal_handler(number, stop.set)
        await _log_in(client, token)
        log.info("To add Matinee to a server, open %s", _invite_link(client))
        await asyncio.to_thread(fonts.warm_up)
        await asyncio.to_thread(clubs.catalog.well_known)
        # Or a full collection looks through every loaded library, which adds 85 ms to a reply.
        gc.freeze()
        connected = asyncio.create_task(_connect(client, folder))
        stopped = asyncio.create_task(stop.wait())
        await asyncio.wait([connected, stopped], return_when=asyncio.FIRST_COMPLETED)
        stopped.cancel()
        if connected.done():
            connected.result()
        log.info("Finishing what was under way.")
        await client.close()
        connected.cancel()


def _share_one_heap() -> None:
    """On Linux each thread would keep its own peak of memory: 30 MB in all, of 220 allowed."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


async def _log_in(client: discord.Client, token: str) -> None:
    # Python's own build for macOS comes with no certificates, so the system's are used.
    certificates = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    client.http.connector = aiohttp.TCPConnector(limit=0, ssl=certificates)
    await client.login(token)


async def _connect(client: discord.Client, folder: DataFolder) -> None:
    if pause := pause_before_login(folder.logins, time.time()):
        log.warning(
            "Waiting %s seconds, because Discord resets the token of a bot that starts too often.",
            pause,
        )
        await asyncio.sleep(pause)
    await client.connect()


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
