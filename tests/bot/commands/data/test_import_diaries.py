"""A person's own file keeps all their viewings, and changes nothing for anyone else."""

import pytest

from bot.commands.data import importing
from bot.framework.command import Caller, call
from bot.framework.dispatch import dispatch
from core.domain import limits
from core.domain.titles import imdb_tag
from tests.bot.commands.data.uploads import diary, imdb, rated, table, zipped

ARCHIVE = zipped(
    ratings=rated(("Heat", 1995, 5)),
    reviews=diary(
        ("Heat", 1995, 3, "2019-02-03", "Long."),
        ("Heat", 1995, 5, "2026-04-01", 'Better, "much".'),
        ("Alien", 1979, "", "2020-01-01"),
    ),
    watched=table("Date,Name,Year,Letterboxd URI", [("2021-01-01", "Cats", 2019, "x")]),
)
SHEET = "Date,Film,Ada,Bo\n2026-04-01,Heat (1995),2,3\n2026-05-01,Alien (1979),4,4\n"


@pytest.fixture
async def club(server):
    await server.boss.upload(SHEET)
    await server.boss("admin link", name="Ada", account=server["Ada"].actor)
    return server


async def replacing(person, content, name):
    preview = await person.press(await person.preview(content, name), "Replace the scores here")
    return await person.press(preview, "Import")


async def test_every_entry_review_and_unscored_viewing_is_kept_once(server, history):
    imported = await server["Ada"].upload(ARCHIVE, "export.zip")
    assert "1 rating, 1 earlier score, 2 unscored viewings and 2 reviews" in imported
    assert history("Ada", "Heat") == [
        (3, "2019-02-03", "Long."),
        (5, "2026-04-01", 'Better, "much".'),
    ]
    assert history("Ada", "Alien") == [(None, "2020-01-01", "")]
    assert history("Ada", "Cats") == [(None, None, "")]
    assert "Import" not in (await server["Ada"].preview(ARCHIVE, "export.zip")).buttons


async def test_a_diary_completes_the_ratings_that_came_before_it(server, history):
    await server["Ada"].upload(rated(("Heat", 1995, 5)), "ratings.csv")
    await server["Ada"].upload(ARCHIVE, "export.zip")
    assert [entry[:2] for entry in history("Ada", "Heat")] == [(3, "2019-02-03"), (5, "2026-04-01")]


async def test_a_rewatch_in_next_years_diary_becomes_the_rating(server, ratings):
    first = ("Heat", 1995, 3, "2019-02-03")
    await server["Ada"].upload(diary(first), "diary.csv")
    await server["Ada"].upload(diary(first, ("Heat", 1995, 5, "2019-02-04")), "diary.csv")
    assert ratings() == {("Ada", "Heat"): 5}


async def test_a_rating_given_here_stays_and_the_diary_goes_behind_it(server, history, clock):
    await server["Ada"]("rate", "Heat (1995) 1")
    clock.pass_days(10)
    file = diary(("Heat", 1995, 3, "2019-02-03"), ("Heat", 1995, 5, "2027-01-09"))
    await server["Ada"].upload(file, "diary.csv")
    assert [entry[0] for entry in history("Ada", "Heat")] == [3, 5, 1]
    await replacing(server["Ada"], file, "diary.csv")
    assert [entry[0] for entry in history("Ada", "Heat")] == [3, 1, 5]
    assert "List the clashes" not in (await server["Ada"].preview(file, "diary.csv")).buttons


async def test_a_diarys_entry_for_a_night_only_adds_its_review(club, history):
    await club["Ada"].upload(diary(("Heat", 1995, 5, "2026-04-02", "Loud.")), "reviews.csv")
    assert history("Ada", "Heat") == [(2, "2026-04-01", "Loud.")]


async def test_even_replacing_changes_none_of_the_clubs_figures(club, nights, ratings):
    async def figures():
        commands = ("leaderboard", "biases", "history", "recap")
        replies = [await club.boss(command) for command in commands]
        return nights(), [(r.text.partition("Counts")[0], r.pictures) for r in replies]

    await club["Ada"]("rate", "Cats (2019) 1")
    before = await figures()
    await replacing(club["Ada"], ARCHIVE, "export.zip")
    await replacing(club["Ada"], rated(("Cats", 2019, 4), ("Up", 2009, 1)), "ratings.csv")
    assert (ratings()["Ada", "Heat"], ratings()["Ada", "Cats"]) == (5, 4)
    assert await figures() == before
    assert "Import" not in (await club["Ada"].preview(ARCHIVE, "export.zip")).buttons


async def test_a_film_whose_night_is_open_is_sealed(server, history):
    night = await server["Bo"]("night", "Heat (1995)")
    preview = await server["Ada"].preview(ARCHIVE, "export.zip")
    assert "Seals 1 score" in preview
    assert "Leaves out 1 viewing of a film whose night is under way" in preview
    await server["Ada"].press(preview, "Import")
    assert not history("Ada", "Heat")
    await server["Bo"].press(server.current(night), "Reveal")
    await server["Ada"].upload(ARCHIVE, "export.zip")
    assert [entry[0] for entry in history("Ada", "Heat")] == [3, 5]


async def test_what_was_unrated_since_comes_back_only_when_asked(server, history, clock):
    ada = server["Ada"]
    await ada.upload(ARCHIVE, "export.zip")
    await ada("unrate", "Heat")
    preview = await ada.preview(ARCHIVE, "export.zip")
    assert "Leaves out what was removed with /unrate: Heat (1995)." in preview
    assert "Import" not in preview.buttons
    await ada.press(await ada.press(preview, "Bring back the unrated"), "Import")
    assert len(history("Ada", "Heat")) == 2

    await ada("unrate", "Alien")
    clock.pass_days(5)
    await ada.upload(diary(("Alien", 1979, 4, "2027-01-03")), "diary.csv")
    assert history("Ada", "Alien") == [(4, "2027-01-03", "")]


async def test_a_date_in_the_future_is_not_kept(server, history, nights):
    file = diary(("Heat", 1995, 4, "2099-01-01"))
    assert "Leaves out 1 date in the future" in await server["Ada"].preview(file, "diary.csv")
    await server["Ada"].upload(file, "diary.csv")
    assert history("Ada", "Heat") == [(4, None, "")]
    assert "Import" not in (await server["Ada"].preview(file, "diary.csv")).buttons
    await server.boss.upload(SHEET.replace("2026-05", "2099-05"))
    assert nights()[0][:2] == ("Alien", None)


@pytest.mark.parametrize("catalogue", ["before", "after"])
@pytest.mark.parametrize("is_here", [True, False])
async def test_a_false_pair_of_title_and_id_misleads_nobody(
    server, clubs, add_catalog, ratings, catalogue, is_here
):
    add_catalog()
    sinners = imdb_tag(clubs.catalog.match("Sinners").candidates[0].imdb_id)
    if is_here:
        await server["Bo"]("rate", "Sinners 5")
    if catalogue == "after":
        clubs.folder.catalog.unlink()
    await server["Eve"].upload(imdb((sinners, "Nosferatu", 2024, 2)), "ratings.csv")
    add_catalog()
    await server["Bo"]("rate", "Sinners 5")
    await server["Bo"]("rate", "Nosferatu 1")
    his = {title: score for (name, title), score in ratings().items() if name == "Bo"}
    assert his == {"Sinners": 5, "Nosferatu": 1}


async def test_the_servers_films_stay_as_they_are(horror, add_catalog, query):
    before = query("SELECT * FROM film")
    add_catalog()
    file = imdb(("tt0013442", "Nosferatu", 1922, 8), ("tt9999999", "SINNERS", 1950, 2))
    await horror["Theresa"].upload(file, "ratings.csv")
    assert query("SELECT * FROM film") == before
    assert not query("SELECT * FROM film_alias")


async def test_many_entries_do_not_put_a_namesake_first(server, query):
    await server["Bo"]("rate", "Heat (1995) 5")
    entries = [("Heat", 1986, 1, f"2020-01-0{day}") for day in range(1, 6)]
    await server["Eve"].upload(diary(*entries), "diary.csv")
    assert (await server["Cy"]("rate", "Heat 4")).title == "Heat (1995)"


async def test_an_undo_leaves_nothing_behind(server, query):
    await server["Ada"].press(await server["Ada"].upload(ARCHIVE, "export.zip"), "Undo")
    for name in ("film", "film_alias", "viewing", "watchlist", "change_row"):
        assert not query(f"SELECT * FROM {name}")


async def test_nobody_can_import_more_than_their_share(server, monkeypatch, ratings):
    def films(start, end):
        return rated(*((f"Film {n}", 2000, 3) for n in range(start, end)))

    monkeypatch.setattr(limits, "IMPORTED_VIEWINGS", 4)
    monkeypatch.setattr(limits, "IMPORTED_WATCHLIST", 2)
    monkeypatch.setattr(limits, "RATINGS_A_SERVER", 6)
    assert "give you 5 ratings" in await server["Eve"].preview(films(0, 5), "ratings.csv")
    assert "3 films on your watchlist" in await server["Eve"].preview(films(0, 3), "watchlist.csv")
    await server["Eve"].upload(films(0, 3), "ratings.csv")
    assert "give you 6 ratings" in await server["Eve"].preview(films(3, 6), "ratings.csv")
    await server["Ada"].upload(films(0, 3), "ratings.csv")
    assert "can hold 6 ratings" in await server["Bo"].preview(films(0, 1), "ratings.csv")
    await server["Eve"].rate(Heat=4)
    assert len(ratings()) == 7


async def test_forgetting_stops_an_import_that_was_under_way(server, clubs, monkeypatch, query):
    async def apply_after_forgetting(club, caller, *rest, **named):
        asker = Caller(caller.account, caller.name)
        await dispatch(clubs, club.server, asker, call("forget", confirmed=True))
        return await apply(club, caller, *rest, **named)

    apply = importing.apply
    monkeypatch.setattr(importing, "apply", apply_after_forgetting)
    assert "Imported" not in await server["Ada"].upload(ARCHIVE, "export.zip")
    assert not query("SELECT * FROM member")
