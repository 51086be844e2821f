"""What is kept, what is deleted, and when."""

import asyncio
import shutil
import sqlite3
import tempfile
from contextlib import closing
from itertools import pairwise
from pathlib import Path

import pytest
from core.club.cache import Cache
from core.store.ratings import Given
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.framework.command import Caller, call
from bot.framework.dispatch import dispatch
from bot.jobs import Chores
from core.catalog import Catalog
from core.club import cache, upkeep
from core.club.club import Clubs
from core.domain.errors import Fault
from core.domain.records import NEW, Film, Member
from core.store import backups, database, schema
from core.store.folder import DataFolder
from tests.harness import DATA, NEW_YEAR, Clock
from tests.process.standin import until

ADA, BO = Caller(1, "Ada", manager=True), Caller(2, "Bo")


def opened(folder, clock=None):
    return Clubs(folder, Catalog(None), clock or Clock())


async def say(folder, caller, name, **options):
    async with opened(folder) as clubs:
        return await dispatch(clubs, 1, caller, call(name, **options))


async def test_forget_leaves_no_byte_of_the_member(horror, folder, ratings):
    before, zed = ratings(), horror["Zebedee"]
    await horror.boss.upload("Film,Picked by,Zeddy,Ada\nHeat,Zeddy,4,5\nAlien,Ada,3,2")
    await horror.boss("admin link", "Zeddy", account=zed.actor.mention)
    await zed.rate(Sinners=1, Zardoz=5)
    await zed("watchlist add", "Zulu")
    await zed.upload(DATA / "exports" / "letterboxd-made-up.zip")
    await zed("film", "Zardos")
    night = await zed("night", "Alien", picker="Zebedee")
    await zed.press(night, "2")
    deleted = await horror.boss.press(await horror.boss("admin delete-film", "Sinners"), "Delete")

    question = await zed("forget")
    assert "cannot be undone" in question
    assert "Done" in await zed.press(question, "Delete it all")
    await horror.boss.press(deleted, "Undo")
    assert ratings() == before | {("Ada", "Heat"): 5, ("Ada", "Alien"): 2}
    assert "Zebedee" not in horror.current(night)
    stored = b"".join(path.read_bytes() for path in folder.root.iterdir() if path.is_file())
    account = zed.actor.id
    for trace in (b"Zebedee", b"Zeddy", b"Zardo", b"Zulu", b"%d" % account, account.to_bytes(8)):
        assert trace not in stored


async def test_what_a_manager_deleted_is_gone_after_thirty_days(horror, clubs, clock, query):
    await horror.boss.press(await horror.boss("admin delete-member", "Brenda"), "Delete")
    await horror.boss.press(await horror.boss("admin delete-film", "Sinners"), "Delete")
    for days, members, films in ((29, 5, 6), (2, 4, 5)):
        clock.pass_days(days)
        await upkeep.expire(clubs)
        assert query("SELECT (SELECT count(*) FROM member), count(*) FROM film") == [
            (members, films)
        ]
    assert not query("SELECT * FROM change_row")
    assert (
        query("SELECT count(*) FROM viewing") == query("SELECT count(*) FROM forecast") == [(11,)]
    )


async def test_a_server_that_the_bot_left_is_kept_for_thirty_days(clubs, clock, query):
    for server in (1, 2, 3):
        await dispatch(clubs, server, ADA, call("rate", film="Heat 4"))
    chores = Chores(clubs)
    await chores.run(lambda: [1])
    clock.pass_days(29)
    await chores.run(lambda: [1])
    assert len(query("SELECT * FROM viewing")) == 3
    clock.pass_days(2)
    await chores.run(lambda: [1, 2])
    for table in ("rating", "film", "member"):
        assert query(f"SELECT server FROM {table} ORDER BY 1") == [(1,), (2,)]


async def test_seven_daily_and_four_weekly_backups_are_kept(clubs, clock):
    backups.make(clubs.folder, "manual", clock())
    for _ in range(140):
        clock.pass_days(0.5)
        await upkeep.back_up(clubs)
    ages = [
        int(clock() // 86_400 - b.made_at.timestamp() // 86_400)
        for b in backups.listed(clubs.folder)
    ]
    assert ages[4:] == [6, 5, 4, 3, 2, 1, 0]
    assert [earlier - later for earlier, later in pairwise(ages[:4])] == [7, 7, 7]
    assert ages[0] <= 35


async def test_a_restore_keeps_what_it_replaces_and_forgets_the_forgotten(folder, ratings):
    await say(folder, ADA, "rate", film="Heat 4")
    await say(folder, BO, "rate", film="Heat 2")
    backup = backups.make(folder, "manual", NEW_YEAR)
    later = await say(folder, ADA, "rate", film="Alien 5")
    await say(folder, BO, "forget", confirmed=True)

    replaced = await upkeep.restore(folder, backup, NEW_YEAR)
    assert ratings() == {("Ada", "Heat"): 4}
    await say(folder, ADA, "rate", film="Cats 1")
    old_button = later.buttons[0][0].call
    assert (await say(folder, BO, "rate", **old_button.options)).mistake
    await upkeep.restore(folder, replaced, NEW_YEAR)
    assert ratings() == {("Ada", "Heat"): 4, ("Ada", "Alien"): 5}


async def test_a_restore_replaces_a_damaged_database_and_refuses_a_damaged_backup(folder, ratings):
    await say(folder, ADA, "rate", film="Heat 4")
    backup = backups.make(folder, "manual", NEW_YEAR)
    folder.database.write_bytes(b"ruined" * 1000)
    damaged = await upkeep.restore(folder, backup, NEW_YEAR)
    assert damaged.read_bytes() == b"ruined" * 1000
    with pytest.raises(Fault, match="nothing was changed"):
        await upkeep.restore(folder, damaged, NEW_YEAR)
    assert ratings() == {("Ada", "Heat"): 4}


async def test_a_database_from_a_newer_version_is_refused_untouched(folder):
    await say(folder, ADA, "rate", film="Heat 4")
    with closing(sqlite3.connect(folder.database)) as connection:
        connection.execute("PRAGMA user_version = 999")
    before = {path: path.read_bytes() for path in folder.root.iterdir()}
    with pytest.raises(Fault, match="newer Matinee"):
        await say(folder, ADA, "help")
    assert {path: path.read_bytes() for path in folder.root.iterdir()} == before


async def test_a_migration_is_backed_up_and_all_or_nothing(folder, tmp_path, monkeypatch, query):
    await say(folder, ADA, "rate", film="Heat 4")
    steps = shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations")
    monkeypatch.setattr(schema, "MIGRATIONS", steps)
    [(version,)] = query("PRAGMA user_version")
    (steps / "900_next.sql").write_text("UPDATE rating SET score = 1; SELECT no_such_thing()")
    with pytest.raises(sqlite3.Error):
        await say(folder, ADA, "help")
    assert query("SELECT score, user_version FROM viewing, pragma_user_version") == [(4, version)]
    (steps / "900_next.sql").write_text("ALTER TABLE rating ADD COLUMN note TEXT")
    await say(folder, ADA, "help")
    assert query("SELECT score, user_version FROM viewing, pragma_user_version") == [
        (4, version + 1)
    ]
    assert {backup.kind for backup in backups.listed(folder)} == {"upgrade"}


async def test_the_caches_stay_within_their_budgets(clubs):
    clubs.snapshots, clubs.models = Cache(25_000, 0), Cache(22_000, 0)
    for server in range(1, 11):
        await dispatch(clubs, server, ADA, call("rate", film=f"Film {server}", rating="4"))
    assert [server for server in range(1, 11) if clubs.snapshots.get(server)] == [8, 9, 10]
    assert [server for server in range(1, 11) if clubs.models.get(server)] == [6, 7, 8, 9, 10]
    assert "Film 1" in str(await dispatch(clubs, 1, ADA, call("leaderboard")))


async def test_small_servers_never_push_a_large_one_out_of_the_caches(clubs, monkeypatch):
    monkeypatch.setattr(cache, "LARGE", 60)
    clubs.snapshots, clubs.models = Cache(0, 0), Cache(0, 0)
    for server, caller in ((1, ADA), (1, BO), (2, ADA), (3, ADA)):
        await dispatch(clubs, server, caller, call("rate", film="Heat", rating="4"))
        await dispatch(clubs, server, caller, call("predict", film="Heat"))
    for kept in (clubs.snapshots, clubs.models):
        assert [server for server in (1, 2, 3) if kept.get(server)] == [1, 3]


async def test_reads_that_prove_slow_give_the_same_answers_from_a_thread(
    horror, clubs, monkeypatch
):
    async def answers():
        await clubs.drop_derived(horror.guild.id)
        asked = ("predict", "Sinners"), ("film", "Nosferatu"), ("leaderboard",), ("watchlist show",)
        return [(await horror["Jamie"](*each)).text for each in asked]

    async def noted(connection, statement, values):
        threaded.append(statement)
        return await in_thread(connection, statement, values)

    threaded, in_thread = [], database._in_thread
    monkeypatch.setattr(database, "_BRIEF_SECONDS", 3600)
    monkeypatch.setattr(database, "_in_thread", noted)
    on_the_spot = await answers()
    assert not threaded
    monkeypatch.setattr(database, "_BRIEF_SECONDS", -1)
    monkeypatch.setattr(database, "_STEPS_A_CHECK", 20)
    assert await answers() == on_the_spot
    assert any("FROM viewing" in statement for statement in threaded)


async def test_a_model_outlives_its_snapshot_until_the_ratings_change(clubs):
    clubs.snapshots = Cache(0, 0)
    await dispatch(clubs, 1, ADA, call("rate", film="Heat", rating="4"))
    fitted = await (await clubs.club(1)).fitted()
    await dispatch(clubs, 2, BO, call("rate", film="Alien", rating="1"))
    assert clubs.snapshots.get(1) is None
    assert await (await clubs.club(1)).fitted() is fitted
    await dispatch(clubs, 1, ADA, call("rate", film="Heat", rating="2"))
    assert (await (await clubs.club(1)).fitted()).average == 0.4


@settings(max_examples=10)
@given(st.lists(st.integers(0, 10**8), min_size=1, max_size=50))
def test_a_snapshot_holds_scores_exactly_as_given(millionths):
    scores = [each / 10**6 for each in millionths]

    async def stored_and_loaded(folder):
        async with opened(folder) as clubs:
            club = await clubs.club(1)
            async with club.write() as tables:
                ada = await tables.members.enrol(Member(NEW, "Ada"))
                ids = await tables.films.add([Film(NEW, str(score)) for score in scores])
                pairs = zip(ids, scores, strict=True)
                await tables.ratings.put([Given(ada.id, *p, 100, None, "sheet") for p in pairs])
            return (await club.snapshot()).ratings[["score", "scale"]].tolist()

    with tempfile.TemporaryDirectory() as root:
        loaded = asyncio.run(stored_and_loaded(DataFolder(Path(root))))
    assert loaded == [(score, 100) for score in scores]


films, people = st.sampled_from(["Heat", "Alien", "Casablanca"]), st.sampled_from([ADA, BO])
names = st.sampled_from(["Ada", "Bo"])
changes = st.one_of(
    st.tuples(people, st.builds(call, st.just("rate"), film=films, rating=st.integers(0, 5))),
    st.tuples(people, st.builds(call, st.sampled_from(["unrate", "watchlist add"]), film=films)),
    st.tuples(
        st.just(ADA),
        st.one_of(
            st.builds(
                call, st.just("admin merge-films"), film=films, into=films, confirmed=st.just(True)
            ),
            st.builds(call, st.just("admin delete-film"), film=films, confirmed=st.just(True)),
            st.builds(
                call, st.just("admin rename-film"), film=films, title=st.just("Other (1999)")
            ),
            st.builds(call, st.just("admin delete-member"), member=names, confirmed=st.just(True)),
            st.builds(call, st.just("admin retire-member"), member=names),
            st.builds(call, st.just("admin scale"), top=st.sampled_from([5, 10])),
        ),
    ),
)


@settings(max_examples=25)
@given(st.lists(changes, min_size=4, max_size=12))
def test_undoing_backwards_passes_through_every_earlier_state(steps):
    async def state(clubs):
        club = await clubs.club(1)
        snapshot = await club.snapshot()
        rated = sorted(snapshot.ratings.tolist())
        return (
            club.scale,
            snapshot.members,
            snapshot.films,
            rated,
            sorted(await club.read.wishes.all()),
        )

    async def play(folder):
        async with opened(folder) as clubs:
            history = []
            for caller, made in steps:
                before, card = await state(clubs), await dispatch(clubs, 1, caller, made)
                undo = [b.call for row in card.buttons for b in row if b.label == "Undo"]
                history += [(before, caller, each) for each in undo]
            for before, caller, undo in reversed(history):
                await dispatch(clubs, 1, caller, undo)
                assert await state(clubs) == before

    with tempfile.TemporaryDirectory() as root:
        asyncio.run(play(DataFolder(Path(root))))


async def test_questions_are_answered_while_ratings_queue_behind_a_long_write(clubs, ratings):
    async with clubs.database.writing():
        queued = [
            asyncio.create_task(dispatch(clubs, 1, ADA, call("rate", film=title, rating="4")))
            for title in ("Heat", "Alien", "Casablanca")
        ]
        await until(lambda: clubs.models.get(1))
        assert not (await dispatch(clubs, 2, BO, call("help"))).mistake
    await asyncio.gather(*queued)
    assert len(ratings()) == 3
