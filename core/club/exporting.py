"""A server's ratings, laid out for the files that `/export` gives."""

from collections.abc import Collection, Iterable, Sequence
from datetime import date
from functools import cache

import numpy as np
import pandas as pd

from core.analysis.model import Model
from core.analysis.model.arrays import Records
from core.analysis.recommending import filled_in
from core.analysis.snapshot import Snapshot
from core.domain.records import Member, WatchlistEntry
from core.files.contents import SERVER_EXPORT, Contents, FilmRow, MemberRow, RatingRow, WatchlistRow
from core.store.ratings import SOURCES

Tab = list[list[str | float | None]]

GRID_CELLS = 30_000  # beyond this the workbook has the most active members and most rated films
_GRID_MEMBERS = 60


def contents_of(
    snapshot: Snapshot,
    ratings: Records,
    members: Iterable[Member],
    wishes: Sequence[WatchlistEntry] = (),
) -> Contents:
    members = list(members)
    member_at = {member.id: place for place, member in enumerate(members)}
    used = {*ratings["film"].tolist(), *(wish.film for wish in wishes)}
    films = [film for id, film in sorted(snapshot.films.items()) if id in used]
    film_at = {film.id: place for place, film in enumerate(films)}
    columns = (
        ratings[name].tolist() for name in ("member", "film", "score", "scale", "day", "source")
    )
    day_of = cache(lambda day: date.fromisoformat(f"{day:08}") if day else None)
    return Contents(
        kind=SERVER_EXPORT,
        personal=False,
        scale=snapshot.scale,
        members=[MemberRow(member.name, member.account, member.retired) for member in members],
        films=[
            FilmRow(
                film.title,
                film.year,
                film.imdb_id,
                film.twin,
                date.fromisoformat(film.watched_on) if film.watched_on else None,
                member_at.get(film.picker or 0),
            )
            for film in films
        ],
        ratings=[
            RatingRow(member_at[member], film_at[film], score, scale, day_of(day), SOURCES[source])
            for member, film, score, scale, day, source in zip(*columns, strict=True)
        ],
        wishes=[
            WatchlistRow(film_at[wish.film], member_at.get(wish.member or 0), wish.shared)
            for wish in wishes
            if wish.film in film_at
        ],
    )


def workbook_tabs(model: Model, snapshot: Snapshot, withheld: Collection[int]) -> dict[str, Tab]:
    """The grid, the guesses for its gaps and the biases, on the server's scale."""
    scale, baseline = snapshot.scale, snapshot.baseline
    members = baseline.members.table().nlargest(_GRID_MEMBERS, "count").index.tolist()
    most_rated = pd.Series(snapshot.counted["film"]).value_counts().index
    films = most_rated[: GRID_CELLS // max(1, len(members))]
    scores, seen = filled_in(model, snapshot, members, films, snapshot.facts)
    names: Tab = [[snapshot.films[id].title, snapshot.films[id].year] for id in films]

    def grid(shown: np.ndarray, digits: int) -> Tab:
        cells = np.where(shown, (scores * scale).round(digits), None).T.tolist()  # type: ignore[call-overload]
        header: Tab = [["Film", "Year", *(snapshot.members[id].name for id in members)]]
        return header + [[*name, *row] for name, row in zip(names, cells, strict=True)]

    def figures(summary: pd.DataFrame) -> list[list[float]]:
        means = summary["mean"].to_numpy()
        table = np.column_stack([summary["count"], means * scale, (means - baseline.mean) * scale])
        return list(table.round(4).tolist())

    everyone = baseline.members.ids.tolist()
    leans = (model.lean(everyone) * scale).round(4).tolist()
    member_biases: Tab = [["Member", "Ratings", "Average", "Bias", "Fair bias"]]
    for id, row, lean in zip(everyone, figures(baseline.members.table()), leans, strict=True):
        member_biases.append([snapshot.members[id].name, *row, lean])
    film_biases: Tab = [["Film", "Year", "Ratings", "Average", "Bias"]]
    for name, row in zip(names, figures(baseline.films.table().loc[films]), strict=True):
        film_biases.append([*name, *row])
    return {
        "Ratings": grid(seen, 4),
        "Predictions": grid(~seen & ~films.isin(withheld), 2),
        "Member biases": member_biases,
        "Film biases": film_biases,
    }
