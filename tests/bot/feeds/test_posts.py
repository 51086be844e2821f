"""/admin channel, and what is posted there."""

import asyncio

import discord

from core.domain.clock import HOUR, MINUTE
from core.services.wikimedia import Wikimedia
from tests import wikimedia


async def test_a_new_entry_is_posted_with_its_stars_review_and_guess(
    horror, ada, letterboxd, news, poll, ratings
):
    letterboxd.log("ada", "Heat", 1995, 3.5, review="He dies || @everyone", spoiler=True)
    await poll()
    [post] = news()
    assert post.title == "Heat (1995)"
    assert "Ada watched it ★★★½ 3.5 I'd have guessed" in post
    assert "||He dies \\|\\| " in post.markdown
    assert post.links["ada on Letterboxd"] == "https://letterboxd.com/ada/"
    assert post.thumbnails
    assert not post.pinged
    await horror["Liz"].press(await horror["Liz"].press(post, "Rate it too"), "5")
    assert ratings()["Liz", "Heat"] == 5


async def test_a_post_waits_for_its_poster(ada, letterboxd, clubs, clock, run_jobs, news, query):
    letterboxd.log("ada", "Alien", 1979, 4)
    [[polled_at]] = query("SELECT due_at FROM job WHERE kind = 'poll feed'")
    async with wikimedia.serving() as wiki:
        clubs.wikimedia = Wikimedia("", wiki.sites, clock, lambda _: asyncio.sleep(0))
        for minutes in (-1, 0, 3):
            clock.now = polled_at + minutes * MINUTE
            await run_jobs()
    assert news()[0].thumbnails == ["Poster of Alien (1979)"]


async def test_what_was_there_before_following_is_never_posted(
    letterboxd, follow, clock, news, poll, viewings
):
    for year in range(1950, 2001):
        letterboxd.log("ada", f"Summer of {year}", year, 3)
    clock.now += 1
    await follow("Ada")
    letterboxd.diaries["ada"].pop()  # so that the oldest turns up
    await poll()
    assert len(viewings()) == 51
    assert not news()


async def test_a_burst_is_one_message(server, ada, letterboxd, news, poll):
    for year in range(1950, 1990):
        letterboxd.log("ada", f"Summer of {year}", year, 3, review="Warm. " * 400)
    letterboxd.diaries["ada"][-1].review, letterboxd.diaries["ada"][-1].spoiler = "It ends.", True
    await poll()
    [post] = news()
    assert post.title == "Ada logged 40 films"
    assert "and 36 more" in post
    assert "It ends" not in post
    assert "What is your score" in await server["Bo"].press(post, "Summer of 1980")


async def test_a_score_given_here_is_not_announced_twice(ada, letterboxd, news, poll):
    await ada("rate", "Heat 4")
    letterboxd.log("ada", "Heat", 1995, 4)
    await poll()
    assert not news()


async def test_a_member_can_opt_out_and_in(ada, letterboxd, news, poll, ratings):
    state = await ada.press(await ada("letterboxd"), "Don't post my entries")
    letterboxd.log("ada", "Heat", 1995, 4)
    await poll()
    await ada.press(state, "Post my entries")
    letterboxd.log("ada", "Alien", 1979, 4)
    await poll()
    assert [post.title for post in news()] == ["Alien (1979)"]
    assert len(ratings()) == 2


async def test_a_night_that_opens_just_after_the_poll_stops_the_post(
    server, ada, letterboxd, clock, run_jobs, news, poll
):
    letterboxd.log("ada", "Heat", 1995, 4)
    clock.now += HOUR
    await run_jobs()
    await server.boss("night", "Heat")
    await poll()
    assert not news()


async def test_nothing_is_posted_without_a_channel(server, ada, letterboxd, poll):
    def posted():
        public = (message for message in server.channel.history() if not message.flags.ephemeral)
        return len(list(public))

    letterboxd.log("ada", "Heat", 1995, 4)
    await poll()
    await server.boss.press(await server.boss("admin channel"), "Post them here")
    await poll()
    assert posted() == 0
    letterboxd.log("ada", "Alien", 1979, 4)
    await poll()
    assert posted() == 1
    await server.boss.press(await server.boss("admin channel"), "Post nowhere")
    letterboxd.log("ada", "Aliens", 1986, 4)
    await poll()
    assert posted() == 1


async def test_a_channel_that_is_closed_to_the_bot_is_refused_at_once(server, query):
    closed = server.guild.create_text_channel(
        "notices",
        overwrites={server.guild.default_role: discord.PermissionOverwrite(send_messages=False)},
    )
    assert "I cannot post in" in await server.boss("admin channel", channel=closed)
    assert not query("SELECT * FROM server WHERE channel")
