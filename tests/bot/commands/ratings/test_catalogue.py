"""A server's films and the catalogue."""

import os
import sqlite3
from contextlib import closing

import pytest

from bot.jobs.catalog import refresh
from core.catalog.build import build
from core.club import upkeep
from core.domain.titles import imdb_tag
from tests.imdb_files import FILMS, TELEVISION, Row, build_catalog, imdb_id, write_imdb_files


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
    assert "someone else's" in await server["Bo"].press(reply, "Frankenstein (1931)")
    await server["Ada"].press(reply, "Frankenstein (1931)")
    stored = query("SELECT year, score FROM viewing JOIN film ON film.id = film ORDER BY year")
    assert stored == [(1931, 5), (2025, 2)]


async def test_a_bare_title_takes_the_servers_own_and_offers_the_likeliest(add_catalog, server):
    add_catalog()
    await server["Bo"]("rate", "Dune (1984) 2")
    reply = await server["Ada"]("rate", "Dune 4.5")
    assert reply.title == "Dune (1984)"
    assert "Dune: Part One (2021)" in reply.choices


async def test_a_personal_import_does_not_change_what_a_title_means(add_catalog, server):
    add_catalog()
    export = "Date,Name,Year,Letterboxd URI,Rating\n2020-01-01,Nosferatu,1922,,4"
    await server["Bo"].upload(export, "ratings.csv")
    reply = await server["Ada"]("predict", "Nosferatu")
    assert reply.title == "Nosferatu (2024)"
    assert "Nosferatu (1922)" in reply.choices
    assert (await server["Bo"]("unrate", "Nosferatu")).title == "Nosferatu (1922)"


async def test_different_ids_are_different_films(add_catalog, server, ratings):
    add_catalog()
    await server["Ada"]("rate", "The Batman 5")
    await server["Ada"]("rate", "Batman 3.5")
    assert ratings() == {("Ada", "The Batman"): 5, ("Ada", "Batman"): 3.5}


async def test_a_namesake_added_as_typed_is_asked_about(add_catalog, server):
    add_catalog()
    ada = server["Ada"]
    await ada("rate", "The Batman 4")
    await ada("rate", "The Batman (as typed)", rating="3")
    assert (
        await ada.press(await ada("rate", "Batman 4"), "Batman (1989)")
    ).title == "Batman (1989)"


async def test_a_title_that_the_catalogue_lacks_is_asked_about(add_catalog, server, ratings):
    add_catalog()
    question = await server["Ada"]("rate", "Our Holiday 5")
    assert (question.private, ratings()) == (True, {})
    await server["Ada"].press(question, "New: Our Holiday")
    assert "from 2 ratings" in await server["Bo"]("rate", "our holiday 4")


async def test_words_run_together_find_their_film(server, folder):
    build_catalog(folder.root, [Row(1, "Spider-Man: Into the Spider-Verse", 2018)])
    assert "Spider-Verse" in next(iter((await server["Ada"]("rate", "spiderverse 5")).buttons))


async def test_films_of_one_title_and_year_have_labels_that_read_back(server, folder, query):
    beasts = [
        Row(1, "Beast", 2022, votes=9000, directors=("Baltasar Kormákur",)),
        Row(2, "Beast", 2022, votes=8000, directors=("Nelson",)),
        Row(3, "Beast", 2022),
    ]
    build_catalog(folder.root, beasts)
    labels = list(await server["Ada"].suggestions("rate", "film", "beast"))[:3]
    assert [label.removeprefix("Beast (2022) · ") for label in labels] == [
        "Baltasar Kormákur",
        "Nelson",
        "tt0000003",
    ]
    reply = await server["Ada"]("rate", "Beast 1")
    assert list(reply.choices) == [*labels[1:], "A different film"]
    await server["Bo"]("rate", f"{labels[1]} 2")
    await server["Cy"]("rate", f"{labels[2]} · 3")
    stored = query("SELECT imdb_id, score FROM viewing JOIN film ON film.id = film")
    assert sorted(stored) == [(1, 1), (2, 2), (3, 3)]


async def test_a_series_is_rated_as_one(server, folder):
    build_catalog(folder.root, TELEVISION)
    await server.boss("admin scale", 10)
    reply = await server["Ada"]("rate", "Severance 9")
    assert "Severance (2022) Series" in reply
    assert "Severance (2006)" in reply.choices
    assert len(reply.buttons) == 3
    question = await server["Ada"]("rate", "House 8")
    assert list(question.buttons)[:2] == ["House (2004) · series", "House (1977)"]


async def test_a_film_is_told_from_a_series_of_its_year(server, folder):
    series = Row(1, "Chernobyl", 2019, votes=900_000, kind="tvMiniSeries")
    build_catalog(folder.root, [series, Row(2, "Chernobyl", 2019, directors=("Ada Lane",))])
    assert "Chernobyl (2019) · Ada Lane" in (await server["Ada"]("rate", "Chernobyl 5")).choices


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
    assert "Action, Crime, Drama · 127 min" in reply
    assert reply.links[reply.title] == f"https://www.imdb.com/title/{imdb_tag(imdb_id('Heat'))}/"


async def test_a_manager_corrects_a_link_and_it_stays(add_catalog, horror, clubs, query):
    add_catalog()
    await upkeep.link_films(clubs)
    await horror.boss("admin relink-film", "Nosferatu", to="Nosferatu (1922)")
    await horror.boss("admin relink-film", "Sinners")
    assert "merge-films" in await horror.boss("admin relink-film", "Sinners", to="The Substance")
    async with (await clubs.club(horror.guild.id)).write() as tables:
        await tables.set_settings(linked_edition=0)
    await upkeep.link_films(clubs)
    assert query("SELECT title FROM film WHERE imdb_id IS NULL") == [("Sinners",)]
    assert (await horror["Liz"]("film", "Nosferatu")).title == "Nosferatu (1922)"


@pytest.mark.parametrize("mishap", [os.unlink, lambda path: path.write_bytes(b"junk" * 999)])
async def test_ratings_stay_whole_without_the_catalogue(add_catalog, server, folder, mishap):
    add_catalog()
    await server.seed_the_horror_club()
    assert "Danny Boyle" in await server["Jamie"]("predict", "28 Years Later")
    mishap(folder.catalog)
    reply = await server["Jamie"]("predict", "28 Years Later")
    assert "Baseline 4.19" in reply
    assert "Danny Boyle" not in reply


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
    source = tmp_path / "imdb"
    write_imdb_files(source, FILMS[:10])
    build(str(source), clubs.folder.catalog)
    write_imdb_files(source, FILMS[:20])
    clock.now = clubs.catalog.stamp
    for days, films in ((6, 10), (2, 20)):
        clock.pass_days(days)
        await refresh(clubs, chat=None)
        assert len(clubs.catalog) == films
    (source / "title.basics.tsv.gz").write_bytes(b"cut off")
    clock.pass_days(8)
    await refresh(clubs, chat=None)
    assert len(clubs.catalog) == 20
    assert "Refreshing the catalogue" in caplog.text


async def test_an_older_catalogue_is_rebuilt_from_its_own_source(clubs, clock, folder):
    with closing(sqlite3.connect(build_catalog(folder.root, FILMS[:10]))) as db, db:
        db.execute("UPDATE edition SET format = 5, stamp = ?", [clock.now])
        db.execute("DROP TABLE directors_read")
    assert len(clubs.catalog) == 0
    await refresh(clubs, chat=None)
    assert clubs.catalog.entry(imdb_id("Sinners")).director == "Ryan Coogler"
