"""What is asked of an import: a file's contents, its films identified, and the person's choices."""

from collections.abc import Sequence
from typing import NamedTuple

from core.catalog import Catalog
from core.club.matching import Identity, identify
from core.domain import limits
from core.domain.errors import Refusal
from core.domain.records import Member
from core.files.contents import Contents


class Options(NamedTuple):
    replace: bool = False  # scores that differ from those here
    known_only: bool = False  # leave out films that the server does not have
    keep_apart: bool = False  # "Dune (2021)" is not the server's "Dune"
    take_scale: bool = False
    take_unwatched: bool = False  # put a sheet's unwatched films on the server's list
    take_unrated: bool = False  # bring back what has been removed with /unrate since


class Request(NamedTuple):
    contents: Contents
    identified: Sequence[Identity]  # the file's films, from `identify_films`
    importer: Member
    options: Options


def identify_films(contents: Contents, catalog: Catalog) -> list[Identity]:
    """This takes seconds for a large file, so one that is too large is refused first."""
    if contents.personal:
        check_share(len(contents.viewings), len(contents.watchlist))
    if len(contents.films) > limits.FILMS_A_FILE:
        raise Refusal(f"A file can name {limits.FILMS_A_FILE:,} films, and no more.")
    return identify(contents.films, catalog, personal=contents.personal)


def check_share(viewings: int, listed: int) -> None:
    """What one member may come to have by importing. It leaves them room to /rate and to list."""
    for number, most, what in (
        (viewings, limits.IMPORTED_VIEWINGS, "ratings and diary entries"),
        (listed, limits.IMPORTED_WATCHLIST, "films on your watchlist"),
    ):
        if number > most:
            raise Refusal(
                f"That would give you {number:,} {what}. Imports can take you to {most:,},"
                " and no further."
            )
