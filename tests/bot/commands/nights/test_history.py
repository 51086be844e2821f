"""The club remembers its nights, and can add to them."""

import pytest

from bot.framework.command import Caller, call
from bot.framework.dispatch import dispatch
from tests.harness import fields

SHEET = """Date,Film,Picked by,Ada,Bo,Cy
2025-03-14,Heat,Ada,5,4,4
2025-12-30,Cats,Bo,1,2,1
2026-02-06,Alien,Ada,4,5,5
,Brazil,Cy,3,3,4
"""
DIARY = "Date,Name,Year,Letterboxd URI,Rating\n" + "".join(
    f"2026-05-01,Film {n},2001,u{n},5\n" for n in range(12)
)


async def have_a_night(server, film, host="Ada", **scores):
    card = await server[host]("night", film, picker=host)
    for name, score in scores.items():
        await server[name]("rate", film, rating=str(score))
    return await server[host].press(card, "Reveal")


async def test_a_second_night_of_a_film_leaves_the_first_as_it_was(server, clock, ratings):
    await have_a_night(server, "RoboCop", Ada=5, Bo=4)
    clock.pass_days(400)
    second = await have_a_night(server, "RoboCop", "Bo", Ada=2, Bo=1)
    assert "It ranks 2 of 2 nights." in second
    assert (
        "1.50 (2) 5 Feb 2028 · Bo's pick RoboCop ★★★★½ 4.50 (2) 1 Jan 2027 · Ada's pick"
    ) in await server["Cy"]("history")
    assert ratings() == {("Ada", "RoboCop"): 2, ("Bo", "RoboCop"): 1}
    assert "Ada ★★ 2 Before: 5 on 1 Jan 2027" in await server["Cy"]("film", "RoboCop")


async def test_rating_again_changes_every_figure_but_the_verdict(server):
    reveal = await have_a_night(server, "Heat", Ada=5, Bo=4)
    await server["Ada"]("rate", "Heat 1")
    assert "2.50/5 from 2 ratings" in await server["Ada"]("leaderboard")
    assert "4.50/5 from 2 ratings" in await server["Ada"]("leaderboard", counting="nights")
    assert "verdict 4.50" in await server["Bo"].press(reveal, "All its scores")


async def test_a_correction_on_the_same_day_is_no_rewatch(server, clock, query):
    for score in (3, 4):
        await server["Ada"]("rate", "Heat", rating=str(score))
    clock.pass_days(1)
    await server["Ada"]("rate", "Heat 5")
    assert query("SELECT score FROM viewing") == [(4,), (5,)]
    diary = await server["Ada"].press(await server["Ada"]("ratings"), "Diary")
    assert "★★★★★ 5 2 Jan 2027 Heat ★★★★ 4 1 Jan 2027" in diary
    await server["Ada"]("unrate", "Heat")
    assert query("SELECT * FROM viewing") == []


async def test_every_film_of_a_sheet_is_a_night(server):
    await server.boss.upload(SHEET)
    everything = await server["Di"]("history")
    assert everything.title == "4 nights"
    assert list(everything.choices) == ["Alien", "Cats", "Heat", "Brazil"]
    assert "Undated · Cy's pick" in everything
    assert list((await server["Di"]("history", picker="Ada", year=2025)).choices) == ["Heat"]
    assert "no night picked by Bo in 2026" in await server["Di"]("history", picker="Bo", year=2026)
    assert "The verdict: 4.67/5" in await server["Di"].press(everything, "Alien")


async def test_personal_imports_move_no_default_figure(server):
    await server.boss.upload(SHEET)

    async def figures():
        boards = ("best", "active", "generous", "pickers")
        replies = [await server.boss("leaderboard", board=board) for board in boards]
        return [reply.text for reply in (*replies, await server.boss("history"))]

    before = await figures()
    await server["Di"].upload(DIARY + "2026-05-01,Cats,,c,5\n", "ratings.csv")
    assert await figures() == before
    wider = await server.boss.press(await server.boss("leaderboard"), "Everything")
    assert "Counts 25 ratings, imports included" in wider
    assert "ranks 1 of 5 nights" in await have_a_night(server, "Jaws", Ada=5, Bo=5, Cy=5)


async def test_someone_who_missed_the_reveal_adds_their_score_once(server, clock, ratings):
    reveal = await have_a_night(server, "Heat", Ada=5, Bo=4)
    clock.pass_days(3)
    cy = server["Cy"]
    added = await cy.fill_in(await cy.press(reveal, "Add my score"), rating="3", review="Long")
    assert "The verdict: 4.00/5 from 3 ratings" in server.current(reveal)
    assert "Long" in server.current(reveal)
    again = await cy.fill_in(await cy.press(reveal, "Add my score"), rating="1")
    assert "its verdict stays as it is" in again
    await cy.press(added, "Undo")
    assert ratings() == {("Ada", "Heat"): 5, ("Bo", "Heat"): 4}


@pytest.mark.parametrize(
    ("days_later", "late", "viewings", "rating"), [(2, 4, 1, 4), (2, 3, 2, 3), (90, 3, 2, 4)]
)
async def test_a_late_score_beside_a_rating(
    server, clock, ratings, query, days_later, late, viewings, rating
):
    reveal = await have_a_night(server, "Heat", Ada=5)
    clock.pass_days(days_later)
    cy = server["Cy"]
    await cy("rate", "Heat 4")
    await cy.fill_in(await cy.press(reveal, "Add my score"), rating=str(late))
    assert query("SELECT count(*) - 1 FROM viewing") == [(viewings,)]
    assert ratings()["Cy", "Heat"] == rating
    assert f"Cy {late}" in server.current(reveal)


async def test_the_host_corrects_a_night_and_can_undo_it(server):
    ada, reveal = server["Ada"], await have_a_night(server, "Heat", Ada=5, Bo=4)
    assert "Only the host" in await server["Bo"].press(reveal, "Correct…")
    panel = await ada.press(reveal, "Correct…")
    form = await ada.press(panel, "Date")
    assert fields(form) == {"date": "1 Jan 2027"}
    dated = await ada.fill_in(form, "24 December")
    picked = await ada.fill_in(await ada.press(panel, "Picker"), "bo")
    assert "24 Dec 2026 · Bo's pick" in await ada("history")
    assert "24 Dec 2026" in await ada.press(await ada("ratings", "Bo"), "Diary")
    for change in (dated, picked):
        await ada.press(change, "Undo")
    assert "1 Jan 2027 · Ada's pick" in await ada("history")


async def test_a_guest_counts_in_the_verdict_and_wins_nothing(server):
    ada = server["Ada"]
    for film in ("Heat", "Alien"):
        reveal = await have_a_night(server, film, Ada=2, Bo=1)
        form = await ada.press(await ada.press(reveal, "Correct…"), "Score for someone")
        assert "as a guest" in await ada.fill_in(form, name="Gran", rating="5")
    await server["Once"]("rate", "Heat 5")
    verdict = await ada.press(await ada("history"), "Alien")
    assert "Gran (guest) 5" in verdict
    assert "Hottest" not in verdict
    for board in ("active", "generous"):
        shown = await ada("leaderboard", board=board)
        assert "1. Ada" in shown
        assert "Gran" not in shown
        assert "Once" not in shown
    form = await ada.press(await ada.press(reveal, "Correct…"), "Score for someone")
    assert "can add their own" in await ada.fill_in(form, name="bo", rating="5")


async def test_a_past_night_is_recorded_and_removed(server, ratings):
    ada = server["Ada"]
    card = await ada("past-night", "Jaws", date="14 March 2025", picker="Ada")
    assert "already" in await ada("past-night", "Jaws", date="2025-03-14")
    await server["Bo"].fill_in(await server["Bo"].press(card, "Add my score"), rating="4")
    assert "left it as it is" in await ada.press(await ada("undo"), "Recording")
    assert "4.00 (1) 14 Mar 2025 · Ada's pick" in await ada("history")
    panel = await server.boss.press(card, "Correct…")
    removed = await server.boss.press(panel, "Remove the night")
    assert "no night yet" in await ada("history")
    assert ratings() == {("Bo", "Jaws"): 4}
    await server.boss.press(removed, "Undo")
    assert "4.00 (1)" in await ada("history")


async def test_pickers_are_judged_by_the_others_and_one_lucky_pick_does_not_win(server):
    picks = [("Ada", 1, 4.5, 4.5)] * 5 + [("Bo", 5, 5, 4.5)] + [("Cy", 2, 2, 5)] * 5
    rows = (f"Film {chr(65 + n) * 2},{','.join(map(str, row))}" for n, row in enumerate(picks))
    await server.boss.upload("\n".join(["Film,Picked by,Ada,Bo,Cy", *rows]))
    assert (
        "1. Ada 4.50/5 over 5 picks 2. Bo 4.75/5 over 1 pick 3. Cy 2.00/5 over 5 picks"
        in await server.boss("leaderboard", board="pickers")
    )


async def test_a_review_stays_text_and_a_manager_can_remove_it(server, ratings):
    text = "@everyone **loud**\n# big [x](https://example.org) ||"
    card = await server["Ada"]("past-night", "Jaws")
    form = await server["Ada"].press(card, "Add my score")
    await server["Ada"].fill_in(form, rating="4", review=text, spoiler=True)
    film = await server["Bo"]("film", "Jaws")
    assert "||" in film.markdown
    assert "**loud**" not in film.markdown
    assert "x" not in film.links
    assert not (await server["Bo"].press(film, "Ada's review")).buttons
    shown = await server.boss.press(film, "Ada's review")
    removed = await server.boss.press(shown, "Remove the review")
    assert "loud" not in await server["Bo"]("film", "Jaws")
    assert ratings() == {("Ada", "Jaws"): 4}
    await server.boss.press(removed, "Undo")
    assert "loud" in await server["Bo"]("film", "Jaws")


async def test_a_reveal_names_everyone(clubs):
    host = Caller(1, "Host")
    await dispatch(clubs, 1, host, call("night", film="Heat"))
    for n in range(2, 32):
        await dispatch(clubs, 1, Caller(n, f"Friend {n}"), call("rate", film="Heat", rating=4))
    reveal = repr((await dispatch(clubs, 1, host, call("reveal", night=1))).blocks[-1])
    assert all(f"Friend {n} 4" in reveal for n in range(2, 32))


async def test_a_guests_score_is_removed_before_or_after_the_reveal(server, ratings):
    ada = server["Ada"]
    card = await ada("night", "Heat")
    await ada.press(card, "4")
    for name in ("Gran", "Grna"):
        form = await ada.press(card, "Enter a guest's score…")
        assert "as a guest" in await ada.fill_in(form, name=name, rating="1")
    assert "Only the host" in await server["Bo"].press(server.current(card), "Remove Grna")
    await ada.press(server.current(card), "Remove Grna")
    panel = await ada.press(await ada.press(card, "Reveal"), "Correct…")
    assert list(panel.choices) == ["Remove Gran's score"]
    removed = await ada.press(panel, "Remove Gran")
    assert ratings() == {("Ada", "Heat"): 4}
    assert await ada.suggestions("iam", "name", "") == {}
    await ada.press(removed, "Undo")
    assert "Gran (guest) 1" in await ada.press(await ada("history"), "Heat")
    imported = await server["Di"].upload(DIARY, "ratings.csv")
    assert "Ask everyone to claim their name" not in imported.buttons


async def test_a_long_history_is_opened_at_a_year(server):
    await server.boss.upload(SHEET + "2026-03-06,Jaws,Bo,3,3,3\n2026-04-03,Up,Cy,4,4,2\n")
    year = await server["Di"].press(await server["Di"]("history"), "2025")
    assert year.title == "2 nights in 2025"
    assert (await server["Di"].press(year, "All years")).title == "6 nights"
    assert "3 ratings and 1 night of /history" in await server.boss("admin delete-film", "Up")


async def test_a_hottest_take_is_one_members_alone(server):
    assert "Hottest take: Cy, with 1." in await have_a_night(server, "Heat", Ada=4, Bo=4, Cy=1)
    assert "Hottest" not in await have_a_night(server, "Up", Ada=4, Bo=4, Cy=4, Di=1, Ed=1)
