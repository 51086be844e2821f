"""Subcommands that need no Discord: the demo, and figures from files."""

import sys
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from bot.cli.catalog import installed_catalog
from core.domain import limits

if TYPE_CHECKING:
    from core.files import Contents

Ratings = Annotated[Path, Argument(metavar="FILE", help="A table of ratings, or an export.")]
Scale = Annotated[
    int | None,
    Option(min=1, max=limits.TOP_OF_SCALE, metavar="N", help="What the scores are out of."),
]
_CELLS_AT_ONCE = 50_000


def demo(
    file: Annotated[Path | None, Argument(metavar="[FILE]", help="Ratings to start with.")] = None,
    name: Annotated[str | None, Option("--as", metavar="NAME", help="Who you are.")] = None,
    scale: Scale = None,
) -> None:
    """Try the bot in this terminal, with no token."""
    import asyncio
    from datetime import UTC, datetime

    from bot.console import demo

    contents = _read(file, scale) if file else demo.horror_club(scale, datetime.now(UTC).date())
    asyncio.run(demo.run(contents, name or (None if file else "Jamie"), installed_catalog()))


def read(file: Ratings, scale: Scale = None) -> None:
    """Print as CSV what would be imported from a file."""
    from core import files

    contents = _read(file, scale, every_skip=True)
    sys.stdout.write(files.listing_csv(contents))


def predict(
    file: Ratings,
    pairs: Annotated[
        Path | None, Option(metavar="FILE", help="Members and titles to predict, in order.")
    ] = None,
    scale: Scale = None,
) -> None:
    """Print as CSV a prediction for every missing rating."""
    import numpy as np

    from core import files
    from core.analysis.model import fit
    from core.imports.standalone import Standalone, missing_pairs

    table = Standalone(_read(file, scale), installed_catalog())
    asked = files.read_pairs(_bytes(pairs), pairs.name) if pairs else []
    chosen = np.array([(table.member(name), table.film(film)) for name, film in asked], np.int64)
    snapshot = table.snapshot()
    model, named = fit(snapshot.ratings("everything"), snapshot.facts), dict(snapshot.films)
    cells = chosen if pairs else missing_pairs(snapshot)
    sys.stdout.write(
        files.csv_text([["member", "title", "year", "baseline", "guess", "low", "high"]])
    )
    for start in range(0, len(cells), _CELLS_AT_ONCE):
        members, films = cells[start : start + _CELLS_AT_ONCE].T
        shares = [
            snapshot.baseline.estimate(members, films),
            *model.predict(members, films, snapshot.facts),
        ]
        rows = zip(
            members.tolist(),
            films.tolist(),
            (np.column_stack(shares) * snapshot.scale).tolist(),
            strict=True,
        )
        sys.stdout.write(
            files.csv_text(
                [
                    snapshot.members[member].name,
                    *named[film][1:3],
                    *(Decimal(f"{x:z.6f}") for x in figures),
                ]
                for member, film, figures in rows
            )
        )


def accuracy(
    file: Ratings,
    test: Annotated[
        Path | None, Option(metavar="FILE", help="Ratings to test on, instead of 30% of FILE.")
    ] = None,
    scale: Scale = None,
) -> None:
    """Print the RMSE of the raw average, the baseline and the best guess."""
    from core.analysis.accuracy import PREDICTORS, improvement, rmse, run_trial, split
    from core.imports.standalone import Standalone

    contents, tested = _read(file, scale), _read(test, scale) if test else None
    if test and tested and tested.scale != contents.scale:
        # They are parts of one table, so a part without high scores is not on a smaller scale.
        common = int(max(contents.scale, tested.scale))
        contents, tested = _read(file, common), _read(test, common)
    table = Standalone(contents, installed_catalog())
    held_out = table.ratings_in(tested) if tested else None
    snapshot = table.snapshot()
    parts = split(snapshot) if held_out is None else (snapshot.ratings("everything"), held_out)
    heads = [
        PREDICTORS["average"],
        PREDICTORS["baseline"],
        "Improvement",
        PREDICTORS["guess"],
        "Improvement",
    ]
    print(f"{'RMSE':6}{'Ratings':>8}" + "".join(f"{head:>13}" for head in heads))
    for name, part in zip(("Train", "Test"), run_trial(*parts, snapshot.facts), strict=True):
        cells = []
        for predictor in PREDICTORS:
            cells.append(f"{rmse(part, predictor) * snapshot.scale:.6f}")
            cells += [f"{improvement(part, predictor):z.2f}%"] * (predictor != "average")
        print(f"{name:6}{len(part):8}" + "".join(f"{cell:>13}" for cell in cells))


def _bytes(path: Path) -> bytes:
    """One byte past the limit is enough for the reader to refuse the file."""
    with path.open("rb") as file:
        return file.read(limits.FILE_BYTES + 1)


def _read(path: Path, scale: int | None, every_skip: bool = False) -> "Contents":
    """Remarks go to standard error."""
    from collections import Counter

    from core import files

    contents = files.read(_bytes(path), path.name, {"scale": str(scale)} if scale else {})
    remarks = [f"{doubt.question} I chose: {doubt.chosen}." for doubt in contents.doubts]
    if every_skip:
        remarks.insert(
            0, f"{contents.kind}: {len(contents.ratings):,} ratings, out of {contents.scale:g}."
        )
        remarks += [f"{len(contents.watchlist):,} unwatched, for a watchlist."] * bool(
            contents.watchlist
        )
        remarks += [f"Skipped {skip.place}: {skip.reason}." for skip in contents.skipped]
    else:
        reasons = Counter(skip.reason for skip in contents.skipped)
        remarks += [f"Skipped {number:,}: {reason}." for reason, number in reasons.items()]
    sys.stderr.writelines(f"{path.name}: {remark}\n" for remark in remarks)
    return contents
