"""Subcommands that need no Discord: the demo, and figures from files."""

import sys
from decimal import Decimal
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from bot.cli.catalog import installed_catalog
from bot.cli.reading import Ratings, Scale, Settings, bytes_of, read_file
from core.domain.errors import Refusal

_CELLS_AT_ONCE = 50_000


def demo(
    file: Annotated[
        Path | None,
        Argument(metavar="[FILE]", help="Ratings to start with, or a matinee.db or a backup."),
    ] = None,
    name: Annotated[str | None, Option("--as", metavar="NAME", help="Who you are.")] = None,
    server: Annotated[
        int | None, Option(metavar="ID", help="Which server, of a database that has several.")
    ] = None,
    scale: Scale = None,
    settings: Settings = None,
) -> None:
    """Try the bot in this terminal, with no token."""
    import asyncio
    from datetime import UTC, datetime

    from bot import config
    from bot.console import demo
    from core.store import backups

    if file and backups.is_database(file):
        asyncio.run(demo.run_on_copy(file, server, name, installed_catalog(), config.load().folder))
        return
    contents = (
        read_file(file, scale, settings)
        if file
        else demo.horror_club(scale, datetime.now(UTC).date())
    )
    asyncio.run(demo.run(contents, name or (None if file else "Jamie"), installed_catalog()))


def read(file: Ratings, scale: Scale = None, settings: Settings = None) -> None:
    """Print as CSV what would be imported from a file."""
    from core import files

    contents = read_file(file, scale, settings, every_skip=True)
    sys.stdout.write(files.listing_csv(contents))


def predict(
    file: Ratings,
    pairs: Annotated[
        Path | None, Option(metavar="FILE", help="Members and titles to predict, in order.")
    ] = None,
    scale: Scale = None,
    settings: Settings = None,
) -> None:
    """Print as CSV a prediction for every missing rating."""
    import numpy as np

    from core import files
    from core.analysis.model import fit
    from core.domain.titles import name_key
    from core.imports.standalone import Standalone, missing_pairs

    table = Standalone(read_file(file, scale, settings), installed_catalog())
    asked = files.read_pairs(bytes_of(pairs), pairs.name) if pairs else []
    if pairs and not asked:
        raise Refusal(f"{pairs.name} is empty. It needs the columns member and title.")
    chosen = np.array(
        [(table.member(pair.member), table.film(pair.film)) for pair in asked], np.int64
    )
    snapshot = table.snapshot()
    model, named = fit(snapshot.ratings("everything"), snapshot.facts), dict(snapshot.films)
    cells = chosen if pairs else missing_pairs(snapshot)
    picked = np.array([(member, film) in snapshot.picks for member, film in cells.tolist()], bool)
    for row, pair in enumerate(asked):
        if pair.picker:
            picked[row] = name_key(pair.picker) == name_key(pair.member)
    sys.stdout.write(
        files.csv_text([["member", "title", "year", "baseline", "guess", "low", "high"]])
    )
    for start in range(0, len(cells), _CELLS_AT_ONCE):
        batch = slice(start, start + _CELLS_AT_ONCE)
        members, films = cells[batch].T
        shares = [
            snapshot.baseline.estimate(members, films),
            *model.predict(members, films, snapshot.facts, picked[batch]),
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
                    named[film].title,
                    named[film].year,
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
    settings: Settings = None,
) -> None:
    """Print the RMSE of the raw average, the baseline and the best guess."""
    from core.analysis.accuracy import PREDICTORS, improvement, rmse, run_trial, split
    from core.imports.standalone import Standalone

    contents, tested = (
        read_file(file, scale, settings),
        read_file(test, scale, settings, is_main=False) if test else None,
    )
    if test and tested and tested.scale != contents.scale:
        # They are parts of one table, so a part without high scores is not on a smaller scale.
        common = int(max(contents.scale, tested.scale))
        contents, tested = (
            read_file(file, common, settings),
            read_file(test, common, settings, is_main=False),
        )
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
            if predictor != "average":
                cells.append(f"{improvement(part, predictor):z.2f}%")
        print(f"{name:6}{len(part):8}" + "".join(f"{cell:>13}" for cell in cells))
