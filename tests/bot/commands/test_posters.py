"""Posters and faces, from a server on loopback to the card."""

import asyncio
import io
import re
import shutil
from dataclasses import replace

import pytest
from aiohttp import web
from PIL import Image

from bot.chat import callers
from core.club import fetching
from core.services.wikimedia import Wikimedia
from tests.wikimedia import RED, picture, serving

HOUR = 3600


@pytest.fixture
async def wiki(add_catalog, clubs, clock, server):
    async def no_wait(seconds):
        pass

    add_catalog()
    async with serving() as wiki:
        clubs.wikimedia = Wikimedia("", wiki.sites, clock, no_wait)
        clubs.outside = replace(clubs.outside, avatars=wiki.site)
        yield wiki


@pytest.fixture
def wear(wiki, monkeypatch):
    """Give everyone the avatar of this name, or none."""

    def wear(name):
        monkeypatch.setattr(callers, "_avatar", lambda _: name and f"{wiki.site}/{name}.png")

    return wear


@pytest.fixture
def asked(wiki, clubs):
    """The titles that Wikimedia was asked about, in order."""
    return lambda: [clubs.catalog.entry(id).title for id in wiki.asked]


async def shows_poster(seen):
    image = Image.open(io.BytesIO(await seen.file("picture-1.jpg")))
    return image.getpixel((120, 20)) == pytest.approx(RED, abs=4)


async def test_a_film_is_headed_by_its_facts_and_links(add_catalog, server):
    add_catalog()
    card = await server["Ada"]("film", "28 Years Later")
    assert "Danny Boyle · Horror" in card
    assert card.thumbnails == ["Title card of 28 Years Later (2025)"]
    tag = re.fullmatch(r"https://www.imdb.com/title/(tt\d+)/", card.links["28 Years Later (2025)"])
    assert card.links["Letterboxd"] == f"https://letterboxd.com/imdb/{tag[1]}"


async def test_a_card_goes_out_bare_and_the_next_has_the_poster(asked, server, run_jobs, folder):
    for _ in range(2):
        assert not await shows_poster(await server["Ada"]("film", "Alien"))
        await run_jobs()
        card = await server["Ada"]("film", "Alien")
        assert await shows_poster(card)
        assert card.thumbnails == ["Poster of Alien (1979)"]
        shutil.rmtree(folder.pictures)
    assert asked() == ["Alien", "Alien"]


async def test_a_nights_card_gains_its_poster_when_that_arrives(wiki, server, run_jobs):
    card = await server["Ada"]("night", "Alien")
    await run_jobs()
    assert server.current(card).thumbnails == ["Poster of Alien (1979)"]


async def test_nothing_is_asked_for_without_consent(add_catalog, clubs, server):
    add_catalog()
    await server["Ada"]("rate", "Alien 5")
    await fetching.tend_cache(clubs)
    assert clubs.wikimedia is None
    assert not clubs.wishes.has_films


async def test_a_miss_is_remembered(wiki, asked, server, run_jobs):
    wiki.instead["search"] = {"query": {"search": []}}
    for _ in range(2):
        assert not await shows_poster(await server["Ada"]("film", "Alien"))
        await run_jobs()
    assert asked() == ["Alien"]


async def test_after_a_429_it_waits_and_one_bad_film_holds_up_no_other(
    wiki, asked, server, run_jobs, clock
):
    async def busy(request):
        return web.Response(status=429, headers={"Retry-After": str(HOUR)})

    wiki.instead["search"] = busy
    for title in ("Alien", "Get Out", "Alien"):
        await server["Ada"]("film", title)
        await run_jobs()
    assert asked() == ["Alien"]
    wiki.instead.clear()
    clock.pass_days(0.1)
    await run_jobs()
    assert asked() == ["Alien", "Get Out"]


async def test_the_clubs_films_are_fetched_ahead_but_what_is_shown_goes_first(
    wiki, asked, clubs, server
):
    wikimedia, clubs.wikimedia = clubs.wikimedia, None
    await server["Ada"]("rate", "Alien 5")
    await server["Ada"]("watchlist add", "The Thing (1982)")
    await server.env.bot.scheduler.stop()
    clubs.wikimedia = wikimedia
    await fetching.tend_cache(clubs)
    await server["Ada"]("film", "Get Out")
    await fetching.fetch_posters(clubs)
    assert asked()[:3] == ["Get Out", "The Thing", "Alien"]
    assert len(wiki.asked) == len(set(wiki.asked))
    recommended = (await server["Ada"]("recommend")).thumbnails
    assert {text.partition(" of ")[0] for text in recommended} == {"Poster"}


async def test_a_manager_drops_a_wrong_poster_and_can_bring_it_back(wiki, server, run_jobs):
    await server["Ada"]("film", "Alien")
    await run_jobs()
    dropped = await server.boss("admin drop-poster", "Alien")
    assert not await shows_poster(await server["Ada"]("film", "Alien"))
    await server.boss.press(dropped, "Undo")
    assert await shows_poster(await server["Ada"]("film", "Alien"))

    await server.boss("admin drop-poster", "Alien")
    await server.boss.press(await server.boss("admin drop-poster", "Alien"), "Bring it back")
    assert await shows_poster(await server["Ada"]("film", "Alien"))


async def test_a_face_follows_the_avatar(wiki, wear, clubs, server, run_jobs):
    async def blue(request):
        return web.Response(body=picture((0, 0, 255)))

    async def face_after_rating():
        await server["Ada"].rate(Homemade=4)
        await run_jobs()
        path = clubs.pictures.face(server.guild.id, server["Ada"].actor.id)
        return path and Image.open(io.BytesIO(path.read_bytes())).getpixel((5, 5))

    wear("red")
    assert await face_after_rating() == pytest.approx(RED, abs=4)
    await face_after_rating()
    assert len(wiki.requests) == 1
    wiki.instead["file"] = blue
    wear("blue")
    assert await face_after_rating() == pytest.approx((0, 0, 255), abs=4)
    wear(None)
    assert await face_after_rating() is None


async def test_no_face_is_kept_of_a_visitor_or_of_the_forgotten(wear, clubs, server, run_jobs):
    wear("red")
    await server["Visitor"]("help")
    ada = server["Ada"]
    await ada.rate(Homemade=4)
    await run_jobs()
    assert clubs.pictures.faces() == [(server.guild.id, ada.actor.id)]
    await ada.press(await ada("forget"), "Delete it all")
    assert clubs.pictures.faces() == []
    await ada("help")
    await run_jobs()
    assert clubs.pictures.faces() == []


async def test_an_avatar_on_its_way_is_not_kept_after_forget(wiki, wear, clubs, server):
    asked, forgotten = asyncio.Event(), asyncio.Event()

    async def slow(request):
        asked.set()
        await forgotten.wait()
        return web.Response(body=picture())

    await server.env.bot.scheduler.stop()
    wiki.instead["file"], ada = slow, server["Ada"]
    wear("red")
    await ada.rate(Homemade=4)
    question = await ada("forget")
    download = asyncio.create_task(fetching.fetch_avatars(clubs))
    await asked.wait()
    await ada.press(question, "Delete it all")
    forgotten.set()
    await download
    assert clubs.pictures.faces() == []


async def test_faces_go_with_their_server(clubs):
    clubs.pictures.keep_face(1, 2, picture())
    await fetching.tend_cache(clubs)
    assert clubs.pictures.faces() == []


async def test_the_paragraph_stays_text_ends_on_a_sentence_and_is_credited(wiki, server, run_jobs):
    opening = "A *film* by @everyone" + " and others" * 8 + "."
    wiki.instead["summary"] = {"extract": f"{opening} It stars Dr. No{' and others' * 40}."}
    await server["Ada"]("film", "Alien")
    await run_jobs()
    card = await server["Ada"]("film", "Alien")
    assert f"{opening} Wikipedia, CC BY-SA" in card
    assert not card.pinged
