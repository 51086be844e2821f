"""Turns, votes and draws."""

import random
from collections import Counter

from core.club.planning import choosing


async def pick(person, card, title):
    shortlist = await person.press(card, "Pick the film")
    [label] = [label for label in shortlist.buttons if label.endswith("film…")]
    return await person.fill_in(await person.press(shortlist, label), title)


async def suggest(person, card, title):
    ballot = await person.press(card, "Vote")
    return await person.fill_in(await person.press(ballot, "Suggest a film…"), title)


async def test_the_picker_is_pinged_and_sees_a_shortlist(add_catalog, week, horror):
    add_catalog()
    liz = horror["Liz"]
    await liz.press(await liz("turns"), "Join")
    card = await week.plan()
    [called] = week.posts()
    assert called.pinged == {liz.actor.id}
    await week.sign_up(card, "Jed", "Theresa")
    assert "It is Liz's pick" in await horror["Jed"].press(card, "Pick the film")
    shortlist = await liz.press(called, "Pick the film")
    assert "For Jed · Theresa" in shortlist
    film = next(iter(shortlist.choices))
    await liz.press(shortlist, film)
    assert horror.current(card).title == film
    assert "Picked by Liz" in week.posts()[0]


async def test_passing_being_out_and_swapping(week, server):
    ada, bo, cy = (server[name] for name in ("Ada", "Bo", "Cy"))
    everyone = " ".join(person.actor.mention for person in (ada, bo, cy))
    assert "Manage Server" in await ada("turns", everyone)
    turns, card = await server.boss("turns", everyone), await week.plan()
    await ada.press(turns, "Pass my turn")
    assert "Bo is next" in server.current(turns)
    await bo.press(card, "Out")
    assert "Cy picks the film" in server.current(card)
    assert "Bo is next" in await bo("turns")

    offer = await ada.press(server.current(turns), "Swap with Cy")
    for person in (ada, bo):
        assert "no offer" in await person.press(offer, "Swap")
    assert "have swapped" in await cy.press(offer, "Swap")
    assert "Ada picks the film" in server.current(card)


async def test_a_cancelled_night_costs_no_turn_and_two_nights_get_two_pickers(week, server):
    ada, bo = server["Ada"], server["Bo"]
    await server.boss("turns", f"{ada.actor.mention} {bo.actor.mention}")
    first, second = await week.plan(), await ada("plan", "15 January 8pm")
    assert "Bo picks the film" in second
    await pick(ada, first, "Heat")
    await ada.press(await ada.press(server.current(first), "Manage"), "Cancel the night")
    assert "Ada picks the film" in server.current(second)


async def test_a_picker_who_never_picks_is_reminded_and_then_stood_in_for(week, server):
    bo = server["Bo"]
    await server["Cy"]("watchlist add", "Heat")
    for person in (bo, server["Di"]):
        await person.press(await person("turns"), "Join")
    await week.sign_up(await week.plan(), "Cy")
    day_before, hour_before, *_ = await week.run_until("01-10 00:00")
    assert "still yours to pick" in day_before
    assert bo.actor.id in day_before.pinged
    assert "The film is Heat" in hour_before
    assert "Di is next" in await bo("turns")


async def test_a_vote_closes_by_itself(add_catalog, week, horror):
    add_catalog()
    liz, jed = horror["Liz"], horror["Jed"]
    await jed("watchlist add", "The Thing")
    card = await week.plan()
    ballot = await suggest(liz, card, "Heat (1995)")
    assert ballot.private
    assert ballot.selected == ["Heat (1995)"]
    assert len(ballot.choices) > 2, "the bot adds its own"
    await liz.tick(ballot, "Heat (1995)", "The Thing (1982)")
    late = await jed.tick(await jed.press(card, "Vote"), "The Thing (1982)")
    assert "The Thing (1982) · 2 votes Heat (1995) · 1 vote" in horror.current(card)

    [result] = await week.run_until("01-07 20:00")
    assert result.title == "The Thing (1982)"
    assert "It won the vote. Jed suggested it." in result
    assert "has closed" in await jed.tick(late, "Heat (1995)")


async def test_a_tie_goes_to_the_better_guess_for_those_coming(week, server):
    for name in ("Ada", "Bo", "Cy"):
        await server[name].rate(Good=5, Bad=1)
    for day, films in ((8, ("Good", "Bad")), (15, ("Bad", "Good"))):
        card = await server["Ada"]("plan", f"{day} January 8pm")
        await week.sign_up(card, "Ada")
        for name, film in zip(("Bo", "Cy"), films, strict=True):
            await suggest(server[name], card, film)
        panel = await server["Ada"].press(
            await server["Ada"].press(card, "Manage"), "Close the vote"
        )
        assert server.current(card).title == "Good"
        await server["Ada"].press(panel, "Cancel the night")


async def test_a_member_can_suggest_only_so_many(week, server):
    card = await week.plan()
    answers = [
        await suggest(server["Bo"], card, title) for title in ("Up", "Heat", "Jaws", "Alien")
    ]
    assert ["can suggest 3" in answer for answer in answers] == [False, False, False, True]


async def test_a_draw_is_fair_to_each_suggester(week, server, clubs):
    await server["Bo"]("watchlist add", "Heat")
    for title in ("Up", "Jaws", "Alien", "Brazil", "Psycho"):
        await server["Cy"]("watchlist add", title)
    random.seed(1)
    club = await clubs.club(server.guild.id)
    drawn = Counter([(await choosing.draw(club)).film.title for _ in range(200)])
    assert len(drawn) == 6
    assert 80 < drawn["Heat"] < 120

    card = await week.plan(choosing="draw")
    await week.sign_up(card, "Bo")
    await week.run_until("01-08 22:00")
    assert "Drawn from the watchlist" in server.current(card)
    await server["Bo"].press(server.current(card), "4")
    await week.run_until("01-09 00:00")
    assert server.current(card).title not in await server["Bo"]("watchlist show")


async def test_one_night_can_be_chosen_another_way(week, server):
    ada, card = server["Ada"], await week.plan(film="Heat", repeat="weekly", choosing="draw")
    panel = await ada.press(await ada.press(card, "Manage"), "By a vote")
    assert "Vote on the film" in server.current(card)
    await ada.press(panel, "Skip this night")
    assert any("drawn from the watchlist" in post for post in week.posts())
