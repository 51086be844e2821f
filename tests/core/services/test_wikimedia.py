"""Posters and avatars against a server on loopback."""

import asyncio
import io

import pytest
from aiohttp import web
from PIL import Image

from core.services import images, wikimedia
from core.services.avatars import fetch_avatar
from core.services.http import FetchError, Unacceptable
from core.services.wikimedia import Finding, Wikimedia
from tests.wikimedia import RED, picture, serving


class Time:
    now = 0.0

    async def sleep(self, seconds):
        self.now += seconds


@pytest.fixture
async def wiki():
    async with serving() as wiki:
        yield wiki


def client(wiki, contact="", time=None):
    time = time or Time()
    return Wikimedia(contact, wiki.sites, lambda: time.now, time.sleep)


def answer(**response):
    async def handler(request):
        return web.Response(**response)

    return handler


async def test_a_film_has_a_paragraph_a_link_and_a_small_poster(wiki):
    wiki.instead["file"] = answer(body=picture(size=(1000, 1500)))
    article, poster = await client(wiki, "ada@example.org").find(119094)
    assert article.paragraph == "A film about *two* faces."
    assert article.link == f"{wiki.site}/wiki/Face%2FOff%3F_119094"
    assert Image.open(io.BytesIO(poster)).size == (360, 540)
    assert Image.open(io.BytesIO(poster)).getpixel((9, 9)) == pytest.approx(RED, abs=3)
    assert wiki.requests[0].query["srsearch"] == "haswbstatement:P345=tt0119094"
    assert wiki.requests[2].raw_path.endswith("/summary/Face%2FOff%3F_119094")
    assert all(r.headers["User-Agent"].endswith(" (ada@example.org)") for r in wiki.requests)


@pytest.mark.parametrize(("contact", "allowed"), [("", 10), ("  ", 10), ("ada@example.org", 200)])
async def test_requests_keep_to_the_allowed_pace(wiki, contact, allowed):
    time = Time()
    source = client(wiki, contact, time)
    for film in (1, 2, 3):
        await source.find(film)
    assert allowed / 2 < 60 * (len(wiki.requests) - 1) / time.now < allowed


@pytest.mark.parametrize(
    ("step", "change"),
    [
        ("search", {"query": {"search": []}}),
        ("search", {"query": {"search": [{"title": "../Q7"}]}}),
        ("item", {"statements": {"P345": [{"value": {"content": "tt0000008"}}]}}),
        ("item", {"statements": {"P345": [{"value": {"type": "novalue"}}]}}),
        (
            "item",
            {"statements": {"P345": [{"rank": "deprecated", "value": {"content": "tt0000007"}}]}},
        ),
        ("item", {"sitelinks": {}}),
        ("summary", {"wikibase_item": "Q8"}),
    ],
)
async def test_nothing_is_taken_from_a_page_about_something_else(wiki, step, change):
    wiki.instead[step] = getattr(wiki, step)(7) | change
    assert await client(wiki).find(7) == Finding()


@pytest.mark.parametrize(
    "response",
    [
        {"status": 404},
        {"body": b"<html>Not a picture</html>"},
        {"body": picture()[:100]},
        {"body": picture(kind="TIFF")},
        {"body": picture() + bytes(images.MAX_BYTES)},
        {"body": picture(size=(2000, 2000))},
    ],
    ids=["missing", "a page", "cut short", "an odd format", "too long", "too many pixels"],
)
async def test_a_bad_poster_leaves_the_paragraph(wiki, response):
    wiki.instead["file"] = answer(**response)
    article, poster = await client(wiki).find(7)
    assert article.paragraph
    assert poster is None


async def test_no_other_site_is_asked_even_by_a_redirect(wiki):
    async with serving() as other:
        elsewhere = f"{other.site}/files/7.png"
        wiki.instead["file"] = answer(status=302, headers={"Location": elsewhere})
        assert (await client(wiki).find(7)).poster is None
        wiki.instead = {"summary": wiki.summary(7) | {"thumbnail": {"source": elsewhere}}}
        assert (await client(wiki).find(7)).poster is None
        with pytest.raises(Unacceptable):
            await fetch_avatar(elsewhere, wiki.site)
        assert other.requests == []


@pytest.mark.parametrize("step", ["search", "item", "summary", "file"])
async def test_retry_after_is_honoured(wiki, step):
    time = Time()
    source = client(wiki, time=time)
    wiki.instead[step] = answer(status=429, headers={"Retry-After": "900"})
    with pytest.raises(FetchError):
        await source.find(7)
    assert source.pause == 900
    wiki.instead.clear()
    assert (await source.find(7)).poster
    assert time.now > 900


async def test_an_outage_is_no_miss_and_each_failure_waits_longer(wiki, monkeypatch):
    async def slow(request):
        await asyncio.sleep(0.3)
        return web.json_response(wiki.search(7))

    source, pauses = client(wiki), []
    for trouble in (answer(status=503), answer(text="<html>"), {"error": "busy"}, slow):
        if trouble is slow:
            monkeypatch.setattr(wikimedia, "_SECONDS", 0.05)
        wiki.instead["search"] = trouble
        with pytest.raises(FetchError):
            await source.find(7)
        pauses.append(source.pause)
    assert pauses == [60, 120, 240, 480]


async def test_an_avatar_is_made_small(wiki):
    avatar = await fetch_avatar(f"{wiki.site}/avatars/1/a.png?size=128", wiki.site)
    assert max(Image.open(io.BytesIO(avatar)).size) == 128
