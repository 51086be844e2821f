"""/leaderboard."""

from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

import pandas as pd

from bot import charts
from bot.cards.card import AfterPress, Block, Button, Card, Entries, Entry, Listing, Menu, Picture
from bot.cards.wording import Figures, count, dotted, what_counts
from bot.commands.parts import face_of, genre_filter, poster_of, rated_snapshot, require_catalog
from bot.commands.scopes import scope_buttons
from bot.framework.command import Caller, Option, call, command
from bot.framework.options import Genre
from core.analysis.snapshot import Snapshot
from core.club import Club, rankings
from core.domain.records import Scope

Row = dict[Any, Any]  # of a board's table: `mean`, `count` and whatever it adds

_FILMS_A_PAGE, _MEMBERS_A_PAGE = 8, 6
_CAUTION = "A few ratings count for less than many."
_FAIR = "Allowing for which films they saw, and how few."
_FEW_RATINGS = "Nobody has two such ratings yet."


def _average(figures: Figures, row: Row) -> str:
    return figures.average(row["mean"], row["count"])


def _span(figures: Figures, row: Row) -> str:
    return f"{figures.given(row['low'])} to {figures.given(row['high'])}"


def _against_public(figures: Figures, row: Row) -> str:
    return f"IMDb {figures.rough(row['public'])} · we {_average(figures, row)}"


def _fair_bias(figures: Figures, row: Row) -> str:
    lean = f"Fair bias {figures.signed(row['lean'])}" if "lean" in row else ""
    return dotted(lean, _average(figures, row))


def _picks(figures: Figures, row: Row) -> str:
    return f"{figures.fine(row['mean'])}/{figures.scale:g} over {count(row['count'], 'pick')}"


class Board(NamedTuple):
    title: str
    note: str
    if_empty: str
    line: Callable[[Figures, Row], str] = _average
    of_members: bool = False
    on_poster: Callable[[Figures, Row], str] | None = None  # the starred average, if None
    scope: Scope = "here"


_BOARDS = {
    "best": Board("Best films", _CAUTION, "No such film has been rated yet."),
    "worst": Board("Worst films", _CAUTION, "No such film has been rated yet."),
    "divisive": Board(
        "Most divisive films",
        "Where scores lie furthest apart.",
        "No two members have disagreed about a film yet.",
        lambda figures, row: dotted(_span(figures, row), _average(figures, row)),
        on_poster=_span,
    ),
    "public": Board(
        "Us against the public",
        "Where we differ most from IMDb, on our scale.",
        "None of the group's films is in the catalogue.",
        _against_public,
        on_poster=lambda figures, row: figures.signed(row["mean"] - row["public"]),
    ),
    "active": Board("Most active members", "", _FEW_RATINGS, of_members=True),
    "generous": Board("Most generous members", _FAIR, _FEW_RATINGS, _fair_bias, of_members=True),
    "harshest": Board("Harshest members", _FAIR, _FEW_RATINGS, _fair_bias, of_members=True),
    "pickers": Board(
        "Best pickers",
        "By what the others gave their picks. One lucky pick does not win.",
        "No night has both a picker and someone else's score yet.",
        _picks,
        of_members=True,
        scope="nights",
    ),
}


@command("leaderboard", "Look around")
async def leaderboard(
    club: Club,
    caller: Caller,
    board: Annotated[
        str, Option("Which board. The best films, if left out", list(_BOARDS))
    ] = "best",
    genre: Genre = None,
    counting: Annotated[
        Scope | None, Option("Which scores count: those of nights, all given here, or imports too")
    ] = None,
) -> Card:
    """The best, worst and most divisive films, the keenest members and the best pickers."""
    if board == "public":
        require_catalog(club, "Comparing with the public")
    bits, snapshot, chosen = genre_filter(club, genre), await rated_snapshot(club), _BOARDS[board]
    scope = counting or chosen.scope
    table = await rankings.board(club, board, scope, bits)
    title = f"{chosen.title}: {genre}" if genre else chosen.title
    if table.empty:
        blocks: list[Block] = [chosen.if_empty]
    elif chosen.of_members:
        blocks = [_members(club, caller, snapshot, chosen, table)]
    else:
        blocks = _films(club, caller, snapshot, chosen._replace(title=title), table)
    switches = [
        Button(
            other.title,
            call("leaderboard", board=name, genre=genre, counting=counting),
            AfterPress.REPLACED,
        )
        for name, other in _BOARDS.items()
        if name != board and (name != "public" or club.catalog.stamp)
    ]
    again = call("leaderboard", board=board, genre=genre, counting=counting)
    return Card(
        title,
        blocks,
        what_counts(snapshot, scope),
        subtitle=_CAUTION if genre and chosen.note == _FAIR else chosen.note,
        buttons=[scope_buttons(snapshot, scope, again)],
        menus=[Menu("Another board", switches)],
        again=again,
    )


def _members(
    club: Club, caller: Caller, snapshot: Snapshot, board: Board, table: pd.DataFrame
) -> Entries:
    figures, page = Figures(club.scale), caller.page(len(table), _MEMBERS_A_PAGE)
    entries = []
    for place, (id, row) in enumerate(_rows(table[page.rows]), page.start + 1):
        member = snapshot.members[id]
        entries.append(
            Entry(f"{place}. {member}", [board.line(figures, row)], face_of(club, member))
        )
    return Entries(entries, page=page)


def _films(
    club: Club, caller: Caller, snapshot: Snapshot, board: Board, table: pd.DataFrame
) -> list[Block]:
    figures, page = Figures(club.scale), caller.page(len(table), _FILMS_A_PAGE)
    rows, hung = [], []
    for place, (id, row) in enumerate(_rows(table[page.rows]), page.start + 1):
        film = snapshot.films[id]
        figure = board.on_poster(figures, row) if board.on_poster else figures.fine(row["mean"])
        rows.append((f"{place}. {film}", board.line(figures, row)))
        hung.append(charts.Hung(poster_of(club, film), figure, place))
    wall = Picture(charts.Wall(board.title, hung, starred=board.on_poster is None))
    return [Listing(rows, page=page)] if page.number else [wall, Listing(rows, page=page)]


def _rows(table: pd.DataFrame) -> list[tuple[int, Row]]:
    return list(zip(table.index.tolist(), table.to_dict("records"), strict=True))
