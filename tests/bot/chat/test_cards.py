"""Each part of a card, through Discord and through the console."""

import io

import discord
import pytest

from bot.cards.card import Channel
from bot.chat import reply
from bot.console.clock import MovableClock
from bot.console.terminal import Console
from bot.framework.command import COMMANDS, GROUPS
from tests.bot.chat import samples
from tests.harness import Seen, fields


@pytest.fixture(autouse=True)
def saved():
    yield samples.register()
    del GROUPS["try"]
    for name in [name for name in COMMANDS if name.startswith("try ")]:
        del COMMANDS[name]


async def test_blocks_show_as_typed_and_ping_only_those_named(server):
    ada, bo = server["Ada"], server["Bo"]
    card = await ada("try blocks", bo.actor)
    address = "https://films.example/M%2AA%2AS%2AH_%28film%29"
    assert card.links == {"M∗A∗S∗H ⟦1970⟧": address, "IMDb": address}
    assert "> ||\\# Loud \\|\\| and||\n> \n> ||\\-# long||\n> -# — Bo" in card.markdown
    assert "<t:1798804800:F>" in card.markdown
    assert (len(card.thumbnails), len(card.pictures)) == (1, 1)
    assert card.pinged == {bo.actor.id}


async def test_a_long_list_builds_and_draws_one_page(server):
    second = await server["Ada"].press(await server["Ada"]("try list"), "Next ›")
    assert "Page 2 of 2000" in second
    assert list(second.links) == [f"Film {n}" for n in range(5, 10)]
    assert len(second.thumbnails) == 5
    assert "Noted" in await server["Ada"].press(second, "Seen 7")


async def test_a_form_answers_privately_and_redraws_the_card(server, saved, query):
    night = await server["Ada"]("try night")
    assert not query("SELECT * FROM stash")
    form = await server["Bo"].press(night, "Review")
    assert fields(form)["rating"] == "3"
    review = "One.\n\n" + "x" * 1990
    assert (await server["Bo"].fill_in(form, review=review, spoiler=True)).private
    given = {"rating": "3", "review": review, "spoiler": True, "night": 7}
    assert saved[0].items() >= given.items()
    assert "Saved 1 times" in server.current(night)
    await server["Bo"].fill_in(await server["Bo"].press(night, "A review"), "Short")
    assert saved[1]["review"] == "Short"


async def test_a_press_redraws_where_the_bot_cannot_edit(server, simcord_env):
    night = await server["Ada"]("try night")
    simcord_env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50001, times=None)
    pressed = await server["Bo"].press(night, "In")
    assert pressed.message.id == night.message.id
    assert "Saved 1 times" in pressed


async def test_a_checklist_gives_and_shows_its_ticks(server, saved):
    night = await server["Ada"]("try night")
    await server["Ada"].tick(night, "Heat", "Up")
    assert server.current(night).selected == ["In", "Heat", "Up", "A review"]
    await server["Ada"].tick(night)
    assert [each["films"] for each in saved] == [[0, 2], None]


async def test_a_private_card_never_replaces_a_public_one(server):
    night = await server["Ada"]("try night")
    assert (await server["Bo"].press(night, "Secret")).private
    assert "Saved 0 times" in server.current(night)


async def test_native_options_and_what_the_bot_may_do(server, saved):
    await server["Ada"]("try save", spoiler=True, where=server.channel)
    assert (saved[0]["spoiler"], saved[0]["where"]) == (True, Channel(server.channel.id))
    assert saved[0]["caller"].can_post
    assert saved[0]["caller"].avatar is None


async def test_a_server_without_the_bot_among_its_members(server, simcord_env, saved):
    ada, bo, state = server["Ada"], server["Bo"], simcord_env.bot._connection
    state._remove_guild(simcord_env.bot.get_guild(server.guild.id))
    assert "— Bo" in await ada("try blocks", bo.actor)
    await ada("try save", where=server.channel)
    assert not saved[0]["caller"].can_post


async def test_a_file_is_uploaded_only_after_deferring(server):
    card = await server["Ada"]("try file")
    assert server.env.http_requests[-1].method == "PATCH"
    assert card.private
    assert await card.file("my_films.csv") == b"Heat"


async def test_a_dropped_connection_is_tried_again(server, monkeypatch):
    post, faults = reply.Reply._post, [ConnectionResetError()]

    async def flaky(self, prepared):
        if faults:
            raise faults.pop()
        return await post(self, prepared)

    monkeypatch.setattr(reply.Reply, "_post", flaky)
    assert "Noted" in await server["Ada"]("try save")


async def test_an_embed_from_before_the_upgrade_still_works(server, simcord_env):
    view = discord.ui.View().add_item(discord.ui.Button(label="Go", custom_id="00|try list|1|0|3|"))
    view.stop()
    channel = simcord_env.bot.get_channel(server.channel.id)
    old = await channel.send(embed=discord.Embed(title="Old"), view=view)
    await server["Ada"].actor.click(old, label="Go")
    assert server.channel.last_message.id == old.id
    assert "Page 4 of" in Seen(server.channel.last_message)


async def test_the_console_fills_in_forms_and_checklists(clubs, saved):
    out = io.StringIO()
    console = Console(clubs, MovableClock(), out)
    console.become("Ada")
    lines = ["/try night", "2", "", r"So\ngood", "yes", "4", "1 3", "/try save spoiler:True"]
    for line in [*lines, "/try blocks Ada", "/try list", "/leaderboard worst"]:
        await console.enter(line)
    form, ticks, typed = saved
    assert (form["rating"], form["review"], form["spoiler"]) == ("3", "So\ngood", True)
    assert (ticks["films"], typed["spoiler"]) == ([0, 2], True)
    for shown in ("Saved 2 times", "│ — Ada", "[5] Seen 4", "/leaderboard board:worst"):
        assert shown in out.getvalue()
