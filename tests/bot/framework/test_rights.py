"""No command or button reaches another server, another member's ratings, or a manager's work."""

import asyncio
import re
from pathlib import Path

import pytest

import bot
from bot.cards.card import Call, Upload
from bot.framework.command import COMMANDS, Caller, call
from bot.framework.dispatch import dispatch
from core.domain import limits
from tests.harness import Server

OWNER = Caller(11, "Secret Owner", manager=True)
SHEET = b"Film,Secret Sheet,Secret Other\nSecret Film,4,5\nSecret Double,3,2\nSecret Third,1,3"


def upload():
    return Upload("sheet.csv", len(SHEET), lambda: asyncio.sleep(0, SHEET))


@pytest.fixture
async def attempts(clubs, query):
    """Fill server 1, and give every command with options that name that server's rows."""

    async def do(made):
        card = await dispatch(clubs, 1, OWNER, made)
        assert not card.mistake
        return card

    await do((await do(call("import")._replace(upload=upload()))).buttons[0][0].call)
    await do(call("rate", film="Secret Film", rating="5"))
    await do(call("watchlist add", film="Secret Double"))
    await do(call("night", film="Secret Third"))
    await do(call("rate", film="Secret Third", rating="2"))
    await do(call("import")._replace(upload=upload()))
    await do(call("past-night", film="Secret Film", date="yesterday"))

    def ids(table):
        return [str(id) for (id,) in query(f"SELECT id FROM {table} ORDER BY id")]

    films, members = ([f"[#{id}]" for id in ids(table)] for table in ("film", "member"))
    values = {
        **dict.fromkeys(["film", "films"], (*films[:2], "Secret Film")),
        **dict.fromkeys(["member", "members", "other", "picker", "name"], (*members, "<@11>")),
        **dict.fromkeys(["change", "changes", "instead_of"], ids("change")),
        "into": films[1:],
        "account": members[::-1],
        "night": ids("night"),
        "viewing": ids("viewing"),
        "upload": ["1"],
        "what": ["server", "workbook"],
        **{
            name: [text]
            for name, text in [
                ("rating", "1"),
                ("confirmed", "1"),
                ("top", "7"),
                ("title", "X"),
                ("date", "today"),
            ]
        },
    }
    made = []
    for command in COMMANDS.values():
        names = [name for name in command.parameters if name in values]
        for turn in range(4):
            options = {name: values[name][turn % len(values[name])] for name in names}
            plain = {name: text for name, text in options.items() if name != "instead_of"}
            made += [Call(command.name, given) for given in (options, plain)]
    return list({repr(each): each for each in made}.values())


def rows_of(query, table, condition="true"):
    column = "id" if table == "server" else "server"
    return query(f"SELECT * FROM {table} WHERE {column} = 1 AND {condition}")


async def test_nothing_reads_or_changes_another_server(clubs, query, attempts):
    columns = clubs.database.relations.defaults
    tables = ["server", *(table for table in columns if "server" in columns[table])]
    before = {table: rows_of(query, table) for table in tables}
    same_person_elsewhere = OWNER._replace(name="Visitor")
    for made in attempts:
        await dispatch(clubs, 2, same_person_elsewhere, call("rate", film="Own Film", rating="3"))
        if "Secret" not in str(made.options):
            card = await dispatch(clubs, 2, same_person_elsewhere, made)
            assert "Secret" not in repr(card), made
    assert {table: rows_of(query, table) for table in tables} == before
    assert {made.name for made in attempts} == set(COMMANDS)


async def test_a_member_changes_only_their_own_things(clubs, query, attempts):
    def others_things():
        theirs = "member IN (SELECT id FROM member WHERE account IS NOT 22)"
        return [
            rows_of(query, "viewing", theirs),
            rows_of(query, "sealed", theirs),
            rows_of(query, "watchlist", theirs),
            rows_of(query, "member", "account IS NOT 22"),
            rows_of(query, "night", "host_account = 11"),
            query("SELECT scale FROM server"),
            query("SELECT id, title, merged_into FROM film WHERE title LIKE 'Secret%'"),
        ]

    before = others_things()
    for made in [*attempts, call("import")._replace(upload=upload())]:
        card = await dispatch(clubs, 1, Caller(22, "Plain"), made)
        if COMMANDS[made.name].for_managers or made.name.startswith(("import", "export", "reveal")):
            assert card.mistake or "Manage Server" in str(card.blocks), made
    assert others_things() == before


async def test_rights_are_checked_when_a_button_is_pressed(horror, simcord_env, ratings):
    question = await horror.boss("admin delete-film", "Sinners")
    undo = await horror.boss("admin scale", 10)
    role = simcord_env.bot.get_guild(horror.guild.id).get_role(horror.guild.roles["Boss"].id)
    simcord_env.backend.guilds[horror.guild.id].roles[role.id].permissions = 0
    assert "Manage Server" in await horror.boss.press(question, "Delete")
    assert "not yours" in await horror.boss.press(undo, "Undo")
    assert len(ratings()) == 16


async def test_only_its_owner_can_press_undo(horror, ratings):
    reply = await horror["Jed"]("rate", "Heat 4")
    for person in (horror["Liz"], horror.boss):
        assert (await person.press(reply, "Undo")).private
    assert ratings()["Jed", "Heat"] == 4


async def test_each_server_sees_only_its_own_data(horror, simcord_env):
    elsewhere = Server(simcord_env)
    jamie = elsewhere.admit(horror["Jamie"].actor.user)
    assert "rated nothing" in await jamie("ratings")
    assert not await jamie.suggestions("predict", "film", "sin")
    assert not await jamie.suggestions("predict", "member", "")
    await jamie.press(await jamie("forget"), "Delete it all")
    assert "from 2 ratings" in await horror["Jamie"]("ratings")


async def test_admin_is_hidden_from_plain_members(server):
    assert "admin scale" in server.boss.actor.available_commands(server.channel)
    assert "admin scale" not in server["Ada"].actor.available_commands(server.channel)


async def test_an_overloaded_bot_refuses_and_recovers(server, ratings, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr(limits, "COMMANDS_UNDER_WAY", 0)
        assert "too busy" in await server["Ada"]("rate", "Cats 1")
    monkeypatch.setattr(limits, "COMMANDS_UNDER_WAY", 1)
    await server["Ada"].rate(Heat=4, Alien=5)
    assert ratings() == {("Ada", "Heat"): 4, ("Ada", "Alien"): 5}


async def test_too_many_commands_in_a_minute_are_refused(server, clock, monkeypatch):
    monkeypatch.setattr(limits, "COMMANDS_A_MINUTE", 2)
    await server["Ada"].rate(Heat=4, Alien=5)
    assert "over 2 commands in a minute" in await server["Ada"]("rate", "Cats 1")
    await server["Bo"].rate(Cats=2)
    clock.now += 60
    await server["Ada"].rate(Cats=1)


def test_no_command_or_job_queries_the_database_itself():
    """import-linter sees imports, and a Club hands out its store without one."""
    sources = list(Path(bot.__file__).parent.rglob("*.py"))
    reaching = re.compile(r"club\)?\.(read|reading|write|change)\b|clubs\.(reader|writer)\b")
    assert sources
    assert [path.name for path in sources if reaching.search(path.read_text("utf-8"))] == []
