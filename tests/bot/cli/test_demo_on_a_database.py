"""`matinee demo` on a matinee.db or a backup."""

import asyncio
import io
import sys

import pytest

from bot import cli
from bot.framework.command import Caller
from tests.core.store.front import ADA, say
from tests.core.store.released import ACCOUNTS, MAIN, OTHER, write_database


@pytest.fixture
def demo(monkeypatch, capsys):
    def run(*arguments, typed=""):
        monkeypatch.setattr(sys, "argv", ["matinee", "demo", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        with pytest.raises(SystemExit) as ending:
            cli.main()
        return ending.value.code or capsys.readouterr().out

    return run


@pytest.fixture
def backup(tmp_path):
    return write_database(tmp_path / "kept" / "old.db")


def test_it_lists_the_servers_when_there_are_several(demo, backup):
    for arguments in ((), ("--server", 5)):
        refusal = demo(backup, *arguments)
        assert f"--server {MAIN}  (Zoë, Old Tom, Ada, Bo, and 5 more)" in refusal
        assert f"--server {OTHER}  (Ada, Hal)" in refusal


def test_it_acts_as_a_member_or_a_sheets_name_and_leaves_the_file_alone(demo, backup):
    before = backup.read_bytes()
    typed = "/unrate Saw\n/as zoë\n/unrate Heat"
    shown = demo(backup, "--server", MAIN, "--as", "deirdre", typed=typed)
    assert "65 ratings by 9 members. You are Deirdre." in shown
    assert "Deirdre's rating of 1/5" in shown
    assert "Zoë's rating of 3/5" in shown
    assert [path.read_bytes() for path in backup.parent.iterdir()] == [before]


def test_it_hides_whoever_has_been_forgotten_since(demo, backup, folder):
    asyncio.run(say(folder, Caller(ACCOUNTS["Hal"], "Hal"), "forget", OTHER, confirmed=True))
    assert "1 rating by 1 member. You are Ada." in demo(backup, "--server", OTHER)


def test_a_lone_server_need_not_be_named(demo, folder):
    asyncio.run(say(folder, ADA, "rate", film="Heat 4"))
    assert "1 rating by 1 member. You are Ada." in demo(folder.database)


def test_a_damaged_file_is_named(demo, backup):
    backup.write_bytes(backup.read_bytes()[:5000])
    assert demo(backup).startswith("old.db cannot be used")
