"""/recap, read through its pictures' alt text."""

import re

import pytest

SHEET = """Date,Film,Picked by,Ada,Bo,Cy,Once
2026-02-14,Heat,Ada,5,5,5,
2026-03-20,Cats,Bo,2,1,2,
2026-03-27,Mother,Bo,5,1,4,0.5
2025-12-30,Alien,Bo,1,1,1,
,Jaws,Bo,4,2,5,"""


@pytest.fixture
async def boss(server):
    await server.boss.upload(SHEET)
    return server.boss


def page(seen):
    return seen.pictures[0]


def winners(seen):
    return dict(re.findall(r"\. ([\w ]+): (\w+),", page(seen)))


async def test_the_latest_year_opens_on_its_films(boss):
    assert page(await boss("recap")).startswith(
        "Our 2026 in film (Recap). 3 films, 10 ratings, 3.05 out of 5."
        " Heat 5.00, Mother 2.63, Cats 1.67."
    )


async def test_the_awards_pass_over_someone_with_one_rating(boss):
    awards = await boss.press(await boss("recap"), "The awards")
    assert winners(awards) == {
        "Best film": "Heat",
        "Worst film": "Cats",
        "Most divisive": "Mother",
        "Best picker": "Ada",
        "Most generous": "Ada",
        "Harshest critic": "Bo",
        "Hottest take": "Mother",
    }
    assert "Ada gave 5, the others 1.8" in page(awards)


async def test_the_menus_lead_to_a_member_and_to_all_time(boss):
    own = await boss.press(await boss("recap"), "Cy")
    assert page(own).startswith("Cy (2026 in film). 3 films, 3.67 out of 5. Heat 5, Mother 4")
    assert winners(own)["Closest match"] == "Ada"
    assert page(await boss.press(own, "All time")).startswith("Cy (All time). 5 films")


async def test_a_rewatch_leaves_the_earlier_year_as_it_was(server, clock):
    ada = server["Ada"]
    await ada.rate(Heat=2, Alien=4)
    before = await ada("recap")
    clock.pass_days(400)
    await ada.rate(Heat=5)
    assert page(await ada("recap", year=2027)) == page(before)
    assert "Our 2028 in film (Recap). 1 film, 1 rating, 5.00" in page(await ada("recap"))


async def test_an_undated_sheet_has_all_time(server):
    await server.boss.upload("Film,Ada,Bo\nHeat,5,4\nCats,1,2")
    assert page(await server.boss("recap")).startswith("All our films (Recap). 2 films")
    assert "only in all_time" in await server.boss("recap", year=2026)


async def test_a_year_without_ratings_names_the_others(boss):
    assert "Try 2025, 2026, or all_time" in await boss("recap", year=1999)


async def test_a_date_to_come_does_not_choose_the_year(server, clock):
    await server["Ada"].rate(Heat=4)
    clock.pass_days(800)
    await server["Ada"].rate(Alien=4)
    clock.pass_days(-800)
    assert (await server["Ada"]("recap")).title == "Recap of 2027"


async def test_my_calls_are_among_the_awards(server):
    await server.rate_like_the_horror_club()
    awards = await server["Jed"].press(await server["Jed"]("recap"), "The awards")
    assert re.search(r"My worst call: [^.]*, Brenda gave \d, I guessed", page(awards))


async def test_someone_who_has_only_imported_gets_a_recap_of_that(boss, server):
    await server["Di"].upload(
        "Date,Name,Year,Letterboxd URI,Rating\n2024-05-01,Solo,2018,u,5", "ratings.csv"
    )
    own = page(await boss("recap", member="Di"))
    assert own.startswith("Di (2024 in film). 1 film")
    assert own.endswith("imports included")
