"""A server's films and the catalogue."""

import os

import pytest

from bot.jobs import Chores
from core.catalog.build import build
from core.club import upkeep
from core.domain.titles import imdb_tag
from tests.imdb_files import FILMS, imdb_id, write_imdb_files


@pytest.mark.parametrize(
    ("typed", "film"),
    [
        ("lilo and stitch", "Lilo & Stitch (2002)"),
        ("Wonder Woman 1984", "Wonder Woman 1984 (2020)"),
        ("1917", "1917 (2019)"),
        ("Moonlight", "Moonlight (2016)"),
        ("Dune 1984", "Dune (1984)"),
        ("Dune (2021)", "Dune: Part One (2021)"),
        ("Ex Machina 2015", "Ex Machina (2014)"),
        ("godfather 2", "The Godfather Part II (1974)"),
        ("Gisaengchung", "Parasite (2019)"),
        (f"https://www.imdb.com/title/{imdb_tag(imdb_id('Heat'))}/", "Heat (1995)"),
    ],
)
async def test_titles_as_people_type_them(add_catalog, server, typed, film):
    add_catalog()
    assert (await server["Ada"]("rate", f"{typed} 4.5")).title == film
    assert "from 2 ratings" in await server["Bo"]("rate", f"{typed} 3.5")


async def test_a_slip_is_asked_about_and_can_be_added_as_typed(add_catalog, server):
    add_catalog()
    question = await server["Ada"]("rate", "Forest Gump 4")
    assert next(iter(question.buttons)) == "Forrest Gump (1994)"
    assert (await server["Ada"].press(question, "New: Forest Gump")).title == "Forest Gump"


async def test_a_sequels_number_is_asked_about(add_catalog, server):
    add_catalog()
    assert "part of the title, or your score" in await server["Ada"]("rate", "Toy Story 3")
    assert "gave it 5/5" in await server["Ada"]("rate", "Sinners 5")


async def test_picking_another_film_of_the_title_moves_only_that_rating(add_catalog, server, query):
    add_catalog()
    await server["Bo"]("rate", "Frankenstein (2025) 2")
    reply = await server["Ada"]("rate", "Frankenstein 5")
    assert "someone else's" in await server["Bo"].press(reply, "No, Frankenstein (1931)")
    await server["Ada"].press(reply, "No, Frankenstein (1931)")
    stored = query("SELECT year, score FROM viewing JOIN film ON film.id = film ORDER BY year")
    assert stored == [(1931, 5), (2025, 2)]


async def test_a_bare_title_takes_the_servers_own_and_offers_the_likeliest(add_catalog, server):
    add_catalog()
    await server["Bo"]("rate", "Dune (1984) 2")
    reply = await server["Ada"]("rate", "Dune 4.5")
    assert reply.title == "Dune (1984)"
    assert "No, Dune: Part One (2021)" in reply.buttons


async def test_different_ids_are_different_films(add_catalog, server, ratings):
    add_catalog()
    await server["Ada"]("rate", "The Batman 5")
    await server["Ada"]("rate", "Batman 3.5")
    assert ratings() == {("Ada", "The Batman"): 5, ("Ada", "Batman"): 3.5}


async def test_suggestions_offer_the_servers_films_first(add_catalog, server):
    await server["Ada"].rate(Alps=4)
    add_catalog()
    suggestions = await server["Ada"].suggestions("predict", "film", "al")
    assert list(suggestions)[:3] == ["Alps", "Alien (1979)", "Aliens (1986)"]
    for text in ("Aliens (1986)", suggestions["Aliens (1986)"]):
        assert (await server["Ada"]("predict", text)).title == "Aliens (1986)"


async def test_earlier_films_are_linked_but_never_merged(
    add_catalog, server, clubs, query, ratings
):
    await server["Ada"].rate(**{"Amelie": 4, "Le fabuleux destin d'Amélie Poulain": 5, "Siners": 3})
    await server["Ada"].rate(heat=4)
    before = ratings()
    add_catalog()
    await upkeep.link_films(clubs)
    assert ratings() == before
    linked = query("SELECT title, year FROM film WHERE imdb_id ORDER BY title")
    assert linked == [("Amelie", 2001), ("heat", 1995)]
    reply = await server["Ada"]("film", "Heat")
    assert "Action, Crime, Drama · 127 min · IMDb 8.2" in reply
    assert reply.links[reply.title] == f"https://www.imdb.com/title/{imdb_tag(imdb_id('Heat'))}/"


async def test_a_manager_corrects_a_link_and_it_stays(add_catalog, horror, clubs, query):
    add_catalog()
    await upkeep.link_films(clubs)
    await horror.boss("admin relink-film", "Nosferatu", to="Nosferatu (1922)")
    await horror.boss("admin relink-film", "Sinners")
    assert "merge-films" in await horror.boss("admin relink-film", "Sinners", to="The Substance")
    async with (await clubs.club(horror.guild.id)).write() as tables:
        await tables.set_linked_edition(0)
    await upkeep.link_films(clubs)
    assert query("SELECT title FROM film WHERE imdb_id IS NULL") == [("Sinners",)]
    assert (await horror["Liz"]("film", "Nosferatu")).title == "Nosferatu (1922)"


@pytest.mark.parametrize("mishap", [os.unlink, lambda path: path.write_bytes(b"junk" * 999)])
async def test_ratings_stay_whole_without_the_catalogue(add_catalog, server, folder, mishap):
    add_catalog()
    await server.rate_like_the_horror_club()
    assert "IMDb" in await server["Jamie"]("predict", "28 Years Later")
    mishap(folder.catalog)
    reply = await server["Jamie"]("predict", "28 Years Later")
    assert "(baseline 4.19)" in reply
    assert "IMDb" not in reply


async def test_boards_by_genre_and_against_the_public(add_catalog, server):
    add_catalog()
    for typed in ("Alien 4.5", "Casablanca 4.5", "The Godfather 1.5", "Get Out 2.5"):
        await server["Ada"]("rate", typed)
    horrors = await server["Ada"]("leaderboard", genre="Horror")
    assert "1. Alien" in horrors
    assert "Casablanca" not in horrors
    assert "1. The Godfather (1972) IMDb 4.6" in await server["Ada"]("leaderboard", board="public")


async def test_the_catalogue_is_refreshed_weekly_and_kept_if_that_fails(
    clubs, clock, tmp_path, caplog
):
    source, chores = tmp_path / "imdb", Chores(clubs)
    write_imdb_files(source, FILMS[:10])
    build(str(source), clubs.folder.catalog)
    write_imdb_files(source, FILMS[:20])
    clock.now = clubs.catalog.stamp
    for days, films in ((6, 10), (2, 20)):
        clock.pass_days(days)
        await chores.run(list)
        assert len(clubs.catalog) == films
    (source / "title.basics.tsv.gz").write_bytes(b"cut off")
    clock.pass_days(8)
    await chores.run(list)
    assert len(clubs.catalog) == 20
    assert "Refreshing the catalogue" in caplog.text
