import io
from datetime import date

import pytest
from python_calamine import CalamineWorkbook

from core.domain import limits
from core.files.writer import letterboxd
from tests.bot.commands.data.uploads import ZIP, diary, rated
from tests.core.store.front import opened
from tests.core.store.released import MAIN, RELEASED, write_database
from tests.harness import Server
from tests.imdb_files import FILMS, Row, build_catalog

_FILM = "title, year, imdb_id, link_fixed"
_JOINED = "JOIN film ON film.id = t.film LEFT JOIN member ON member.id"
_STORED = {
    "members": "SELECT name, account, state, guest FROM member t WHERE state != 'absent' AND",
    "former names": """SELECT t.name, member.name FROM member_alias t
        JOIN member ON member.id = member WHERE""",
    "other titles": """SELECT t.title, t.year, t.imdb_id, film.title FROM film_alias t
        JOIN film ON film.id = film WHERE""",
    "nights": f"""SELECT {_FILM}, watched_on, name FROM night t {_JOINED} = picker
        WHERE t.state = 'revealed' AND""",
    "viewings": f"""SELECT {_FILM}, name, account, score, scale, t.watched_on, source, review,
            spoiler, night.state, night.watched_on,
            row_number() OVER (PARTITION BY member, t.film ORDER BY given_at, revision, t.id)
        FROM viewing t {_JOINED} = member LEFT JOIN night ON night.id = night WHERE""",
    "watchlist": f"SELECT {_FILM}, name, shared FROM watchlist t {_JOINED} = member WHERE",
}


@pytest.fixture
def everything(query):
    def stored(server):
        rows = {
            name: sorted(query(f"{select} t.server = {server}"), key=str)
            for name, select in _STORED.items()
        }
        rows["settings"] = query(f"SELECT scale, time_zone FROM server WHERE id = {server}")
        return rows

    return stored


async def my_export(person):
    return (await (await person("export")).file("my-ratings.csv")).decode()


async def test_only_real_watch_dates_go_to_letterboxd(server, history):
    ada = server["Ada"]
    await server.boss.upload("Date,Film,Ada,Bo\n2026-03-04,Alien,3.2,4\n,Up,5,4\n")
    await server.boss("admin link", name="Ada", account=ada.actor)
    await ada.upload(rated(("Cats", 2019, 1)), "ratings.csv")
    entries = ("Heat", 1995, 3, "2019-02-03", 'So "long", <3'), ("Heat", 1995, 4, "2020-01-01")
    await ada.upload(diary(*entries, ("Solo", 2018, "", "2021-01-01")), "reviews.csv")
    await ada("rate", "Heat 5")
    reply = await ada("export")
    assert reply.private
    assert not reply.buttons
    exported = await my_export(ada)
    assert sorted(exported.splitlines()) == [
        "Alien,,,3,2026-03-04,,",
        "Cats,2019,,1,,,",
        'Heat,1995,,3,2019-02-03,,"So \\"long\\", &lt;3"',
        "Heat,1995,,4,2020-01-01,true,",
        "Heat,1995,,5,,,",
        "Solo,2018,,,2021-01-01,,",
        "Title,Year,imdbID,Rating,WatchedDate,Rewatch,Review",
        "Up,,,5,,,",
    ]
    assert "Import" not in (await ada.preview(exported, "my-ratings.csv")).buttons
    await server["Cy"].upload(exported, "my-ratings.csv")
    assert history("Cy", "Heat") == [*history("Ada", "Heat")[:2], (5, None, "")]


async def test_a_long_diary_comes_in_files_that_letterboxd_takes(server, monkeypatch, ratings):
    monkeypatch.setattr(letterboxd, "FILE_BYTES", 120)
    await server["Ada"].upload(rated(*((f"Film {n}", 2000, 3) for n in range(7))), "ratings.csv")
    reply = await server["Ada"]("export")
    assert "in 3 files" in reply
    for attachment in reply.message.attachments:
        data = await attachment.read()
        assert len(data) <= 120
        await server["Bo"].upload(data, attachment.filename)
    assert len(ratings()) == 14


@pytest.mark.parametrize("packed", [False, True])
async def test_the_whole_server_moves_with_nothing_lost(
    server, simcord_env, folder, tmp_path, clock, everything, monkeypatch, packed
):
    swans = [Row(id, "Swan Song", 2021, 9_000) for id in (13207508, 10832274)]
    folder.catalog.write_bytes(build_catalog(tmp_path, [*FILMS, *swans]).read_bytes())
    boss, liz = server.boss, server["Liz"]
    await boss.upload(
        "Date,Film,Picked by,=Ada,Liz\n2026-03-04,+1,Liz,8,9\n2026-03-11,Alien,=Ada,7,\n"
        "2026-09-11,Alien,,6,2\n,Up,,5,5\n"
    )
    await boss("admin timezone", "America/New_York")
    await boss("admin rename-film", film="Up", title="Down")
    await boss("admin rename-member", member="=Ada", name="007")
    await boss("admin retire-member", "007")
    await liz.upload(ZIP)
    await liz("rate", "tt13207508", rating="3", review="=A1;\n-5", spoiler=True)
    await liz("rate", "tt10832274", rating="8", review="10/10")
    await server["Jed"]("rate", "Sinners (2025) (as typed)", rating="1")
    await server["Jed"]("watchlist add", "@home (as typed)")
    clock.pass_days(2)
    await liz("rate", "tt13207508", rating="4/5")
    await boss("past-night", film="Dune (1984)")
    with monkeypatch.context() as patched:
        patched.setattr(limits, "FILE_BYTES", 100 if packed else limits.FILE_BYTES)
        name = "matinee-server.zip" if packed else "matinee-server.csv"
        data = await (await boss.press(await boss("export"), "Whole server (CSV)")).file(name)
    assert "Import" not in (await boss.preview(data, name)).buttons

    new = Server(simcord_env)
    await new.boss.upload(data, name)
    assert all(everything(server.guild.id).values())
    assert everything(new.guild.id) == everything(server.guild.id)
    assert "Import" not in (await new.boss.preview(data, name)).buttons


async def test_an_export_too_large_to_come_back_says_so(horror, monkeypatch):
    assert "/import reads it back" in await horror.boss("export", "server")
    monkeypatch.setattr(limits, "RATINGS_A_FILE", 15)
    assert "more than /import takes" in await horror.boss("export", "server")


async def test_the_first_releases_export_gives_what_its_database_does(
    server, tmp_path, everything, folder
):
    def compared(rows):
        """That export did not say which links a person chose, nor which Swan Song Bo rated."""
        return {(*r[:3], *r[4:]) for r in rows if (r[0], r[4:5]) != ("Swan Song", ("Bo",))}

    preview = await server.boss.preview(RELEASED / "version-1-export.csv")
    assert "which of two films with one title and year (the rating is kept) (3)" in preview
    await server.boss.press(preview, "Import")
    imported = everything(server.guild.id)
    upgraded = type(folder)(tmp_path / "released")
    write_database(upgraded.database)
    async with opened(upgraded) as clubs:
        for name in ("nights", "viewings", "watchlist"):
            rows = await clubs.reader().rows(f"{_STORED[name]} t.server = {MAIN}")
            assert compared(imported[name]) == compared(rows)
            assert len(imported[name]) == len(rows)


async def test_the_workbook_has_the_grid_predictions_biases_and_nights(horror):
    await horror["Liz"].rate(**{"=SUM(A1)": 4})
    await horror.boss.upload("Date,Film,Picked by,Al,Cy\n2026-03-04,Up,Cy,3,4\n,Heat,,2,\n")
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
    assert len(tabs["Film biases"]) == 10
    header, _, latest = tabs["Nights"]
    assert latest[:5] == [date(2026, 3, 4), "Up", "", "Cy", 3.5]
    assert latest[header.index("Al")] == 3
    preview = await horror.boss.preview(data, "matinee.xlsx")
    assert "22 ratings of 9 films" in preview
    assert not preview.disabled
