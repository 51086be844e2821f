"""Members' avatars, from Discord's own picture server."""

import asyncio

from core.services import images
from core.services.http import Http

DISCORD_CDN = "https://cdn.discordapp.com"

_SECONDS = 10
_SIZE = 128, 128


async def fetch_avatar(address: str, site: str = DISCORD_CDN) -> bytes:
    """A small JPEG, or a `FetchError`."""
    async with Http([site]) as http:
        data = await http.get(address, max_bytes=images.MAX_BYTES, seconds=_SECONDS)
    return await asyncio.to_thread(images.as_small_jpeg, data, _SIZE)
