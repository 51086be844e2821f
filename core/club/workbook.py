"""The tabs of the workbook that `/export` gives."""

import numpy as np
import pandas as pd

from core.analysis.snapshot import Snapshot
from core.club.guessing import Guesser
from core.files.writer.spreadsheets import Cell

Tab = list[list[Cell]]

GRID_CELLS = 30_000  # beyond this the workbook has the most active members and most rated films
_GRID_MEMBERS = 60


def workbook_tabs(guesser: Guesser) -> dict[str, Tab]:
    """The grid, the guesses for its gaps, the biases and the nights, on the server's scale."""
    snapshot, model = guesser.snapshot, guesser.model
    scale, baseline = snapshot.scale, snapshot.baseline
    members = baseline.members.table().nlargest(_GRID_MEMBERS, "count").index.tolist()
    most_rated = snapshot.ratings("here")["film"].value_counts().index
    films = most_rated[: GRID_CELLS // max(1, len(members))].tolist()
    rated = guesser.rated(members, films)
    names: Tab = [[snapshot.films[id].title, snapshot.films[id].year] for id in films]

    def grid(shares: pd.DataFrame, digits: int) -> Tab:
        cells = (shares * scale).round(digits).to_numpy().tolist()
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
        "Ratings": grid(rated, 4),
        "Predictions": grid(guesser.table(members, films).where(rated.isna()), 2),
        "Member biases": member_biases,
        "Film biases": film_biases,
        "Nights": _nights(snapshot, members),
    }


def _nights(snapshot: Snapshot, members: list[int]) -> Tab:
    """A night a row, with its verdict and then each member's score for it."""
    scores = snapshot.scores("nights")
    scores = scores.assign(points=(scores["share"] * snapshot.scale).round(4))
    verdicts = scores.groupby("night")["points"].mean().round(4).to_dict()
    given = scores.set_index(["night", "member"])["points"].to_dict()
    names = [snapshot.members[id].name for id in members]
    tab: Tab = [["Date", "Film", "Year", "Picker", "Verdict", *names]]
    for night in list(snapshot.nights.values())[-(GRID_CELLS // max(1, len(members))) :]:
        assert night.film
        film = snapshot.films[night.film]
        picker = snapshot.members[night.picker].name if night.picker else None
        row: list[Cell] = [night.watched_on, film.title, film.year, picker, verdicts.get(night.id)]
        tab.append(row + [given.get((night.id, member)) for member in members])
    return tab
