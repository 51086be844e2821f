"""/leaderboard."""

from collections.abc import Callable, Mapping
from operator import itemgetter
from typing import Annotated, Any, NamedTuple

from bot import charts
from bot.cards.card import (
    AfterPress,
    Block,
    Button,
    Card,
    Listing,
    Menu,
    Page,
    Picture,
)
from bot.cards.wording import Figures, count, dotted, what_counts
from bot.commands.parts import face_of, genre_filter, poster_of, rated_snapshot, require_catalog
from bot.commands.scopes import COUNTING, scope_buttons
from bot.framework.command import Caller, Option, call, command
from bot.framework.options import Genre
from core.club import Club, rankings
from core.domain.records import Film, Member, Scope

Row = dict[Any, Any]  # of a board's table: `mean`, `count` and whatever it adds

_A_PAGE = 8
_CAUTION = "A few ratings count for less than many."
_FAIR = "Allowing for which films they saw, and how few."
_FEW_RATINGS = "Nobody has two such ratings yet."


def _mean(figures: Figures, row: Row) -> str:
    return figures.fine(row["mean"])


def _lean(figures: Figures, row: Row) -> str:
    """Within one genre there is no fair bias, and the average stands in."""
    return figures.signed(row["lean"]) if "lean" in row else _mean(figures, row)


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
    figure: Callable[[Figures, Row], str] = _mean  # in the picture
    bar: Callable[[Row], float] = itemgetter("mean")
    scope: Scope = "here"


class _Place(NamedTuple):
    number: int
    who: Film | Member
    row: Row


_GENEROUS = Board(
    "Most generous members",
    _FAIR,
    _FEW_RATINGS,
    _fair_bias,
    of_members=True,
    figure=_lean,
    bar=lambda row: row["lean" if "lean" in row else "mean"],
)
_BOARDS = {
    "best": Board("Best films", _CAUTION, "No such film has been rated yet."),
    "worst": Board("Worst films", _CAUTION, "No such film has been rated yet."),
    "divisive": Board(
        "Most divisive films",
        "Where scores lie furthest apart.",
        "No two members have disagreed about a film yet.",
        lambda figures, row: dotted(_span(figures, row), _average(figures, row)),
        figure=_span,
    ),
    "public": Board(
        "Us against the public",
        "Where we differ most from IMDb, on our scale.",
        "None of the group's films is in the catalogue.",
        _against_public,
        figure=lambda figures, row: figures.signed(row["mean"] - row["public"]),
    ),
    "active": Board(
        "Most active members",
        "",
        _FEW_RATINGS,
        of_members=True,
        figure=lambda figures, row: f"{row['count']:,}",
        bar=itemgetter("count"),
    ),
    "generous": _GENEROUS,
    "harshest": _GENEROUS._replace(title="Harshest members"),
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
    counting: Annotated[Scope | None, COUNTING] = None,
) -> Card:
    """The best, worst and most divisive films, the keenest members and the best pickers."""
    if board == "public":
        require_catalog(club, "Comparing with the public")
    bits, snapshot, chosen = genre_filter(club, genre), await rated_snapshot(club), _BOARDS[board]
    scope = counting or chosen.scope
    table = await rankings.board(club, board, scope, bits)
    title = f"{chosen.title}: {genre}" if genre else chosen.title
    named: Mapping[int, Film | Member] = snapshot.members if chosen.of_members else snapshot.films
    page = caller.page(len(table), _A_PAGE)
    rows = table[page.rows].to_dict("index")
    places = [
        _Place(place, named[id], rows[id])
        for place, id in enumerate(table.index[page.rows].tolist(), page.start + 1)
    ]
    blocks: list[Block] = [_listing(club, chosen, places, page) if places else chosen.if_empty]
    if places and not page.number:
        blocks.insert(0, Picture(_picture(club, chosen, title, places)))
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


def _listing(club: Club, board: Board, places: list[_Place], page: Page) -> Listing:
    figures = Figures(club.scale)
    rows = [(f"{place}. {who}", board.line(figures, row)) for place, who, row in places]
    return Listing(rows, page=page)


def _picture(club: Club, board: Board, title: str, places: list[_Place]) -> charts.Chart:
    """Films hang on a wall, and members get a bar each."""
    figures, hung, bars = Figures(club.scale), [], []
    for place, who, row in places:
        figure = board.figure(figures, row)
        if isinstance(who, Film):
            hung.append(charts.Hung(poster_of(club, who), figure, place))
        else:
            bars.append(charts.Bias(face_of(club, who), board.bar(row), figure))
    if hung:
        return charts.Wall(title, hung, starred=board.figure is _mean)
    return charts.Biases(title, bars)
