"""/leaderboard."""

from collections.abc import Sequence
from typing import Annotated

import numpy as np

from bot.cards.card import AfterPress, Button, Card, Listing, Menu, Rows
from bot.cards.wording import Figures, what_counts
from bot.commands.parts import genre_filter, rated_snapshot, require_catalog
from bot.framework.command import Caller, Option, call, command
from bot.framework.options import Genre
from core.analysis import boards
from core.club import Club
from core.domain.errors import Refusal

_CAUTION = "A few ratings count for less than many."
_FAIR = "Allowing for which films they saw, and how few."
_BOARDS = {
    "best": ("Best films", _CAUTION),
    "worst": ("Worst films", _CAUTION),
    "divisive": ("Most divisive films", "Where scores lie furthest apart."),
    "public": ("Us against the public", "Where we differ most from IMDb, on our scale."),
    "active": ("Most active members", ""),
    "generous": ("Most generous members", _FAIR),
    "harshest": ("Harshest members", _FAIR),
}


@command("leaderboard", "Look around")
async def leaderboard(
    club: Club,
    caller: Caller,
    board: Annotated[
        str, Option("Which board. The best films, if left out", list(_BOARDS))
    ] = "best",
    genre: Genre = None,
) -> Card:
    """The best, worst and most divisive films, and the keenest and harshest members."""
    bits, figures = genre_filter(club, genre), Figures(club.scale)
    snapshot = await rated_snapshot(club)
    ratings, (title, note) = snapshot.ratings("here"), _BOARDS[board]
    if genre:
        ratings = ratings[np.isin(ratings["film"], boards.of_genre(snapshot.facts, bits).index)]
        if not len(ratings):
            raise Refusal(f"The group has rated no {genre} film yet. Try /recommend.")

    sign = -1 if board in ("worst", "harshest") else 1
    remarks: Sequence[str] = ()
    if board in ("best", "worst"):
        table = boards.best(ratings, sign=sign)
    elif board == "divisive":
        table = boards.divisive(ratings)
        ends = table["low"].tolist(), table["high"].tolist()
        remarks = Rows(lambda low, high: f"{figures.given(low)} to {figures.given(high)} · ", *ends)
        note = note if len(table) else "No two members have disagreed about a film yet."
    elif board == "public":
        require_catalog(club, "Comparing with the public")
        table = boards.against_public(ratings, snapshot.facts)
        remarks = Rows(lambda share: f"IMDb {figures.rough(share)} · we ", table["public"].tolist())
        note = note if len(table) else "None of the group's films is in the catalogue."
    elif board == "active":
        table = boards.most_active(ratings)
    elif genre:
        table, note = boards.best(ratings, "member", sign), _CAUTION
    else:
        table = boards.most_active(ratings)
        table["lean"] = (await club.model("here")).lean(table.index.to_numpy())
        table = table.sort_values("lean", ascending=sign < 0, kind="stable")
        remarks = [f"Fair bias {figures.signed(lean)} · " for lean in table["lean"].tolist()]

    named = snapshot.members if title.endswith("members") else snapshot.films

    def row(place: int, id: int, mean: float, number: int, remark: str) -> tuple[str, str]:
        return f"{place}. {named[id]}", remark + figures.average(mean, number)

    columns = (column.tolist() for column in (table.index, table["mean"], table["count"]))
    rows = Rows(row, range(1, len(table) + 1), *columns, remarks or [""] * len(table))
    switches = [
        Button(name, call("leaderboard", board=other, genre=genre), AfterPress.REPLACED)
        for other, (name, _) in _BOARDS.items()
        if other != board and (other != "public" or club.catalog.stamp)
    ]
    return Card(
        f"{title}: {genre}" if genre else title,
        [note, Listing(rows)],
        what_counts(snapshot),
        menus=[Menu("Another board", switches)],
        again=call("leaderboard", board=board, genre=genre),
    )
