import csv
import io
import zipfile

import pytest
from python_calamine import CalamineWorkbook

from core.domain import limits
from tests.harness import DATA

SHEET = "Film,Ada,Bo\nHeat,8,9\nAlien,6.5,\nCats,,\n"
SHEETS = [p for p in sorted((DATA / "sheets").iterdir()) if p.name != "letter-grades.csv"]
ZIP = DATA / "exports" / "letterboxd-made-up.zip"


def diary(*rows):
    lines = [
        f"2026-05-01,{title},{year},https://boxd.it/{n},{score}"
        for n, (title, year, score) in enumerate(rows)
    ]
    return "\n".join(["Date,Name,Year,Letterboxd URI,Rating", *lines])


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


async def test_nothing_is_written_until_the_preview_is_confirmed(server, ratings, restart, query):
    preview = await server.boss.preview(SHEET)
    assert preview.private
    for expected in (
        "3 ratings of 2 films, out of 10",
        "New members: Ada · Bo",
        "Adds 3 ratings",
        "Everyone",
    ):
        assert expected in preview
    assert query("SELECT count(*) FROM member") == query("SELECT count(*) FROM film") == [(0,)]
    await restart()
    imported = await server.boss.press(preview, "Import")
    assert len(ratings()) == 3
    assert not query("SELECT * FROM stash WHERE file IS NOT NULL")
    await server.boss.press(imported, "Undo")
    assert not ratings()
    assert query("SELECT scale FROM server") == [(5,)]
    assert not await server.boss.suggestions("ratings", "member", "")


async def test_a_preview_expires(server, clock, ratings):
    preview = await server.boss.preview(SHEET)
    clock.pass_days(0.05)
    assert "expired" in await server.boss.press(preview, "Import")
    assert not ratings()


async def test_a_persons_export_keeps_its_dates_and_is_not_on_the_live_record(server, query):
    await server["Ada"].upload(ZIP)
    stored = query("SELECT title, year, score, rated_on FROM viewing JOIN film ON film.id = film")
    assert sorted(row[:3] for row in stored) == [
        ("Dune", 1984, 0.5),
        ("Dune", 2021, 4),
        ("Sinners", 2025, 4.5),
    ]
    assert all(day.startswith("2025-") for *_, day in stored)
    assert not query("SELECT * FROM forecast")
    assert "28 Years Later" in await server["Ada"]("watchlist show", "mine")
    assert "empty" in await server["Ada"]("watchlist show")
    assert "28 Years Later (2025) · watchlist" in await server["Ada"]("pick")
    assert "28 Years Later (2025) On the watchlist" in await server["Ada"]("recommend")


async def test_scores_here_are_kept_unless_replace_is_chosen(server, ratings):
    ada, file = server["Ada"], diary(("Heat", 1995, 2), ("Alien", 1979, 5))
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
        diary(("Sinners", 2025, 4), ("Solo", 2018, 1)), "ratings.csv"
    )
    await horror["Theresa"].press(
        await horror["Theresa"].press(preview, "Only films the server has"), "Import"
    )
    assert {film for name, film in ratings() if name == "Theresa"} == {"Sinners"}


async def test_a_film_without_a_year_is_joined_once_and_only_if_wanted(horror, query):
    old, new = diary(("Nosferatu", 1922, 3)), diary(("Nosferatu", 2024, 4))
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
    assert counts == [(1922, 1), (2024, 4)]


@pytest.mark.parametrize("with_catalog", [False, True])
async def test_films_that_one_person_rated_apart_stay_apart(
    server, query, add_catalog, with_catalog
):
    if with_catalog:
        add_catalog()
    file = diary(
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


async def test_one_diary_does_not_swamp_the_club(horror):
    await horror["Jamie"].upload(
        diary(*((f"Dud {n}", 2000, 0.5) for n in range(50))), "ratings.csv"
    )
    assert "Baseline 4.19" in await horror["Jamie"]("predict", "28 Years Later")
    worst = await horror["Liz"]("leaderboard", board="worst")
    assert "Dud" not in worst
    assert "Counts 16 ratings, not 50 films known only from one member's export" in worst
    assert "from 52 ratings" in await horror["Jamie"]("ratings")
    assert "0.5 Jamie" in await horror["Liz"]("film", "Dud 7")
    await horror["Liz"]("rate", "Dud 7", rating="1")
    await horror["Jamie"]("rate", "Dud 8", rating="0.5")
    assert "Counts 19 ratings, not 48 films" in await horror["Liz"]("biases")


async def test_a_server_with_only_one_export_still_answers(server):
    await server["Ada"].upload(diary(("Heat", 1995, 4), ("Alien", 1979, 5)), "ratings.csv")
    assert "known only from one member's export" in await server["Ada"]("biases")
    reply = await server["Bo"]("predict", "Heat")
    assert "Bo: about" in reply
    assert "baseline 4" not in reply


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
    assert "can hold 2 ratings" in await server.boss.upload(SHEET)
    assert query("SELECT count(*) FROM member") == query("SELECT count(*) FROM film") == [(0,)]
    assert "over 10 MiB" in await server.boss.preview(bytes(limits.FILE_BYTES + 1))


async def test_my_export_is_private_and_comes_back(horror, ratings):
    reply = await horror["Jamie"]("export")
    assert reply.private
    assert not reply.buttons
    await horror["Theresa"].upload(await reply.file("my-ratings.csv"), "my-ratings.csv")
    theirs = {film: score for (name, film), score in ratings().items() if name == "Theresa"}
    assert theirs == {"The Substance": 4, "Frankenstein": 5}


@pytest.mark.parametrize("packed", [False, True])
async def test_the_whole_server_moves_with_nothing_lost(horror, simcord_env, query, packed):
    await horror.boss.upload(
        "Date,Film,Picked by,=Ada,Liz\n2026-03-04,+1,Liz,8,9\n2026-03-11,-Heat,=Ada,7,"
    )
    await horror["Liz"].upload(ZIP)
    await horror["Jed"]("watchlist add", "@home")
    await horror.boss("admin retire-member", "Brenda")
    data = await (await horror.boss.press(await horror.boss("export"), "Whole server (CSV)")).file(
        "matinee-server.csv"
    )
    assert "Import" not in (await horror.boss.preview(data)).buttons
    if packed:
        with zipfile.ZipFile(archive := io.BytesIO(), "w") as zipped:
            zipped.writestr("matinee-server.csv", data)
        data = archive.getvalue()

    new = type(horror)(simcord_env)
    await new.boss.upload(data, "matinee-server.zip" if packed else "matinee-server.csv")

    def everything(server):
        return [
            sorted(query(f"{select} WHERE t.server = {server.guild.id}"), key=str)
            for select in (
                "SELECT m.name, m.account, m.state, title, year, watched_on, p.name, score, scale,"
                " rated_on, source FROM viewing t JOIN member m ON m.id = member"
                " JOIN film f ON f.id = film LEFT JOIN member p ON p.id = picker",
                "SELECT title, name, shared FROM watchlist t JOIN film f ON f.id = film"
                " LEFT JOIN member m ON m.id = member",
            )
        ]

    assert everything(new) == everything(horror)


async def test_the_workbook_has_the_grid_predictions_and_biases(horror):
    await horror["Liz"].rate(**{"=SUM(A1)": 4})
    data = await (await horror.boss("export", "workbook")).file("matinee.xlsx")
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    tabs = {
        name: book.get_sheet_by_name(name, load_merged_cells=False).to_python()
        for name in book.sheet_names
    }
    jamie = tabs["Ratings"][0].index("Jamie")
    grid, guesses = (
        {row[0]: row[jamie] for row in tabs[name]} for name in ("Ratings", "Predictions")
    )
    assert (grid["Frankenstein"], grid["=SUM(A1)"], guesses["Frankenstein"]) == (5, "", "")
    assert 0 < guesses["28 Years Later"] <= 5
    assert next(row for row in tabs["Member biases"] if row[0] == "Jamie")[1:3] == [2, 4.5]
    assert len(tabs["Film biases"]) == 8
