"""The `matinee` command. Each subcommand imports what it needs, so that --help is instant."""

import io
import os
import sys

import typer

from bot.cli import catalog, figures, operate, recommend
from core.domain.errors import MatineeError

app = typer.Typer(
    help="A Discord bot that remembers a film club's nights, runs its week and predicts its taste.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,  # they can print local variables, and so the token
)
for _command in (
    figures.demo,
    operate.run,
    figures.predict,
    recommend.recommend,
    figures.accuracy,
    figures.read,
    operate.backup,
    operate.restore,
    operate.doctor,
):
    app.command()(_command)
app.add_typer(catalog.app, name="catalog")


def main() -> None:
    # Our matrices are small, so more threads only get in each other's way.
    for library in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ[library] = "1"
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        app(prog_name="matinee")
    except MatineeError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"{error.filename or 'Matinee'}: {error.strerror or error}.")
