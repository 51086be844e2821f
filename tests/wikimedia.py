"""Wikidata, Wikipedia and their picture server, on loopback."""

import io
import re
from contextlib import asynccontextmanager

from aiohttp import web
from aiohttp.test_utils import TestServer
from PIL import Image

from core.services.wikimedia import Sites

RED = (200, 20, 20)


def picture(colour=RED, size=(250, 370), kind="PNG"):
    file = io.BytesIO()
    Image.new("RGB", size, colour).save(file, kind)
    return file.getvalue()


class Wiki:
    """Knows every film. `instead` replaces the answer to "search", "item", "summary" or "file"."""

    def __init__(self):
        self.instead, self.requests, self.site = {}, [], ""

    @property
    def sites(self):
        return Sites(*[self.site] * 4)

    @property
    def asked(self):
        """The IMDb ids searched for, in order."""
        return [_number(r.query["srsearch"]) for r in self.requests if "srsearch" in r.query]

    async def answer(self, request):
        self.requests.append(request)
        path = request.path
        step = next((step for step in ("item", "summary") if step in path), "file")
        step = "search" if path == "/w/api.php" else step
        if step in self.instead:
            instead = self.instead[step]
            return await instead(request) if callable(instead) else web.json_response(instead)
        if step == "file":
            return web.Response(body=picture())
        number = _number(request.query.get("srsearch", path))
        return web.json_response(getattr(self, step)(number))

    def search(self, number):
        return {"query": {"search": [{"ns": 0, "title": f"Q{number}"}]}}

    def item(self, number):
        statement = {"rank": "normal", "value": {"type": "value", "content": f"tt{number:07d}"}}
        return {
            "id": f"Q{number}",
            "statements": {"P345": [statement]},
            "sitelinks": {"enwiki": {"title": f"Face/Off? {number}"}},
        }

    def summary(self, number):
        return {
            "wikibase_item": f"Q{number}",
            "extract": "A film about *two* faces.\nIt was shot in a year.",
            "thumbnail": {"source": f"{self.site}/files/{number}.png"},
        }


def _number(text):
    return int(re.search(r"\d+$", text)[0])


@asynccontextmanager
async def serving():
    wiki, app = Wiki(), web.Application()
    app.router.add_get("/{path:.*}", wiki.answer)
    async with TestServer(app) as server:
        wiki.site = str(server.make_url("")).rstrip("/")
        yield wiki
