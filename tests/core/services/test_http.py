import asyncio
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from core.services.http import FetchError, Http, Unacceptable

LIMITS = {"max_bytes": 1000, "seconds": 5}


async def answer(request):
    match request.path:
        case "/echo":
            return web.Response(text=f"{request.headers['User-Agent']} {request.query.get('q')}")
        case "/busy":
            return web.Response(status=429, headers={"Retry-After": request.query["wait"]})
        case "/moved":
            raise web.HTTPFound(request.query["to"])
        case "/large":
            return web.Response(body=bytes(1001))
        case "/packed":
            response = web.Response(body=bytes(100_000))
            response.enable_compression()
            return response
        case "/slow":
            await asyncio.sleep(5)
    raise web.HTTPNotFound


@pytest.fixture
async def site(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    async with RawTestServer(answer) as server:
        yield str(server.make_url(""))


@pytest.fixture
async def http(site):
    async with Http([site], "ada@example.org") as client:
        yield client


async def test_it_names_itself_and_escapes_the_query(http, site):
    body = await http.get(f"{site}/echo", query={"q": "a&b=c"}, **LIMITS)
    assert body.startswith(b"Matinee/")
    assert body.endswith(b" (ada@example.org) a&b=c")


async def test_a_failure_carries_the_status_and_the_wait(http, site):
    in_an_hour = format_datetime(datetime.now(UTC) + timedelta(hours=1), usegmt=True)
    for wait, seconds in [("120", 120), (in_an_hour, pytest.approx(3600, abs=60)), ("?", None)]:
        with pytest.raises(FetchError) as failure:
            await http.get(f"{site}/busy", query={"wait": wait}, **LIMITS)
        assert (failure.value.status, failure.value.retry_after) == (429, seconds)


async def test_a_redirect_is_followed_only_within_the_sites(http, site):
    assert b"Matinee" in await http.get(f"{site}/moved", query={"to": "/echo"}, **LIMITS)
    async with RawTestServer(answer) as other:
        elsewhere = str(other.make_url("/echo"))
        with pytest.raises(Unacceptable, match="another site"):
            await http.get(f"{site}/moved", query={"to": elsewhere}, **LIMITS)
        with pytest.raises(Unacceptable, match="another site"):
            await http.get(elsewhere, **LIMITS)


@pytest.mark.parametrize("path", ["/large", "/packed"])
async def test_a_large_answer_is_refused(http, site, path):
    with pytest.raises(Unacceptable, match="larger than 1,000"):
        await http.get(site + path, **LIMITS)


async def test_a_slow_server_is_given_up_on(http, site):
    with pytest.raises(FetchError, match="too long") as failure:
        await http.get(f"{site}/slow", max_bytes=1000, seconds=0.05)
    assert failure.value.status is None


async def test_what_is_no_address_is_refused(http):
    with pytest.raises(Unacceptable, match="not a web address"):
        await http.get("poster.jpg", **LIMITS)
