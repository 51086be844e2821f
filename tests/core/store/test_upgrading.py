"""What the first release stored opens whole."""

import sqlite3
from contextlib import closing

import discord
import pytest

from bot.chat import ids
from bot.chat.client import Matinee
from bot.framework.command import Caller, call
from bot.framework.dispatch import dispatch
from core.club import upkeep
from core.club.restoring import restore
from core.store import backups
from core.store.folder import DataFolder
from tests.core.store.front import opened, say
from tests.core.store.released import ACCOUNTS, FACTS, MAIN, write_database
from tests.harness import NEW_YEAR, Seen

_LABEL = "title || coalesce(' (' || year || ')', '')"
_NAMED = "JOIN member ON member.id = member JOIN film ON film.id = film"
_TODAY = {
    "members": """SELECT id, name, account, state FROM member
        WHERE server = {server} AND state != 'absent'""",
    "films": "SELECT id, title, year, imdb_id FROM film_in_use WHERE server = {server}",
    "ratings": f"""SELECT member, name, film, {_LABEL}, score, scale, watched_on, source FROM (
            SELECT *, row_number() OVER (
                PARTITION BY member, film ORDER BY given_at DESC, revision DESC, id DESC) AS age
            FROM viewing WHERE server = {{server}})
        {_NAMED} WHERE age = 1""",
    "sealed": f"""SELECT member, name, film, {_LABEL}, score, scale
        FROM sealed JOIN night ON night.id = night {_NAMED} WHERE sealed.server = {{server}}""",
    "watchlist": f"""SELECT member, name, film, {_LABEL}, iif(shared, 'server', 'mine')
        FROM watchlist {_NAMED} WHERE watchlist.server = {{server}}""",
    "open_nights": f"""SELECT night.id, film, {_LABEL}, picker, host_account, deadline, channel,
        message FROM night JOIN film ON film.id = film JOIN night_card ON night = night.id
        WHERE night.server = {{server}} AND state = 'open'""",
}
_NIGHTS = f"""SELECT title, night.watched_on, name, count(viewing.id) FROM night
    JOIN film ON film.id = night.film LEFT JOIN member ON member.id = picker
    LEFT JOIN viewing ON viewing.night = night.id
    WHERE night.state = 'revealed' AND night.server = {MAIN} GROUP BY night.id"""


@pytest.fixture
def released(folder):
    write_database(folder.database)
    return folder


@pytest.fixture
def state(query):
    def now(server="main"):
        id = FACTS["servers"][server]
        [(scale,)] = query(f"SELECT scale FROM server WHERE id = {id}")
        rows = {name: set(query(text.format(server=id))) for name, text in _TODAY.items()}
        return rows | {"scale": scale}

    return now


def as_released(server="main", change=None):
    """What the first release showed, after any change."""
    change, shown = change or {}, FACTS["state"][server]
    expected = {"scale": change.get("scale", shown["scale"])}
    for name in _TODAY:
        rows = change.get(name, {"gone": [], "come": []})
        kept = [row for row in shown[name] if row not in rows["gone"]]
        expected[name] = set(map(tuple, kept + rows["come"]))
    return expected


def person(name):
    return Caller(ACCOUNTS[name], name)


async def test_everything_is_there_and_each_watched_film_is_a_night(released, state, query):
    [(forecasts,)] = query("SELECT count(*) FROM forecast JOIN rating USING (member, film)")
    await say(released, person("Ada"), "help", server=MAIN)
    assert state() == as_released()
    assert state("other") == as_released("other")
    assert query("SELECT count(guess) FROM viewing") == [(forecasts,)]
    assert set(query(_NIGHTS)) == {
        ("Heat", "2026-09-04", "Ada", 5),
        ("Alien", "2026-09-18", "Zoë", 4),
        ("Casablanca", "2026-10-02", "Old Tom", 4),
        ("Get Out", "2026-10-16", "Bo", 4),
        ("Knives Out", None, None, 4),
        ("Forrest Gump", "2026-12-11", "Zoë", 4),
        ("The Substance", "2026-12-22", "Cy", 3),
    }
    assert not query("PRAGMA foreign_key_check")
    assert [backup.kind for backup in backups.listed(released)] == ["upgrade"]


async def test_a_sheet_that_dated_only_its_scores_gives_dated_nights(released, query):
    with closing(sqlite3.connect(released.database)) as connection:
        connection.executescript("UPDATE film SET watched_on = NULL WHERE title = 'Get Out'")
    await say(released, person("Ada"), "help", server=MAIN)
    assert ("Get Out", "2026-10-16", "Bo", 4) in query(_NIGHTS)


@pytest.mark.parametrize("change", FACTS["changes"], ids=lambda change: change["kind"])
async def test_a_pending_undo_does_what_it_would_have_done(released, state, query, change):
    [(name,)] = query(f"SELECT max(account_name) FROM member WHERE account = {change['account']}")
    caller = Caller(change["account"], name or "Boss", manager=change["managers_only"])
    server = FACTS["servers"][change["server"]]
    card = await say(released, caller, "undo", server=server, change=change["id"])
    assert card.mistake == ("refused" in change), card
    assert state(change["server"]) == as_released(change["server"], change["undone"])


async def test_all_pending_undos_work_newest_first(released, query):
    names = {account: name for name, account in ACCOUNTS.items()}
    async with opened(released) as clubs:
        refused = []
        for change in reversed(FACTS["changes"]):
            caller = Caller(change["account"], names[change["account"]], manager=True)
            server = FACTS["servers"][change["server"]]
            if (await dispatch(clubs, server, caller, call("undo", change=change["id"]))).mistake:
                refused.append(change["kind"])
    assert refused == ["score that has been revealed"] * 3
    assert "Forrest Gump" not in [title for title, *_ in query(_NIGHTS)]


async def test_stored_buttons_still_work(released, ratings):
    async with opened(released) as clubs:
        button = await ids.decode(clubs, MAIN, FACTS["buttons"]["Dee's question"]["4"])
        await dispatch(clubs, MAIN, person("Dee"), button.call)
        preview = await ids.decode(clubs, MAIN, FACTS["buttons"]["Fay's preview"]["Import"])
        assert "expired" in str(await dispatch(clubs, MAIN, person("Fay"), preview.call))
    assert ratings()["Deirdre", "A Film Nobody Knows"] == 4


@pytest.fixture
async def old_card(server, simcord_env, tmp_path, clock):
    """The open night's card as the first release posted it, and the bot upgraded since."""
    view = discord.ui.View(timeout=None)
    for label, id in FACTS["buttons"]["open night"].items():
        view.add_item(discord.ui.Button(label=label, custom_id=id))
    view.stop()
    channel = simcord_env.bot.get_channel(server.channel.id)
    card = await channel.send(embed=discord.Embed(title="The Thing (1982)"), view=view)
    [(*_, old_message)] = FACTS["state"]["main"]["open_nights"]
    renumbered = {MAIN: server.guild.id, FACTS["channel"]: channel.id, old_message: card.id}
    renumbered |= {id: server[name].actor.id for name, id in ACCOUNTS.items()}
    folder = DataFolder(tmp_path / "upgraded")
    write_database(folder.database, renumbered)
    async with opened(folder, clock) as clubs:
        await simcord_env.restart_bot(Matinee(clubs, shard_count=1))
        yield card
        await simcord_env.bot.scheduler.stop()


async def test_the_open_nights_card_is_redrawn_and_reveals_on_time(
    server, old_card, clock, run_jobs
):
    await run_jobs()
    card = Seen(server.channel.last_message)
    assert card.message.id == old_card.id
    assert "Cy" in card
    assert "sealed" in await server["Dee"].press(card, "2")
    clock.pass_days(2.1)
    await run_jobs()
    assert "3.50" in Seen(server.channel.last_message)


async def test_the_buttons_on_the_open_nights_old_card(released, state):
    async def press(name, label, **answers):
        old = (await ids.decode(clubs, MAIN, FACTS["buttons"]["open night"][label])).call
        return await dispatch(clubs, MAIN, person(name), old.answered(answers) if answers else old)

    async with opened(released) as clubs:
        assert (await press("Bo", "1")).private
        assert (await press("Bo", "Exact score…", rating="4")).private
        assert "2 sealed scores" in str(await press("Ada", "Cancel"))
        assert (await press("Bo", "Reveal")).mistake
        assert not (await press("Ada", "Reveal")).mistake
    assert state() == as_released("main", FACTS["revealed"])


async def test_a_released_backup_is_restored_less_the_released_ledger(folder, state, query):
    backup = write_database(folder.backups / "2026-12-31_120000.daily.db")
    write_database(folder.database)
    tokens = dict(query(f"SELECT account_name, token FROM member WHERE server = {MAIN}"))
    await say(folder, person("Fay"), "forget", server=MAIN, confirmed=True)
    async with opened(folder) as clubs, clubs.writer() as sql:
        await sql.run("DELETE FROM forgotten")
    # Fay was forgotten. Cy asked too, but the disk was full.
    folder.forgotten.write_text(f"\n{tokens['Fay']}\n{tokens['Cy']}")
    async with opened(folder) as clubs:
        await upkeep.back_up(clubs)
    folder.database.write_bytes(b"ruined" * 1000)

    await restore(folder, backup, NEW_YEAR)
    assert state()["ratings"] == {row for row in as_released()["ratings"] if "Fay" not in row}
    assert state("other") == as_released("other")
