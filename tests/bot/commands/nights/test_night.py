import asyncio
import re
import tempfile
from pathlib import Path

import discord
import pytest

from bot import commands
from bot.cards.card import Upload
from bot.framework.command import Caller, call
from bot.framework.dispatch import dispatch
from core.catalog import Catalog
from core.club.club import Clubs
from core.store.folder import DataFolder
from tests.harness import Clock, Seen

DIARY = (
    "Date,Name,Year,Letterboxd URI,Rating\n2026-05-01,Heat,1995,u1,{}\n2026-05-02,Solo,2018,u2,3"
)


async def test_a_whole_evening(add_catalog, server, restart, ratings):
    add_catalog()
    await server.seed_the_horror_club()
    liz, jed, jamie, theresa = room = [server[name] for name in ("Liz", "Jed", "Jamie", "Theresa")]
    voice = server.guild.create_voice_channel("cinema")
    for person in room:
        await person.actor.join_voice(voice)
    await jed("watchlist add", "The Thing")
    assert "From Jed" in await liz("watchlist show")

    shortlist = await liz("pick")
    assert "For your voice channel: Liz · Jed · Jamie · Theresa" in shortlist

    night = await liz.press(shortlist, "Start the night: The Thing (1982)")
    assert (await liz.press(night, "5")).private
    await jed.fill_in(await jed.press(night, "Exact score…"), "4.5")
    await restart()
    assert "Theresa" in await liz("pick")
    assert (await jamie("rate", "the thing 4")).private
    await theresa.press(night, "1")
    card = server.current(night)
    assert "Sealed so far: Liz · Jed · Jamie · Theresa" in card
    assert len(ratings()) == 16
    assert "sealed until the reveal" in await jed("predict", "The Thing")
    assert "Only the host" in await jed.press(card, "Reveal")

    reveal = await liz.press(card, "Reveal")
    assert not reveal.private
    assert "3.63/5 from 4 ratings" in reveal
    assert "Liz 5 · Jed 4.5 · Jamie 4 · Theresa 1" in reveal
    assert "Hottest take: Theresa" in reveal
    assert "over" in server.current(night)
    assert "picked by Jed" in await liz("film", "The Thing")
    assert "empty" in await liz("watchlist show")
    assert "Over 4 ratings" in await liz("accuracy")


@pytest.mark.ticking
async def test_a_night_reveals_itself_at_its_deadline(horror, clock, simcord_env, restart):
    await horror["Liz"].press(await horror["Liz"]("night", "Heat", days=2.0), "4")
    await restart()
    for revealed in (False, True):
        clock.pass_days(1.01)
        await simcord_env.advance_time(16)
        assert ("The verdict: 4.00/5" in Seen(horror.channel.last_message)) == revealed


async def test_the_guesses_are_those_of_the_start(add_catalog, horror):
    add_catalog()
    guess = re.search(r"about ([\d.]+)", (await horror["Liz"]("predict", "Heat")).text)[1]
    night = await horror["Liz"]("night", "Heat")
    await horror["Liz"].rate(Cats=0, Morbius=0, Gigli=0)
    await horror["Liz"].press(night, "3")
    assert f"I had guessed {guess}" in await horror.boss.press(night, "Reveal")


async def test_on_a_rewatch_the_earlier_score_stands_until_the_reveal(horror, ratings):
    night = await horror["Liz"]("night", "Nosferatu")
    await horror["Brenda"].press(night, "1")
    assert ratings()["Brenda", "Nosferatu"] == 4
    await horror["Liz"].press(night, "Reveal")
    assert ratings()["Brenda", "Nosferatu"] == 1


async def test_a_title_that_two_films_share_means_tonights(add_catalog, server):
    add_catalog()
    await server["Ada"]("rate", "Dune (1984) 2")
    await server["Ada"]("night", "Dune (2021)")
    reply = await server["Bo"]("rate", "Dune 4.5")
    assert reply.private
    assert "sealed" in reply


async def test_an_import_of_the_film_is_sealed(server, ratings):
    night = await server["Ada"]("night", "Heat (1995)")
    await server["Bo"].upload(DIARY.format(2), "ratings.csv")
    assert ratings() == {("Bo", "Solo"): 3}
    assert "Sealed so far: Bo" in server.current(night)
    await server["Ada"].press(night, "Reveal")
    assert ratings()["Bo", "Heat"] == 2


async def test_cancelling_says_what_it_discards_and_can_be_undone(server, ratings):
    ada, night = server["Ada"], await server["Ada"]("night", "Heat")
    await server["Bo"].press(night, "4")
    assert "under way" in await server.boss("admin delete-film", "Heat")
    question = await ada.press(night, "Cancel")
    assert "discards 1 sealed score" in question
    cancelled = await ada.press(question, "Discard and cancel")
    assert "was cancelled" in server.current(night)
    await ada.press(cancelled, "Undo")
    await ada.press(server.current(night), "Reveal")
    assert ratings() == {("Bo", "Heat"): 4}


async def test_a_form_sent_after_a_cancel_saves_nothing_and_posts_nothing(server, ratings):
    night = await server["Ada"]("night", "Heat")
    form = await server["Bo"].press(night, "Exact score…")
    await server["Ada"].press(night, "Cancel")
    answer = await server["Bo"].fill_in(form, "4.5")
    assert answer.private
    assert "nothing was saved" in answer
    assert not ratings()


async def test_a_form_sent_after_the_reveal_is_a_late_score(server, query):
    night = await server["Ada"]("night", "Heat")
    form = await server["Bo"].press(night, "Exact score…")
    await server["Ada"].press(night, "Reveal")
    assert (await server["Bo"].fill_in(form, "4.5", review="Long", spoiler=True)).private
    assert query("SELECT night, score, review, spoiler FROM viewing") == [(1, 4.5, "Long", 1)]


async def test_a_review_is_sealed_with_its_score(server):
    night = await server["Ada"]("night", "Heat")
    await server["Bo"].fill_in(await server["Bo"].press(night, "Exact score…"), "4", review="Loud")
    assert "Loud" not in await server["Ada"]("film", "Heat")
    assert "Loud" in await server["Ada"].press(night, "Reveal")


async def test_a_press_redraws_a_card_that_the_bot_cannot_reach(server, simcord_env):
    night = await server["Ada"]("night", "Heat")
    simcord_env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50001, times=None)
    await server["Bo"].press(night, "4")
    assert "Sealed so far: Bo" in server.current(night)


async def test_a_sealed_score_can_be_withdrawn(server):
    night = await server["Ada"]("night", "Heat")
    await server["Bo"].press(night, "4")
    assert (await server["Bo"]("unrate", "Heat")).private
    assert "Nobody has rated yet" in server.current(night)


async def test_clicks_that_arrive_together_all_count_and_one_reveal_wins(clubs, query):
    def press(n, made):
        return dispatch(clubs, 1, Caller(n, f"m{n}", manager=True), made)

    night = (await press(1, call("night", film="Heat"))).hosts_night
    clicks = [press(n, call("rate", film="Heat", rating="4")) for n in range(1, 31)]
    reveals = [press(n, call("reveal", night=night)) for n in (1, 2)]
    cards = await asyncio.gather(*clicks[:20], *reveals, *clicks[20:])
    assert sum(card.mistake for card in cards) == 1
    assert query("SELECT count(*) FROM viewing") == [(30,)]


async def test_the_watchlist(horror):
    liz, jed = horror["Liz"], horror["Jed"]
    await liz("watchlist add", "Heat")
    await liz("watchlist add", "Nosferatu")
    assert "already" in await jed("watchlist add", "heat")
    assert "Only whoever suggested" in await jed("watchlist remove", "Heat")
    for name in ("Liz", "Jed", "Jamie"):
        assert "Heat" in await liz("watchlist show")
        last = await horror[name]("rate", "Heat 4")
    assert "Heat" not in await liz("watchlist show")
    await horror["Jamie"].press(last, "Undo")
    await liz("watchlist remove", "Nosferatu")
    assert "1 film" in await liz("watchlist show")


async def test_pick_takes_names_a_genre_and_a_length(add_catalog, horror):
    add_catalog()
    named = f"liz, {horror['Theresa'].actor.mention} Jed"
    reply = await horror["Jamie"]("pick", members=named, genre="Animation", minutes=110)
    assert "For Liz · Theresa · Jed" in reply
    assert "WALL·E" in reply
    assert "Spirited Away" not in reply
    assert "For Liz · Jamie" in await horror["Jed"].press(
        await horror["Jed"]("pick", members="Liz, Jamy"), "Jamie"
    )


async def everything_bo_sees(sealed, how):
    """Every reply that a manager can get while Ada's score for Heat is sealed."""

    def upload(text, name):
        return Upload(name, len(text), lambda: asyncio.sleep(0, text.encode()))

    with tempfile.TemporaryDirectory() as root:
        async with Clubs(DataFolder(Path(root)), Catalog(None), Clock()) as clubs:
            people = {name: Caller(n, name, True) for n, name in enumerate(["Ada", "Bo", "Cy"], 1)}

            async def say(who, name, file=None, **options):
                return await dispatch(
                    clubs, 1, people[who], call(name, **options)._replace(upload=file)
                )

            for n in range(12):
                await say(
                    list(people)[n % 3], "rate", film=f"Film {n // 3}", rating=str(1 + n * n % 5)
                )
            await say("Cy", "rate", film="Heat (1995)", rating="3")
            backup = (await say("Bo", "export", what="server")).files[0].data.decode()
            await say("Bo", "night", film="Heat")
            if how == "import":
                preview = await say("Ada", "import", upload(DIARY.format(sealed), "ratings.csv"))
                await dispatch(clubs, 1, people["Ada"], preview.buttons[0][0].call)
            else:
                await say("Ada", "rate", film="Heat", rating=str(sealed))

            seen = []
            for command in commands.typed():
                asked = {"film": "Heat", "member": "Ada", "other": "Cy"}
                options = {p.name: asked[p.name] for p in command.typed if p.name in asked}
                if all(p.name in options or not p.required for p in command.typed):
                    seen.append(await say("Bo", command.name, **options))
            seen.append(await say("Bo", "predict", film="Film 0", member="Ada"))
            seen.append(await say("Bo", "export", what="server"))
            guess = backup.replace("Cy,", "Ada,").replace("<@3>", "<@1>")
            preview = await say("Bo", "import", upload(guess, "server.csv"))
            seen.append(preview.blocks)  # its buttons hold a random token
            assert "Ada" in str(await say("Bo", "night", film="Heat"))
            return seen


@pytest.mark.parametrize("how", ["rate", "import"])
def test_no_reply_to_another_member_depends_on_a_sealed_score(how):
    one, other = (asyncio.run(everything_bo_sees(score, how)) for score in (0.5, 5))
    assert one == other


async def test_six_scores_stand_in_two_even_rows(server):
    await server.boss("admin scale", 6)
    [card] = (await server["Ada"]("night", "Heat")).message.components
    rows = [len(part.children) for part in card.children if isinstance(part, discord.ActionRow)]
    assert rows[:2] == [3, 3]
