"""The command line, and the console inside `matinee demo`."""

import asyncio
import csv
import io
import re
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

from bot import cli, config
from bot.console.clock import MovableClock
from bot.console.prompt import Suggester
from bot.console.terminal import Console
from bot.framework.command import Caller, call
from bot.framework.dispatch import dispatch
from core.catalog import Catalog
from core.club.club import Clubs
from tests.harness import DATA
from tests.imdb_files import write_imdb_files

HORROR, ELEVEN = DATA / "horror-club.csv", DATA / "eleven-reviewers.csv"
TRAIN, TEST = DATA / "eleven-reviewers-train.csv", DATA / "eleven-reviewers-test.csv"


class Ran(NamedTuple):
    failure: object
    out: str
    err: str

    @property
    def rows(self):
        assert not self.failure
        return list(csv.DictReader(io.StringIO(self.out)))


@pytest.fixture
def matinee(monkeypatch, capsys, tmp_path):
    def run(*arguments, typed=""):
        monkeypatch.setattr(sys, "argv", ["matinee", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        with pytest.raises(SystemExit) as stopped:
            cli.main()
        return Ran(stopped.value.code, *capsys.readouterr())

    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    return run


def baseline_of(ran, member, title):
    return next(r["baseline"] for r in ran.rows if (r["member"], r["title"]) == (member, title))


def test_the_demo_answers_the_three_commands(matinee):
    ran = matinee(
        "demo", typed="/predict 28 Years Later\n/rate Sinners 5\n/predict 28 Years Later\n/biases"
    )
    assert re.findall(r"Baseline ([\d.]+) =", ran.out) == ["4.19", "4.31"]
    assert "Jamie gave it 5/5" in ran.out
    assert Path(re.search("Chart: (.*)", ran.out)[1]).read_bytes().startswith(b"\x89PNG")


def test_the_demos_club_is_the_worked_example(matinee):
    packaged = Path(cli.__file__).parents[1] / "console" / "horror-club.csv"
    assert sorted(matinee("read", packaged).out.split("\n")) == sorted(
        matinee("read", HORROR).out.split("\n")
    )


def test_the_console_takes_options_members_buttons_and_forms(matinee):
    lines = [
        "/predict film:The Conjuring: Last Rites member:Brenda",
        "/as theresa",
        "/predict 28 Years Later",
        "/rate Siners rating:9/10",
        "1",
        "/as Newcomer",
        "1",
        "6",
        "3,5",
        "/admin scale 10",
        "/film Sinners",
        "/dance",
        "99",
    ]
    ran = matinee("demo", typed="\n".join(lines))
    expected = [
        "Brenda has given it 1",
        "You are Theresa.",
        "Baseline 4.00",
        "Theresa gave it 9/10",
        "Newcomer gave it 3.5/5",
        "9.00/10 from 4 ratings",
        "There is no /dance",
        "no choice 99",
    ]
    assert [text for text in expected if text not in ran.out] == []


def test_the_demo_takes_a_file_a_name_and_imports(matinee):
    typed = f"/ratings\n/import '{DATA / 'exports' / 'criticker-made-up.csv'}'\n1\n/ratings"
    ran = matinee("demo", ELEVEN, "--as", "user04", "--scale", 20, typed=typed)
    assert "69 ratings by 11 members. You are User04." in ran.out
    assert re.findall(r"/20 from (\d) ratings", ran.out) == ["4", "6"]


async def test_the_console_completes_commands_films_options_and_members(clubs):
    console = Console(clubs, MovableClock(), io.StringIO())
    console.become("Ada")
    await console.enter("/rate Sinners 5")

    async def completed(line):
        found = Suggester(console).get_completions_async(Document(line), CompleteEvent())
        return [line[: len(line) + c.start_position] + c.text async for c in found]

    assert await completed("/pre") == ["/predict "]
    assert (await completed("/predict sin"))[0] == "/predict Sinners"
    assert "/predict Sinners member:" in await completed("/predict Sinners me")
    assert await completed("/predict Sinners member:a") == ["/predict Sinners member:Ada"]
    assert await completed("/leaderboard wo") == ["/leaderboard board:worst"]


def test_predict_prints_every_missing_cell(matinee):
    ran = matinee("predict", HORROR)
    assert list(ran.rows[0]) == ["member", "title", "year", "baseline", "guess", "low", "high"]
    assert len(ran.rows) == 5 * 6 - 16
    assert baseline_of(ran, "Jamie", "28 Years Later") == "4.187500"
    assert baseline_of(ran, "Liz", "Sinners") == "5.687500"
    assert all(0 <= float(r["low"]) <= float(r["guess"]) <= float(r["high"]) <= 5 for r in ran.rows)
    assert len(matinee("predict", ELEVEN).rows) == 11 * 8 - 69


def test_the_horror_clubs_figures(matinee):
    Path("pairs.csv").write_text(
        "member,title\nNobody,Nothing\nTheresa,28 years later\njamie,Nothing\nJamie,28 Years Later"
    )
    rows = matinee("predict", HORROR, "--pairs", "pairs.csv").rows
    assert [row["baseline"] for row in rows] == ["4.312500", "4.000000", "4.500000", "4.187500"]
    Path("after.csv").write_text(HORROR.read_text().rstrip() + "\nSinners,Jamie,5")
    after = baseline_of(matinee("predict", "after.csv"), "Jamie", "28 Years Later")
    assert round(float(after), 4) == 4.3137


def test_the_eleven_reviewers_baselines_and_biases(matinee):
    with (DATA / "eleven-reviewers-expected.csv").open() as file:
        expected = list(csv.DictReader(file))
    mean = 6.8708333
    pairs = [
        (member, film, figure)
        for row in expected
        for member, film, figure in (
            (row["reviewer"], row["movie"], float(row["baseline"])),
            ("Nobody", row["movie"], mean + float(row["movie_bias"])),
            (row["reviewer"], "Nothing", mean + float(row["reviewer_bias"])),
            ("Nobody", "Nothing", mean),
        )
    ]
    Path("pairs.csv").write_text("\n".join(["member,title", *(f"{m},{f}" for m, f, _ in pairs)]))
    rows = matinee("predict", TRAIN, "--pairs", "pairs.csv").rows
    assert [float(row["baseline"]) for row in rows] == pytest.approx(
        [p[2] for p in pairs], abs=1.1e-6
    )


def test_the_eleven_reviewers_rmse(matinee):
    _, train, test = (
        line.split() for line in matinee("accuracy", TRAIN, "--test", TEST).out.splitlines()
    )
    assert train[:5] == ["Train", "48", "2.045519", "1.047019", "48.81%"]
    assert test[:5] == ["Test", "21", "1.779239", "1.757275", "1.23%"]


def test_the_order_of_rows_changes_nothing(matinee):
    header, *rows = TRAIN.read_text().splitlines()
    Path("reversed.csv").write_text("\n".join([header, *reversed(rows)]))
    assert matinee("accuracy", "reversed.csv").out == matinee("accuracy", TRAIN).out
    one, other = (
        sorted(matinee("predict", file).out.splitlines()) for file in (TRAIN, "reversed.csv")
    )
    assert one == other


def test_letter_case_does_not_change_how_ratings_are_dealt(matinee):
    Path("lower.csv").write_text(HORROR.read_text().replace("Nos", "nos"))
    assert matinee("accuracy", "lower.csv").out == matinee("accuracy", HORROR).out


def test_the_catalogue_is_the_operators_choice_and_is_then_used(matinee, folder):
    write_imdb_files(Path("imdb"))
    without = matinee("predict", HORROR).rows
    declined = matinee("catalog", "update", "--from", "imdb", typed="n\n")
    assert "non-commercial" in declined.out
    assert declined.failure
    assert not folder.catalog.exists()
    assert "catalog update" in matinee("catalog", "find", "dune").failure
    assert "courtesy of IMDb" in matinee("catalog", "update", "--from", "imdb", "--yes").out
    assert re.match(r"tt\d{7}  Dune \(1984\)\n", matinee("catalog", "find", "dune 1984").out)
    with_catalog = matinee("predict", HORROR).rows
    assert [row["baseline"] for row in with_catalog] == [row["baseline"] for row in without]
    assert [row["guess"] for row in with_catalog] != [row["guess"] for row in without]
    assert "28 Years Later (2025)" in matinee("demo", typed="/predict 28 years later").out


def test_read_prints_ratings_and_keeps_remarks_apart(matinee):
    ran = matinee("read", DATA / "sheets" / "suffix-columns.csv")
    assert ran.out.startswith("member,title,year,rating")
    assert len(ran.rows) == 11
    assert "Skipped" in ran.err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["predict", "missing.csv"], "missing.csv: No such file"),
        (["accuracy", DATA / "sheets" / "letter-grades.csv"], "letter grades"),
        (["demo", "."], "directory"),
        (["run"], "no Discord token"),
        (["backup"], "no database"),
        (["restore", "nothing.db"], "no backup nothing.db"),
    ],
)
def test_a_failure_is_one_sentence(matinee, arguments, cause):
    failure = matinee(*arguments).failure
    assert cause in failure
    assert "\n" not in failure


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ('tokn = "s3cret"', "unknown setting, tokn"),
        ("token = s3cret", "not valid TOML"),
        ('token = ["s3cret"]', "setting token is wrong"),
        ('log_level = "s3cret"', "setting log_level is wrong"),
    ],
)
def test_a_mistyped_setting_is_named_and_its_value_is_not(matinee, setting, cause):
    Path("config.toml").write_text(setting)
    failure = matinee("run").failure
    assert cause in failure
    assert "s3cret" not in failure


def test_the_environment_overrides_the_file(matinee, monkeypatch, folder):
    example = (Path(__file__).parents[3] / "config.example.toml").read_text()
    Path("config.toml").write_text(re.sub(r"(?m)^# (\w+ = )", r"\1", example), "utf-8-sig")
    assert config.load().token.get_secret_value() == "..."
    assert config.load().data_dir == folder.root
    monkeypatch.setenv("MATINEE_DATADIR", "x")
    assert "MATINEE_DATADIR is not a setting" in matinee("run").failure


def test_backup_and_restore(matinee, folder, ratings):
    async def rate(text):
        async with Clubs(folder, Catalog(None)) as clubs:
            await dispatch(clubs, 1, Caller(1, "Ada"), call("rate", film=text))

    asyncio.run(rate("Heat 4"))
    backup = Path(matinee("backup").out.strip())
    asyncio.run(rate("Heat 1"))
    assert backup.name in matinee("restore").failure
    with folder.locked():
        assert "already running" in matinee("restore", backup.name).failure
    assert "What it replaced is in" in matinee("restore", backup.name).out
    assert ratings() == {("Ada", "Heat"): 4}
