"""Commands that arrive together."""

import asyncio

from tests.process.running import connected
from tests.process.standin import Upload, server_id

CLUB = server_id(1)
DIARY = "Date,Name,Year,Letterboxd URI,Rating\n" + "".join(
    f"2026-05-01,Film {number},1999,https://boxd.it/{number},4\n" for number in range(300)
)


async def test_races_lose_nothing_and_leave_nothing_of_the_forgotten(discord, folder, query):
    async with connected(discord, folder) as bot:
        await _two_merges_into_each_other(discord, query)
        await _two_presses_of_undo(discord, query)
        await _forgetting_behind_other_commands(discord, query)
        await _scores_around_a_reveal(discord, query)
        assert not bot.complaints()


async def _two_merges_into_each_other(discord, query):
    await discord.slash(CLUB, 1, "rate", film="Alpha 4")
    await discord.slash(CLUB, 2, "rate", film="Bravo 3")
    answers = await asyncio.gather(
        discord.slash(CLUB, 1, "admin merge-films", film="Alpha", into="Bravo"),
        discord.slash(CLUB, 1, "admin merge-films", film="Bravo", into="Alpha"),
    )
    assert sorted("is merged into" in answer.text for answer in answers) == [False, True]
    assert query("SELECT count(*), count(DISTINCT film) FROM viewing") == [(2, 1)]


async def _two_presses_of_undo(discord, query):
    rated = await discord.slash(CLUB, 2, "rate", film="Heat 5")
    answers = await asyncio.gather(discord.press(rated, "Undo"), discord.press(rated, "Undo"))
    assert sorted("Undone" in answer.text for answer in answers) == [False, True]
    assert query("SELECT count(*) FROM viewing") == [(2,)]


async def _forgetting_behind_other_commands(discord, query):
    question = await discord.slash(CLUB, 7, "forget")
    preview = await discord.slash(CLUB, 7, "import", file=Upload("ratings.csv", DIARY.encode()))
    *_, forgotten = await asyncio.gather(
        discord.press(preview, "Import"),
        discord.slash(CLUB, 7, "rate", film="Zardoz 5"),
        discord.slash(CLUB, 7, "film", film="Alpah"),
        discord.press(question, "Delete it all"),
    )
    assert "I know nothing of you" in forgotten.text
    assert query("SELECT count(*) FROM viewing") == [(2,)]
    assert not query("SELECT id FROM member WHERE account = 7")
    assert not query("SELECT id FROM stash WHERE account = 7")


async def _scores_around_a_reveal(discord, query):
    night = await discord.slash(CLUB, 1, "night", film="Casablanca")
    early = [discord.press(night, "4", account) for account in range(10, 15)]
    reveals = [discord.press(night, "Reveal") for _ in range(2)]
    late = [discord.press(night, "2", account) for account in range(15, 20)]
    await asyncio.gather(*early, *reveals, *late)
    sealed = {answer.account for answer in early + late if "is sealed" in answer.text}
    counted = query("SELECT account FROM viewing JOIN member ON member.id = member WHERE night")
    assert {account for (account,) in counted} == sealed
    assert sealed
    assert sorted(reveal.has_title for reveal in reveals) == [False, True]
    assert not query("SELECT * FROM sealed")
