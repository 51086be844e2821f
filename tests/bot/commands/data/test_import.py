import csv

import pytest

from core.domain import limits
from tests.bot.commands.data.uploads import ZIP, rated
from tests.harness import DATA

SHEET = "Film,Ada,Bo\nHeat,8,9\nAlien,6.5,\nCats,,\n"
SHEETS = [p for p in sorted((DATA / "sheets").iterdir()) if p.name != "letter-grades.csv"]


@pytest.mark.parametrize("sheet", SHEETS, ids=lambda path: path.name)
async def test_every_kind_of_sheet_gives_the_same_ratings(server, ratings, query, sheet):
    with (DATA / "sheets" / "expected.csv").open(encoding="utf-8") as file:
        expected = {(r["member"], r["title"]): float(r["rating"]) for r in csv.DictReader(file)}
    await server.boss.upload(sheet)
    assert ratings() == expected
    assert query("SELECT scale FROM server") == [(10,)]
    assert "Import" not in (await server.boss.preview(sheet)).buttons


async def test_what_cannot_be_read_is_named(server):
    reply = await server.boss.preview(DATA / "sheets" / "letter-grades.csv")
    assert reply.private
    assert "letter grades" in reply


async def test_nothing_is_written_until_the_preview_is_confirmed(server, ratings, query):
    preview = await server.boss.preview(SHEET)
    assert preview.private
    for expected in (
        "3 ratings of 2 films, out of 10",
        "New members: Ada · Bo",
        "Adds 3 ratings, 2 nights and 2 films.",
        "Everyone",
    ):
        assert expected in preview
    assert query("SELECT count(*) FROM member") == query("SELECT count(*) FROM film") == [(0,)]
    imported = await server.boss.press(preview, "Import")
    assert len(ratings()) == 3
    await server.boss.press(imported, "Undo")
    assert not ratings()
    assert query("SELECT scale FROM server") == [(5,)]
    assert not await server.boss.suggestions("ratings", "member", "")
    assert query("SELECT count(*) FROM film") == query("SELECT count(*) FROM night") == [(0,)]


async def test_a_preview_expires(server, clock, ratings):
    preview = await server.boss.preview(SHEET)
    clock.pass_days(0.05)
    assert "expired" in await server.boss.press(preview, "Import")
    assert not ratings()


async def test_a_persons_export_keeps_its_dates_and_watchlist(server, ratings, query):
    await server["Ada"].upload(ZIP)
    assert ratings()["Ada", "Sinners"] == 4.5
    assert query("SELECT DISTINCT substr(watched_on, 1, 4), guess FROM viewing") == [("2025", None)]
    assert "28 Years Later" in await server["Ada"]("watchlist show", "mine")
    assert "empty" in await server["Ada"]("watchlist show")


async def test_scores_here_are_kept_unless_replace_is_chosen(server, ratings):
    ada, file = server["Ada"], rated(("Heat", 1995, 2), ("Alien", 1979, 5))
    await ada("rate", "Heat (1995) 4")
    await ada.upload(file, "ratings.csv")
    assert ratings() == {("Ada", "Heat"): 4, ("Ada", "Alien"): 5}
    clashes = await ada.press(await ada.preview(file, "ratings.csv"), "List the clashes")
    assert "4 2 Heat (1995)" in clashes
    preview = await ada.press(
        await ada.press(clashes, "Back to the preview"), "Replace the scores here"
    )
    await ada.press(preview, "Import")
    assert ratings()["Ada", "Heat"] == 2


async def test_a_person_can_bring_only_films_that_the_server_has(horror, ratings):
    preview = await horror["Theresa"].preview(
        rated(("Sinners", 2025, 4), ("Solo", 2018, 1)), "ratings.csv"
    )
    await horror["Theresa"].press(
        await horror["Theresa"].press(preview, "Only films the server has"), "Import"
    )
    assert {film for name, film in ratings() if name == "Theresa"} == {"Sinners"}


async def test_a_film_without_a_year_is_joined_only_if_wanted(horror, query):
    old, new = rated(("Nosferatu", 1922, 3)), rated(("Nosferatu", 2024, 4))
    preview = await horror["Jed"].preview(old, "ratings.csv")
    assert "Joins to the same titles here" in preview
    await horror["Jed"].press(
        await horror["Jed"].press(preview, "Keep same titles apart"), "Import"
    )
    await horror["Jamie"].upload(new, "ratings.csv")
    counts = query(
        "SELECT year, count(*) FROM viewing JOIN film ON film.id = film"
        " WHERE title = 'Nosferatu' GROUP BY 1"
    )
    assert counts == [(None, 4), (1922, 1)]


@pytest.mark.parametrize("with_catalog", [False, True])
async def test_films_that_one_person_rated_apart_stay_apart(
    server, query, add_catalog, with_catalog
):
    if with_catalog:
        add_catalog()
    file = rated(
        ("Cinderella", 1922, 2),
        ("Cinderella", 1922, 4),
        ("Batman", "", 3),
        ("The Batman", "", 5),
        ("Dune", 2021, 4),
        ("Dune: Part One", 2021, 3),
    )
    await server["Ada"].upload(file, "ratings.csv")
    assert "Here already: 6 ratings" in await server["Ada"].preview(file, "ratings.csv")
    await server["Bo"].upload(file, "ratings.csv")
    assert query("SELECT count(*), count(DISTINCT film) FROM viewing") == [(12, 6)]


async def test_a_sheets_scale_and_unwatched_films_are_offered(horror, query):
    preview = await horror.boss.preview(SHEET)
    assert "on the server's scale, out of 5" in preview
    for choice in ("Use its scale of 10", "Watchlist the 1 unwatched", "Import"):
        preview = await horror.boss.press(preview, choice)
    assert query("SELECT scale FROM server") == [(10,)]
    assert "Cats" in await horror["Liz"]("watchlist show")


async def test_a_doubt_can_be_settled_in_the_preview_and_skips_are_listed(server, ratings):
    preview = await server.boss.preview(DATA / "sheets" / "zero-means-unrated.csv")
    skipped = await server.boss.press(preview, "List the skipped")
    assert "row 6" in skipped
    preview = await server.boss.press(skipped, "Back to the preview")
    for label in ("Change the reading", "0 is a score", "Back to the preview", "Import"):
        preview = await server.boss.press(preview, label)
    assert ratings()["Zoë", "1917"] == 0


async def test_past_a_limit_nothing_at_all_is_imported(server, ratings, query, monkeypatch):
    monkeypatch.setattr(limits, "RATINGS_A_SERVER", 2)
    assert "can hold 2 ratings" in await server.boss.preview(SHEET)
    assert query("SELECT count(*) FROM member") == query("SELECT count(*) FROM film") == [(0,)]
    assert "over 10 MiB" in await server.boss.preview(bytes(limits.FILE_BYTES + 1))
