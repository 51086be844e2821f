"""From entries to viewings: edits, the same viewing from elsewhere, and blind nights."""

from datetime import timedelta

import pytest

from tests.letterboxd import feed_of

DIARY = "Date,Name,Year,Letterboxd URI,Rating,Rewatch,Tags,Watched Date\n"
EXPORT = DIARY + "2027-01-01,Heat,1995,https://boxd.it/a,4,,,2027-01-01\n"


async def end_night(server, night, how):
    seen = await server.boss.press(server.current(night), how)
    if how == "Cancel":
        await server.boss.press(seen, "Discard and cancel")


async def test_edits_change_the_viewing_in_place(ada, letterboxd, clock, news, poll, query):
    entry = letterboxd.log("ada", "Heat", 1995)
    await poll()
    [[id]] = query("SELECT id FROM viewing")
    entry.score, entry.day = 3.5, entry.day - timedelta(days=9)
    await poll()
    entry.review, entry.spoiler, entry.published = "He dies.", True, clock.now
    await poll()
    columns = "SELECT id, score, watched_on, review, spoiler FROM viewing"
    assert query(columns) == [(id, 3.5, "2026-12-23", "He dies.", 1)]
    entry.review, entry.spoiler, entry.score = "", False, None
    await poll()
    letterboxd.diaries["ada"].clear()
    await poll()
    assert query(columns) == [(id, None, "2026-12-23", "", 0)]
    assert len(news()) == 1


async def test_a_rewatch_is_another_viewing_even_on_the_same_day(ada, letterboxd, poll, viewings):
    letterboxd.log("ada", "Heat", 1995, 3)
    letterboxd.log("ada", "Heat", 1995, 5)
    letterboxd.log("ada", "Heat", 1995, 1, days_ago=900)
    await poll()
    assert [score for _, score, *_ in viewings()] == [1, 3, 5]


async def test_a_film_without_a_year_is_no_namesake_until_it_is_corrected(
    server, ada, letterboxd, poll, query
):
    await server["Bo"]("rate", "Heat 2")
    entry = letterboxd.log("ada", "Heat", None, 4)
    await poll()
    assert query("SELECT count(DISTINCT film) FROM viewing") == [(2,)]
    entry.year = 1995
    await poll()
    assert query("SELECT count(DISTINCT film), count(*) FROM viewing") == [(1, 2)]


async def test_a_feed_leaves_the_servers_films_as_they_are(server, ada, letterboxd, poll, query):
    await server["Bo"].rate(Sinners=4)
    await server["Bo"]("rate", "Star Wars: Episode IV - A New Hope 5")
    before = query("SELECT * FROM film")
    letterboxd.log("ada", "Sinners", 2025, 3)
    entry = letterboxd.log("ada", "Star Wars", 1977, 3)
    await poll()
    entry.title = "Star Wars: A New Hope"
    await poll()
    assert query("SELECT * FROM film")[:2] == before
    assert not query("SELECT * FROM film_alias")
    assert query("SELECT count(*) FROM viewing WHERE film = 2") == [(2,)]


@pytest.mark.parametrize("feed_first", [True, False])
@pytest.mark.parametrize("other", ["rate", "export", "saved feed", "night"])
async def test_an_entry_and_the_same_viewing_from_elsewhere_are_one(
    server, ada, letterboxd, poll, viewings, other, feed_first
):
    entry = letterboxd.log("ada", "Heat", 1995, 4, review="Loud.")
    if feed_first:
        await poll()
    if other == "rate":
        await ada("rate", "Heat 4")
    elif other == "night":
        night = await server.boss("night", "Heat")
        await ada("rate", "Heat 4")
        await end_night(server, night, "Reveal")
    else:
        preview = await ada.preview(EXPORT if other == "export" else feed_of([entry]))
        if not feed_first or "Import" in preview.buttons:
            await ada.press(preview, "Import")
    await poll()
    assert [(title, score, review) for title, score, _, review in viewings()] == [
        ("Heat", 4, "Loud.")
    ]


async def test_undoing_rate_gives_the_entry_its_viewing_back(ada, letterboxd, poll, viewings):
    entry = letterboxd.log("ada", "Heat", 1995, 4)
    await poll()
    rated = await ada("rate", "Heat 2")
    await poll()
    await ada.press(rated, "Undo")
    entry.score = 5
    await poll()
    assert viewings() == [("Heat", 5, "feed", "")]


async def test_a_score_given_here_stands(ada, letterboxd, clock, poll, ratings):
    await ada("rate", "Alien 2")
    clock.pass_days(5)
    await ada("rate", "Heat 2")
    same_day = letterboxd.log("ada", "Heat", 1995, 4)
    logged_late = letterboxd.log("ada", "Alien", 1979, 4, days_ago=400)
    await poll()
    same_day.score = logged_late.score = 5
    logged_late.review, logged_late.published = "Still good.", clock.now
    await poll()
    assert ratings() == {("Ada", "Heat"): 2, ("Ada", "Alien"): 2}

    clock.pass_days(10)
    letterboxd.log("ada", "Heat", 1995, 3)
    await poll()
    assert ratings()["Ada", "Heat"] == 3


async def test_a_score_taken_back_here_stays_away(ada, letterboxd, clock, follow, poll, viewings):
    entry = letterboxd.log("ada", "Heat", 1995, 4)
    await poll()
    await ada("unrate", "Heat")
    await poll()
    entry.score, entry.review, entry.published = 5, "Loud.", clock.now
    letterboxd.log("ada", "Heat", 1995, 1, days_ago=30)
    await poll()
    await follow("Ada")
    assert not viewings()

    letterboxd.log("ada", "Heat", 1995, 3)
    await poll()
    assert viewings() == [("Heat", 3, "feed", "")]


async def test_a_film_that_a_manager_deleted_stays_away(server, ada, letterboxd, poll, viewings):
    entry = letterboxd.log("ada", "Heat", 1995, 4)
    await poll()
    asked = await server.boss("admin delete-film", "Heat")
    deleted = await server.boss.press(asked, next(iter(asked.buttons)))
    entry.score = 5
    await poll()
    assert not viewings()
    await server.boss.press(deleted, "Undo")
    await poll()
    assert viewings() == [("Heat", 5, "feed", "")]


async def test_undoing_an_import_leaves_what_the_feed_has_too(ada, letterboxd, poll, ratings):
    imported = await ada.upload(EXPORT + "2026-01-01,Alien,1979,https://boxd.it/b,5,,,2026-01-01")
    letterboxd.log("ada", "Heat", 1995, 4)
    await poll()
    await ada.press(imported, "Undo")
    await poll()
    assert ratings() == {("Ada", "Heat"): 4}


# Nights


async def test_a_score_for_an_open_night_is_sealed_and_then_fixed(
    server, ada, letterboxd, news, poll, viewings, query
):
    night = await server.boss("night", "Heat")
    entry = letterboxd.log("ada", "Heat", 1995)
    await poll()
    for entry.score, entry.review in ((1.5, "Dull."), (2.5, "Loud.")):
        await poll()
        assert "Ada" in server.current(night)
        assert not viewings()
    glimpse = await server["Bo"]("letterboxd", "ada")
    assert "Hidden while its night is open" in glimpse
    assert "★" not in glimpse

    await end_night(server, night, "Reveal")
    assert viewings() == [("Heat", 2.5, "feed", "Loud.")]
    entry.score, entry.review = 5, "Loud, and great."
    await poll()
    assert query("SELECT score, review FROM viewing WHERE night") == [(2.5, "Loud, and great.")]
    assert len(viewings()) == 1
    assert not news()


async def test_a_year_of_difference_does_not_let_a_score_out(server, ada, letterboxd, poll, query):
    await server.boss("night", "Quiet Harbour (2026) (as typed)")
    letterboxd.log("ada", "Quiet Harbour", 2025, 4)
    await poll()
    assert query("SELECT score FROM sealed") == [(4,)]


async def test_an_entry_logged_late_in_a_long_night_is_that_nights(
    server, ada, letterboxd, clock, poll, viewings
):
    night = await server.boss("night", "Heat", days=7)
    clock.pass_days(5)
    letterboxd.log("ada", "Heat", 1995, 4)
    await poll()
    await end_night(server, night, "Reveal")
    await poll()
    assert viewings() == [("Heat", 4, "feed", "")]


async def test_an_entry_gives_way_to_a_score_sealed_here(server, ada, letterboxd, poll, viewings):
    night = await server.boss("night", "Heat")
    await ada("rate", "Heat 2")
    letterboxd.log("ada", "Heat", 1995, 4, review="Loud.")
    await poll()
    await end_night(server, night, "Reveal")
    await poll()
    assert viewings() == [("Heat", 2, "discord", "Loud.")]


async def test_a_withdrawn_score_is_not_sealed_again(server, ada, letterboxd, poll, viewings):
    night = await server.boss("night", "Heat")
    await server["Bo"]("rate", "Heat 2")
    entry = letterboxd.log("ada", "Heat", 1995, 4)
    await poll()
    await ada("unrate", "Heat")
    entry.review = "Loud."
    await poll()
    await end_night(server, night, "Reveal")
    await poll()
    assert viewings() == [("Heat", 2, "discord", "")]


async def test_older_entries_and_their_edits_wait_for_the_reveal(
    server, ada, letterboxd, poll, viewings, query
):
    old = letterboxd.log("ada", "Heat", 1995, 3, days_ago=100)
    await poll()
    night = await server.boss("night", "Heat")
    await server["Bo"]("rate", "Heat 2")
    old.score = 5
    letterboxd.log("ada", "Heat", 1995, 1, days_ago=200)
    await poll()
    assert viewings() == [("Heat", 3, "feed", "")]
    await end_night(server, night, "Reveal")
    await poll()
    assert query("SELECT score FROM viewing WHERE night IS NULL ORDER BY given_at") == [(1,), (5,)]


async def test_after_a_cancelled_night_the_entry_is_an_ordinary_viewing(
    server, ada, letterboxd, news, poll, query
):
    night = await server.boss("night", "Heat")
    letterboxd.log("ada", "Heat", 1995, 4)
    await poll()
    await end_night(server, night, "Cancel")
    await poll()
    assert query("SELECT score, night FROM viewing") == [(4, None)]
    assert not news()


async def test_an_entry_after_the_reveal_is_no_part_of_the_verdict(
    server, ada, letterboxd, poll, query
):
    night = await server.boss("night", "Heat")
    await server["Bo"]("rate", "Heat 2")
    await end_night(server, night, "Reveal")
    letterboxd.log("ada", "Heat", 1995, 5)
    await poll()
    assert query("SELECT score, night IS NULL FROM viewing") == [(2, False), (5, True)]
