"""Made-up Letterboxd feeds, and a stand-in on loopback that serves them."""

from collections import defaultdict
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, date, datetime
from email.utils import formatdate
from html import escape
from itertools import count

from aiohttp import web
from aiohttp.test_utils import TestServer

LIST = """<item><title>Best of the year</title><guid isPermaLink="false">letterboxd-list-1</guid>
<description><![CDATA[<ol><li><a href="https://example.org/">Heat</a></li></ol>]]></description>
</item>"""


@dataclass
class Logged:
    number: int
    title: str
    year: int | None = None
    score: float | None = None
    day: date | None = None
    published: float = 0
    review: str = ""  # HTML
    spoiler: bool = False
    television: bool = False

    def xml(self):
        fields = {
            "title": self.title + (" (contains spoilers)" if self.spoiler else ""),
            "guid": f"letterboxd-{'review' if self.review else 'watch'}-{self.number}",
            "pubDate": formatdate(self.published),
            "letterboxd:watchedDate": self.day,
            "letterboxd:filmTitle": self.title,
            "letterboxd:filmYear": self.year,
            "letterboxd:memberRating": self.score and f"{self.score:.1f}",
            "tmdb:tvId" if self.television else "tmdb:movieId": 7,
        }
        tags = (f"<{tag}>{escape(str(value))}</{tag}>" for tag, value in fields.items() if value)
        poster = '<p><img src="https://example.org/poster.jpg"/></p>'
        warning = "<p><em>This review may contain spoilers.</em></p>" if self.spoiler else ""
        html = f"{poster} {warning} <p>{self.review or 'Watched on Friday.'}</p>"
        return f"<item>{' '.join(tags)}<description><![CDATA[ {html} ]]></description></item>"


def feed_of(entries, owner="Ada Quill"):
    newest = sorted(entries, key=lambda entry: (entry.published, entry.number), reverse=True)
    return f"""<?xml version='1.0' encoding='utf-8'?>
<rss version="2.0" xmlns:letterboxd="https://letterboxd.com" xmlns:tmdb="https://themoviedb.org">
<channel><title>Letterboxd - {escape(owner)}</title>
{"".join(entry.xml() for entry in newest[:50])}{LIST}
</channel></rss>
""".encode()


class Letterboxd:
    """`trouble`, if set, is awaited at each request, and any response that it gives is sent."""

    def __init__(self, clock):
        self.clock, self._numbers = clock, count(1000)
        self.diaries = defaultdict(list)
        self.requests = []
        self.trouble = None
        self.site = None

    def log(self, name, title, year, score=None, days_ago=0, **details):
        """An entry that is published now."""
        day = datetime.fromtimestamp(self.clock() - days_ago * 86_400, UTC).date()
        details = {"day": day, "published": self.clock(), **details}
        self.diaries[name].append(Logged(next(self._numbers), title, year, score, **details))
        return self.diaries[name][-1]

    def fail_with(self, status, text="", **headers):
        async def respond():
            return web.Response(status=status, text=text, headers=headers)

        self.trouble = respond

    async def _answer(self, request):
        self.requests.append(request)
        if self.trouble and (response := await self.trouble()) is not None:
            return response
        name = request.path.removesuffix("/rss/")[1:]
        if name not in self.diaries:
            raise web.HTTPNotFound
        return web.Response(body=feed_of(self.diaries[name]), content_type="application/rss+xml")


@asynccontextmanager
async def serving(clock):
    letterboxd, app = Letterboxd(clock), web.Application()
    app.router.add_get("/{path:.*}", letterboxd._answer)
    async with TestServer(app, host="127.0.0.1") as server:
        letterboxd.site = f"http://127.0.0.1:{server.port}"
        yield letterboxd
