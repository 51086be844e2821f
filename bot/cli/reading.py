"""Reading a file named on the command line, and the options that settle how."""

import shlex
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from bot.cli.catalog import installed_catalog
from core.domain import limits
from core.domain.errors import Refusal

if TYPE_CHECKING:
    from core.files.contents import Contents, Doubt

Ratings = Annotated[Path, Argument(metavar="FILE", help="A table of ratings, or an export.")]
Scale = Annotated[
    int | None,
    Option(min=1, max=limits.TOP_OF_SCALE, metavar="N", help="What the scores are out of."),
]
Settings = Annotated[
    list[str] | None,
    Option(
        "--set",
        metavar="WHAT=HOW",
        help="Settle or correct how the file is read, as often as needed: rows=members, "
        "column:Max=score, 'tab:To see=watchlist', zeros=blanks, dates=month-first, header=3.",
    ),
]


def read_file(
    path: Path,
    scale: int | None,
    settings: Sequence[str] | None,
    *,
    every_skip: bool = False,
    is_main: bool = True,
) -> "Contents":
    """The contents, or a `Refusal` while anything is in doubt. Remarks go to standard error.

    The settings are meant for the main file: any other may have no use for them.
    """
    from core import files

    data, choices = bytes_of(path), _choices(settings or [])
    scaled = choices | {"scale": str(scale)} if scale else choices
    contents = files.read(data, path.name, scaled)
    if contents.doubts:  # the catalogue is slow to load, and seldom needed
        from core.imports.knowledge import known_to

        contents = files.read(data, path.name, scaled, known_to(installed_catalog()))
    heeded = contents.reading.choices if contents.reading and is_main else choices
    obstacles = list(map(_how_to_settle, contents.doubts))
    obstacles += [f"--set {key} fits nothing in it." for key in choices if key not in heeded]
    if obstacles:
        raise Refusal("\n".join(f"{path.name}: {obstacle}" for obstacle in obstacles))
    remarks = _account_of(contents) if every_skip else _count_of_skips(contents)
    sys.stderr.writelines(f"{path.name}: {remark}\n" for remark in remarks)
    return contents


def bytes_of(path: Path) -> bytes:
    """One byte past the limit is enough for the reader to refuse the file."""
    with path.open("rb") as file:
        return file.read(limits.FILE_BYTES + 1)


def _choices(settings: Sequence[str]) -> dict[str, str]:
    choices = {}
    for setting in settings:
        key, _, value = setting.rpartition("=")
        if not (key and value):
            raise Refusal(f"--set takes WHAT=HOW, such as rows=members, and not “{setting}”.")
        choices[key] = value
    return choices


def _how_to_settle(doubt: "Doubt") -> str:
    def option(key: str, value: str) -> str:
        return f"--scale {value}" if key == "scale" else f"--set {shlex.quote(f'{key}={value}')}"

    ways = (" ".join(option(*each) for each in answer.choices.items()) for answer in doubt.answers)
    return f"{doubt.question}\n  Add " + "\n   or ".join(ways)


def _account_of(contents: "Contents") -> list[str]:
    remarks = [f"{contents.kind}: {len(contents.ratings):,} ratings, out of {contents.scale:g}."]
    if others := len(contents.viewings) - len(contents.ratings):
        remarks.append(f"{others:,} more viewings, earlier or without a score.")
    if contents.watchlist:
        remarks.append(f"{len(contents.watchlist):,} unwatched, for a watchlist.")
    return remarks + [f"Skipped {skip.place}: {skip.reason}." for skip in contents.skipped]


def _count_of_skips(contents: "Contents") -> list[str]:
    reasons = Counter(skip.reason for skip in contents.skipped)
    return [f"Skipped {number:,}: {reason}." for reason, number in reasons.items()]
