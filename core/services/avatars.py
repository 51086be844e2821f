"""Members' avatars, from Discord's own picture server."""

import asyncio

from core.services import images
from core.services.http import Http

_SECONDS = 10
_SIZE = 128, 128


async def fetch_avatar(address: str, site: str) -> bytes:
    """A small JPEG. An address on any other site is a `FetchError`, like any failure."""
    async with Http([site]) as http:
        data = await http.get(address, max_bytes=images.MAX_BYTES, seconds=_SECONDS)
    return await asyncio.to_thread(images.as_small_jpeg, data, _SIZE)
