"""The manual says what the product does."""

import re
from pathlib import Path

import typer.main

from bot import cli, commands
from core.domain import limits

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("benchmarks/*.md")]


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def test_the_reference_has_every_command_as_it_is_and_no_other():
    listed = re.findall(r"^\| `(/[^`]+)` \| (.*?) \|$", page("commands.md"), re.MULTILINE)
    assert dict(listed) == {command.usage: command.summary for command in commands.typed()}


def test_the_reference_has_every_fixed_choice_and_subcommand():
    choices = {
        c
        for command in commands.typed()
        for p in command.typed
        for c in p.option.choices
        if p.name != "genre"
    }
    assert [choice for choice in choices if f"`{choice}`" not in page("commands.md")] == []
    for name, command in typer.main.get_command(cli.app).commands.items():
        [usage] = re.findall(rf"^\| `matinee {name}\b.*", page("commands.md"), re.MULTILINE)[:1]
        assert all(
            flag in usage for p in command.params for flag in p.opts if flag.startswith("--")
        )


def test_the_limits_are_stated():
    stated = page("running.md").partition("## Limits")[2]
    for limit in (
        limits.TITLE_LENGTH,
        limits.NAME_LENGTH,
        limits.RATINGS_A_SERVER,
        limits.COMMANDS_A_MINUTE,
        limits.COMMANDS_UNDER_WAY,
    ):
        assert f"| {limit:,}" in stated


def test_every_link_between_pages_leads_somewhere():
    links = [
        (path, link)
        for path in PAGES
        for link in re.findall(r'\]\((?!http|")([^)#]+)', path.read_text("utf-8"))
    ]
    assert links
    assert [link for path, link in links if not (path.parent / link).exists()] == []
