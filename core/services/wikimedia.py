"""A film's paragraph and poster from the English Wikipedia, found by its IMDb id in Wikidata."""

import asyncio
import re
import time
from collections.abc import Awaitable, Callable, Mapping
from typing import NamedTuple, TypeVar
from urllib.parse import quote

from pydantic import AliasPath, BaseModel, Field, ValidationError

from core.services import images
from core.services.http import FetchError, Http, Unacceptable

# Wikimedia allows 200 requests a minute from those who give a contact, and 10 from the rest.
_GAP_WITH_CONTACT, _GAP_WITHOUT = 0.5, 6.5
_PAUSE_AFTER_FAILURE, _LONGEST_PAUSE = 60, 24 * 3600
_SECONDS, _MAX_JSON_BYTES = 15, 2 * 2**20
_POSTER_SIZE = 360, 540
_LONGEST_PARAGRAPH = 1200
_GONE = 404, 410


class Sites(NamedTuple):
    wikidata: str = "https://www.wikidata.org"
    wikipedia: str = "https://en.wikipedia.org"
    uploads: str = "https://upload.wikimedia.org"
    thumbnails: str = "https://thumb.wikimedia.org"


class Article(NamedTuple):
    """The text is under CC BY-SA, so show the link wherever it is shown."""

    paragraph: str
    link: str


class Finding(NamedTuple):
    article: Article | None = None
    poster: bytes | None = None


class _Search(BaseModel):
    hits: list[dict[str, object]] = Field(validation_alias=AliasPath("query", "search"))


class _Statement(BaseModel):
    rank: str = "normal"
    content: str = Field("", validation_alias=AliasPath("value", "content"))


class _Item(BaseModel):
    id: str
    imdb_ids: list[_Statement] = Field([], validation_alias=AliasPath("statements", "P345"))
    article: str = Field("", validation_alias=AliasPath("sitelinks", "enwiki", "title"))


class _Summary(BaseModel):
    extract: str
    item: str | None = Field(None, validation_alias="wikibase_item")
    poster: str = Field("", validation_alias=AliasPath("thumbnail", "source"))


Answer = TypeVar("Answer", bound=BaseModel)


class Wikimedia:
    """Keep one for the whole process, and ask it for one film at a time: it keeps the pace."""

    def __init__(
        self,
        contact: str = "",
        sites: Sites | None = None,
        clock: Callable[[], float] = time.monotonic,
        sleep: Callable[[float], Awaitable[None]] = asyncio.sleep,
    ) -> None:
        self._contact, self._sites = contact.strip(), sites or Sites()
        self._gap = _GAP_WITH_CONTACT if self._contact else _GAP_WITHOUT
        self._clock, self._sleep = clock, sleep
        self._not_before = clock()
        self._failures = 0  # in a row

    @property
    def pause(self) -> float:
        """Seconds until the next request may go."""
        return max(0, self._not_before - self._clock())

    async def find(self, imdb_id: int) -> Finding:
        """What there is, which may be nothing. A `FetchError` means: ask again after `pause`."""
        try:
            async with Http(self._sites, self._contact) as http:
                finding = await self._find(http, f"tt{imdb_id:07d}")
        except FetchError as error:
            wait = max(error.retry_after or 0, _PAUSE_AFTER_FAILURE * 2**self._failures)
            self._not_before = self._clock() + min(wait, _LONGEST_PAUSE)
            self._failures = min(self._failures + 1, 6)
            raise
        self._failures = 0
        return finding

    async def _find(self, http: Http, imdb_id: str) -> Finding:
        item = await self._item(http, imdb_id)
        if item is None or not item.article:
            return Finding()
        page = quote(item.article.replace(" ", "_"), safe="")
        address = f"{self._sites.wikipedia}/api/rest_v1/page/summary/{page}"
        summary = await self._json(http, _Summary, address)
        # A film's page may only redirect to one about the novel, the series or the director.
        if summary is None or summary.item not in (None, item.id):
            return Finding()
        paragraph = summary.extract.strip().partition("\n")[0][:_LONGEST_PARAGRAPH]
        article = Article(paragraph, f"{self._sites.wikipedia}/wiki/{page}")
        return Finding(article, await self._poster(http, summary.poster))

    async def _item(self, http: Http, imdb_id: str) -> _Item | None:
        query = {
            "action": "query",
            "list": "search",
            "srsearch": f"haswbstatement:P345={imdb_id}",
            "format": "json",
        }
        search = await self._json(http, _Search, f"{self._sites.wikidata}/w/api.php", query)
        name = str(search.hits[0].get("title")) if search and search.hits else ""
        if not re.fullmatch(r"Q[0-9]+", name):
            return None
        address = f"{self._sites.wikidata}/w/rest.php/wikibase/v1/entities/items/{name}"
        item = await self._json(http, _Item, address)
        statements = item.imdb_ids if item else []
        current = [each.content for each in statements if each.rank != "deprecated"]
        return item if imdb_id in current else None

    async def _poster(self, http: Http, address: str) -> bytes | None:
        data = await self._get(http, address, images.MAX_BYTES) if address else None
        if data is None:
            return None
        try:
            return await asyncio.to_thread(images.as_small_jpeg, data, _POSTER_SIZE)
        except Unacceptable:
            return None

    async def _json(
        self, http: Http, shape: type[Answer], address: str, query: Mapping[str, str] | None = None
    ) -> Answer | None:
        body = await self._get(http, address, _MAX_JSON_BYTES, query)
        try:
            return None if body is None else shape.model_validate_json(body)
        except ValidationError as error:  # an error page, which must not be kept as a miss
            raise FetchError("Wikimedia's answer was not what it usually is.") from error

    async def _get(
        self, http: Http, address: str, max_bytes: int, query: Mapping[str, str] | None = None
    ) -> bytes | None:
        """None if there is nothing there that asking again would bring."""
        await self._sleep(self.pause)
        try:
            return await http.get(address, max_bytes=max_bytes, seconds=_SECONDS, query=query)
        except FetchError as error:
            if isinstance(error, Unacceptable) or error.status in _GONE:
                return None
            raise
        finally:
            self._not_before = self._clock() + self._gap
