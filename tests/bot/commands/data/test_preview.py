"""Checking and correcting how a file is read, before it is imported."""

import csv

import pytest

from core.files import workbook
from tests.harness import DATA
from tests.imdb_files import imdb_id

SHEET = "Film,Ada,Bo,IMDb\nHeat,8,9,8.3\nAlien,6.5,,8.5\nJaws,7,5,8.1\n"
UNCLEAR = ",Kit,Zed\nAlien,4,\nHeat,3,5\n"
TWICE = "Film,Ada,Bo,Pizza,Ada's rank\nHeat,8,9,1,2\nAlien,6,7,0,1\nJaws,7,5,1,3\nCats,1,2,1,4\n"


async def press_on(person, seen, *labels):
    for label in labels:
        seen = await person.press(seen, label)
    return seen


async def test_it_shows_the_first_rows_and_each_members_figures(server):
    preview = await server.boss.preview(SHEET)
    for text in (
        "Film → film titles",
        "Heat · Alien · Jaws",
        "Bo → a member's scores",
        "9 · – · 5",
    ):
        assert text in preview
    assert "3 7.17 Ada" in preview
    assert "2 7.00 Bo" in preview


async def test_import_is_off_until_the_question_is_answered(server, ratings):
    preview = await server.boss.preview(UNCLEAR)
    assert "a film, or a member?" in preview
    assert "Import" in preview.disabled
    await press_on(server.boss, preview, "A member a row", "Import")
    assert ratings() == {("Alien", "Kit"): 4, ("Heat", "Kit"): 3, ("Heat", "Zed"): 5}


async def test_the_servers_own_members_and_films_spare_the_question(server):
    await server["Kit"].rate(Heat=4)
    assert not (await server.boss.preview(UNCLEAR)).disabled


async def test_a_checklist_tab_is_left_out_by_answering(server, ratings):
    preview = await server.boss.preview(DATA / "misread" / "seen-checklist-tab.xlsx")
    assert "“Master List”: Only 0s and 1s" in preview
    await press_on(server.boss, preview, "Leave it out", "Import")
    with (DATA / "misread" / "seen-checklist-tab.expected.csv").open(encoding="utf-8") as file:
        expected = {(r["member"], r["title"]): float(r["rating"]) for r in csv.DictReader(file)}
    assert ratings() == expected


@pytest.mark.parametrize(
    ("steps", "found"),
    [
        (["Bo", "Leave it out"], "3 ratings of 3 films"),
        (["IMDb", "Scores"], "8 ratings of 3 films"),
        (["Ada", "Your own scores"], "Your average is 7.17"),
        (["A member a row"], "New members: Heat · Alien · Jaws"),
        (["Bo", "Leave it out", "Start afresh", "Change the reading"], "5 ratings of 3 films"),
    ],
)
async def test_any_role_can_be_changed(server, steps, found):
    preview = await server.boss.preview(SHEET)
    steps = ["Change the reading", *steps, "Back to the preview"]
    assert found in await press_on(server.boss, preview, *steps)


async def test_the_scale_and_single_rows_are_changed_in_a_form(server, ratings):
    reading = await server.boss.press(await server.boss.preview(SHEET), "Change the reading")
    form = await server.boss.press(reading, "Scale, header, rows…")
    assert "no such row" in await server.boss.fill_in(form, row="Cats")
    form = await server.boss.press(reading, "Scale, header, rows…")
    reading = await server.boss.fill_in(form, scale="20", row="jaws")
    assert "Rows left out: Jaws" in reading
    preview = await server.boss.press(reading, "Back to the preview")
    assert "3 ratings of 2 films, out of 20" in preview


async def test_any_tab_can_be_left_out(server, ratings):
    header = ["Film", "Ada", "Bo"]
    book = workbook({"2024": [header, ["Heat", 8, 9]], "2025": [header, ["Alien", 7, 10]]})
    preview = await server.boss.preview(book, "club.xlsx")
    steps = "Change the reading", "2025", "Leave it out", "Back to the preview", "Import"
    await press_on(server.boss, preview, *steps)
    assert ratings() == {("Ada", "Heat"): 8, ("Bo", "Heat"): 9}


async def test_a_file_without_ratings_can_be_mended(server, ratings):
    stopped = await server["Ada"].preview("Film,Average\nHeat,4\nAlien,5\n")
    assert "no ratings" in stopped
    steps = "Change the reading", "Average", "Your own scores", "Back to the preview", "Import"
    await press_on(server["Ada"], stopped, *steps)
    assert ratings() == {("Ada", "Heat"): 4, ("Ada", "Alien"): 5}


async def test_no_correction_lets_a_member_import_for_others(server):
    preview = await server["Ada"].preview("Film,Rating,IMDb\nHeat,8,7\nAlien,9,8\n")
    steps = "Change the reading", "A member a row", "Back to the preview"
    assert "Import" not in (await press_on(server["Ada"], preview, *steps)).buttons
    assert "Manage Server" in await server["Ada"].preview(SHEET)


async def test_a_doubtful_film_can_be_corrected_for_good(server, add_catalog, query):
    add_catalog()
    sheet = "Film,Ada,Bo\nDune,8,9\nSinners,7,5\n"
    films = await server.boss.press(await server.boss.preview(sheet), "Check the films")
    assert "Sinners" not in films
    await press_on(server.boss, films, "Dune (1984)", "Back to the preview", "Import")
    await server.boss.upload("Film,Ada,Bo,Eve\nDune,8,9,3\nSinners,7,5,\n")
    dunes = query("SELECT imdb_id, year FROM film WHERE title = 'Dune'")
    assert dunes == [(imdb_id("Dune", 1984), 1984)]


async def correct_and_import(server):
    steps = "Leave it out", "Change the reading", "Ada's rank", "Leave it out"
    preview = await server.boss.preview(TWICE)
    return await press_on(server.boss, preview, *steps, "Back to the preview", "Import")


async def test_corrections_are_remembered_for_that_sheet_alone(server, restart):
    await correct_and_import(server)
    await restart()
    grown = await server.boss.preview(TWICE + "Rocky,6,6,0,5\n")
    assert "corrections of last time" in grown
    assert not grown.disabled
    another = "Film,Ada,Bo,Pizza\nUp,8,9,1\nHer,6,7,0\nBig,7,5,1\nElf,1,2,1\n"
    assert "Import" in (await server.boss.preview(another)).disabled


async def test_undo_takes_the_corrections_back(server):
    await server.boss.press(await correct_and_import(server), "Undo")
    assert "Import" in (await server.boss.preview(TWICE)).disabled


async def test_forgetting_someone_takes_the_corrections_that_name_them(server, query):
    await correct_and_import(server)
    await server.boss("admin link", "Ada", account=server["Ada"].actor)
    await server["Ada"].press(await server["Ada"]("forget"), "Delete it all")
    assert query("SELECT what FROM correction") == [("column:Pizza",)]
    assert not query("SELECT * FROM change_row WHERE after LIKE '%rank%'")
    assert not query("SELECT * FROM stash WHERE text LIKE '%rank%'")
