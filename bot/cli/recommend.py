"""`matinee recommend`: the lists of /recommend, from a file alone."""

import sys
from decimal import Decimal
from typing import Annotated

from typer import Option

from bot.cli.catalog import installed_catalog
from bot.cli.reading import Ratings, Scale, Settings, read_file
from core.domain.errors import Refusal

_LONGEST = 1000
_HEADER = ["member", "title", "year", "imdb_id", "guess", "reason"]


def recommend(
    file: Ratings,
    member: Annotated[str | None, Option(metavar="NAME", help="Only this member's list.")] = None,
    top: Annotated[int, Option(min=1, max=_LONGEST, metavar="N", help="Films in a list.")] = 10,
    scale: Scale = None,
    settings: Settings = None,
) -> None:
    """Print as CSV the best films that each member has not seen."""
    from datetime import UTC, datetime

    from bot.cards.reasons import Reasons
    from core import files
    from core.analysis.model import fit
    from core.analysis.recommending import Wanted, for_member
    from core.club.recommending import named, pool_of
    from core.domain.titles import imdb_tag, name_key
    from core.imports.standalone import Standalone

    contents, catalog = read_file(file, scale, settings), installed_catalog()
    snapshot = Standalone(contents, catalog).snapshot()
    members = list(snapshot.members.values())
    chosen = [each for each in members if member is None or name_key(each.name) == name_key(member)]
    if not chosen:
        names = ", ".join(each.name for each in members)
        raise Refusal(f"{file.name} has no member called “{member}”. It has: {names}.")
    if catalog.stamp is None:
        print(
            "With no catalogue, only the file's own films can be recommended."
            " `matinee catalog update` adds one.",
            file=sys.stderr,
        )

    model = fit(snapshot.ratings("everything"), snapshot.facts)
    pool = pool_of(snapshot, catalog, datetime.now(UTC).year)
    sys.stdout.write(files.csv_text([_HEADER]))
    for each in chosen:
        listed = [row.film for row in contents.watchlist if row.shared or row.member == each.id]
        choices = for_member(model, pool, each.id, Wanted(listed=listed), top)
        reasons = Reasons(snapshot, each, as_you=True)
        rows = (
            [
                each.name,
                suggestion.film.title,
                suggestion.film.year,
                imdb_tag(suggestion.film.imdb_id) if suggestion.film.imdb_id else None,
                Decimal(f"{suggestion.expected * snapshot.scale:.6f}"),
                reasons.word(suggestion.reason),
            ]
            for suggestion in named(snapshot, catalog, choices)
        )
        sys.stdout.write(files.csv_text(rows))
