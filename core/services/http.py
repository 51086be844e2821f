"""The one way to fetch over HTTP: from named sites only, within a time and a size."""

import ssl
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from typing import NamedTuple, Self

import aiohttp
import truststore
from yarl import URL

from core.domain.errors import Fault

_CHUNK_BYTES = 2**16
# However long a download may take in all, a server this silent has gone.
_SILENCE_SECONDS = 60


class FetchError(Fault):
    """`status` is None if no answer came. `retry_after` is in seconds, if the server named any."""

    def __init__(
        self, reason: str, status: int | None = None, retry_after: float | None = None
    ) -> None:
        super().__init__(reason)
        self.status = status
        self.retry_after = retry_after


class Unacceptable(FetchError):
    """Too large, or not on one of the sites. Unlike an outage, this will not pass."""


class Download(NamedTuple):
    """A body that is still arriving. `size` is None if the server does not say."""

    size: int | None
    chunks: AsyncIterator[bytes]


class Http:
    """A client for some sites, such as `https://letterboxd.com`. Use it with `async with`.

    Addresses and redirects must have the scheme, host and port of one of the sites. Every failure,
    and every status but 200, is a `FetchError`.
    """

    def __init__(self, sites: Iterable[str], contact: str = "") -> None:
        self._sites = {_site(URL(site)) for site in sites}
        self._agent = f"Matinee/{version('matinee')}"
        if contact:
            self._agent += f" ({' '.join(contact.split())})"

    async def __aenter__(self) -> Self:
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(ssl=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)),
            headers={"User-Agent": self._agent},
            cookie_jar=aiohttp.DummyCookieJar(),
            middlewares=[self._stay_on_sites],
            trust_env=True,
        )
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._session.close()

    async def get(
        self, url: str, *, max_bytes: int, seconds: float, query: Mapping[str, str] | None = None
    ) -> bytes:
        """The whole body. The values of `query` are escaped for the address."""
        async with self.stream(url, max_bytes=max_bytes, seconds=seconds, query=query) as download:
            return b"".join([chunk async for chunk in download.chunks])

    @asynccontextmanager
    async def stream(
        self, url: str, *, max_bytes: int, seconds: float, query: Mapping[str, str] | None = None
    ) -> AsyncIterator[Download]:
        """For a body too big to hold. The time limit lasts until its last chunk."""
        timeout = aiohttp.ClientTimeout(seconds, sock_read=_SILENCE_SECONDS)
        try:
            async with self._session.get(url, params=query, timeout=timeout) as response:
                if response.status != 200:
                    answer = f"{response.status} {response.reason or ''}".strip()
                    wait = _seconds_to_wait(response.headers.get("Retry-After", ""))
                    raise FetchError(f"The server answered {answer}.", response.status, wait)
                _check_size(response.content_length or 0, max_bytes)
                yield Download(response.content_length, _chunks(response, max_bytes))
        except TimeoutError as error:
            raise FetchError("The server took too long.") from error
        except (aiohttp.InvalidURL, aiohttp.NonHttpUrlClientError) as error:
            raise Unacceptable("That is not a web address.") from error
        except aiohttp.ClientPayloadError as error:
            raise FetchError("The answer was cut off.") from error
        except aiohttp.ClientError as error:
            raise FetchError(f"The request failed: {error}.") from error

    async def _stay_on_sites(
        self, request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType
    ) -> aiohttp.ClientResponse:
        """aiohttp calls this before the first request, and before following each redirect."""
        if _site(request.url) not in self._sites:
            raise Unacceptable(f"The address leads to another site, {request.url.origin()}.")
        return await send(request)


def _site(url: URL) -> tuple[str, str | None, int | None]:
    return url.scheme, url.host, url.port


async def _chunks(response: aiohttp.ClientResponse, max_bytes: int) -> AsyncIterator[bytes]:
    size = 0
    async for chunk in response.content.iter_chunked(_CHUNK_BYTES):
        size += len(chunk)
        _check_size(size, max_bytes)
        yield chunk


def _check_size(size: int, max_bytes: int) -> None:
    if size > max_bytes:
        raise Unacceptable(f"The answer is larger than {max_bytes:,} bytes.")


def _seconds_to_wait(header: str) -> float | None:
    """Retry-After holds either seconds or a date."""
    if header.isdecimal():
        return float(header)
    with suppress(ValueError, TypeError):
        return max(0, (parsedate_to_datetime(header) - datetime.now(UTC)).total_seconds())
    return None
