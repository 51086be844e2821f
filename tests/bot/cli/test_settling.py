"""Doubts on the command line, and the options that settle them."""

import re
import shlex

import pytest

from tests.bot.cli.test_cli import matinee  # noqa: F401
from tests.harness import DATA

CHECKLIST = DATA / "misread" / "seen-checklist-tab.xlsx"


@pytest.fixture
def run(request):
    return request.getfixturevalue("matinee")


@pytest.fixture
def unclear(tmp_path):
    path = tmp_path / "club.csv"
    path.write_text(",Alien,Heat,Jaws\nKit,4,3,\nZed,2,5,4\nPip,1,,3\n")
    return path


@pytest.mark.parametrize("command", ["read", "predict", "accuracy", "demo", "recommend"])
def test_a_doubt_stops_every_command_until_it_is_settled(run, unclear, command):
    stopped = run(command, unclear)
    assert (stopped.out, "--set rows=members" in stopped.failure) == ("", True)
    assert "--set" not in str(run(command, unclear, "--set", "rows=members").failure)


def test_the_option_that_is_named_gives_the_right_ratings(run):
    offered = re.search("Add (.*)", run("read", CHECKLIST).failure)[1]
    rows = run("read", CHECKLIST, *shlex.split(offered)).rows
    assert (len(rows), min(float(row["rating"]) for row in rows)) == (32, 5)


@pytest.mark.parametrize(
    ("setting", "cause"),
    [("rows", "WHAT=HOW"), ("rows=up", "films, members"), ("column:Cats=ignore", "fits nothing")],
)
def test_a_faulty_setting_is_named(run, unclear, setting, cause):
    assert cause in run("read", unclear, "--set", "rows=members", "--set", setting).failure
