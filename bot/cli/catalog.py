"""`matinee catalog`."""

import sys
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from core.domain.errors import Refusal

if TYPE_CHECKING:
    from core.catalog import Catalog
    from core.store.folder import DataFolder

app = typer.Typer(help="Build or search the optional film catalogue.", no_args_is_help=True)

TERMS = """\
The film catalogue lets Matinee complete titles, tell remakes apart and weigh the public's opinion.
It is built from IMDb's non-commercial files, about 600 MB, and kept fresh while the bot runs.
They are for personal, non-commercial use only, and may not be republished, resold or altered to
make another database for others. The full terms: https://developer.imdb.com/non-commercial-datasets/"""


def installed_catalog() -> "Catalog":
    from bot import config
    from core.catalog import Catalog

    return Catalog(config.load().folder.catalog)


def accepts_terms() -> bool:
    print(TERMS)
    return typer.confirm("Do you accept those terms, and want the catalogue?")


def build_catalog(folder: "DataFolder", source: str | None) -> None:
    from rich.console import Console
    from rich.progress import DownloadColumn, Progress

    from core.catalog import Catalog, imdb
    from core.catalog.build import DEFAULT_SOURCE, build
    from core.domain.facts import CREDIT
    from core.services.downloads import downloaded

    folder.create()
    columns = *Progress.get_default_columns(), DownloadColumn()
    with Progress(*columns, console=Console(stderr=True), disable=not sys.stderr.isatty()) as bars:
        bars.add_task("Building", total=None)  # keeps moving while the index is made
        bar = bars.add_task("", total=None)

        def show(verb: str, name: str, done: int, total: int | None) -> None:
            bars.update(bar, description=f"{verb} {name}", completed=done, total=total)

        fetch = partial(downloaded, folder=folder.root, progress=partial(show, "Fetching"))
        films = build(source or DEFAULT_SOURCE, folder.catalog, partial(show, "Reading"), fetch)
    print(f"The catalogue has {films:,} films. {CREDIT}")
    if not Catalog(folder.catalog).complete_director("", limit=1):
        print(f"It has no directors, which come from {imdb.CREW.name} and {imdb.NAMES.name}.")


@app.command()
def update(
    source: Annotated[
        str | None,
        typer.Option("--from", metavar="FOLDER_OR_URL", help="Where IMDb's files are."),
    ] = None,
    yes: Annotated[
        bool, typer.Option("--yes", help="Accept IMDb's terms without being asked.")
    ] = False,
) -> None:
    """Build the catalogue from IMDb's non-commercial files."""
    from bot import config

    folder = config.load().folder
    if yes:
        print(TERMS)
    elif not accepts_terms():
        raise Refusal("Nothing was downloaded. Matinee works without the catalogue.")
    build_catalog(folder, source)


@app.command()
def find(
    text: Annotated[list[str], typer.Argument(metavar="TEXT", help="A title or a link.")],
) -> None:
    """Print the films that a title could mean, best first."""
    from core.domain.titles import imdb_tag

    catalog, typed = installed_catalog(), " ".join(text)
    if catalog.stamp is None:
        raise Refusal("There is no catalogue to search: `matinee catalog update` builds one.")
    if not (candidates := catalog.match(typed).candidates):
        raise Refusal(f"The catalogue has nothing like “{typed}”.")
    for entry in candidates:
        print(f"{imdb_tag(entry.imdb_id)}  {entry}")
