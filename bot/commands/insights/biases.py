"""/biases."""

from typing import Annotated, Literal

import pandas as pd

from bot.cards.card import AfterPress, Block, Button, Card, Listing, Picture, Small, Strong
from bot.cards.wording import Figures, count, what_counts
from bot.charts import Bias, Biases
from bot.commands.parts import face_of, poster_of
from bot.commands.scopes import counted_snapshot, scope_buttons
from bot.framework.command import Caller, Option, call, command
from core.analysis.baseline import summarise
from core.club import Club
from core.domain.records import Scope

_A_PAGE = 12
_FILMS_AT_EACH_END = 4


@command("biases", "Look around")
async def biases(
    club: Club,
    caller: Caller,
    of: Annotated[
        Literal["members", "films"], Option("Whose biases. Members', if left out")
    ] = "members",
    counting: Scope = "here",  # a second typed option would make Discord drop `/biases films`
) -> Card:
    """Who is generous and who is harsh, or which films beat the average."""
    snapshot, figures = await counted_snapshot(club, counting), Figures(club.scale)
    ratings = snapshot.ratings(counting)
    mean = float(ratings["share"].mean())
    table = summarise(ratings, "member" if of == "members" else "film")
    table = table.assign(bias=table["mean"] - mean).sort_values(["mean", "count"], ascending=False)
    if of == "members":
        title, other = "From generous to harsh", "films"
        body = await _of_members(club, caller, table, counting)
    else:
        title, other = "From loved to loathed", "members"
        body = await _of_films(club, caller, table)
    again = call("biases", of=of, counting=counting)
    switch = call("biases", of=other, counting=counting)
    return Card(
        title,
        [Strong(f"The group's average is {figures.fine(mean)}/{club.scale:g}"), *body],
        what_counts(snapshot, counting),
        buttons=[
            [Button(f"Biases of {other}", switch, AfterPress.REPLACED)],
            scope_buttons(snapshot, counting, again),
        ],
        again=again,
    )


async def _of_members(
    club: Club, caller: Caller, table: pd.DataFrame, counting: Scope
) -> list[Block]:
    snapshot, figures = await club.snapshot(), Figures(club.scale)
    is_regular = table.index.isin(snapshot.regulars(counting))
    ranked = table[is_regular] if is_regular.any() else table
    page = caller.page(len(table), _A_PAGE)
    listed = pd.concat([ranked, table.drop(ranked.index)]).iloc[page.rows]
    listed = listed.assign(fair=(await club.model(counting)).lean(listed.index.tolist()))
    rows = [
        (
            f"{snapshot.members[id]} {figures.signed(row['bias'])}",
            f"{figures.fine(row['mean'])} from {count(row['count'], 'rating')}"
            f" · fair {figures.signed(row['fair'])}",
        )
        for id, (_, row) in zip(listed.index, listed.iterrows(), strict=True)
    ]
    note = "A bias is a member's average minus the group's. Fair allows for which films they saw."
    if len(ranked) < len(table):
        note += " Guests and those with one rating come last."
    blocks: list[Block] = [Listing(rows, page=page), Small(note)]
    if page.number > 0:
        return blocks
    bars = [
        Bias(face_of(club, snapshot.members[id]), bias)
        for id, bias in zip(ranked.index, ranked["bias"], strict=True)
    ]
    return [Picture(Biases("The most generous first", bars, "Harsh", "Generous")), *blocks]


async def _of_films(club: Club, caller: Caller, table: pd.DataFrame) -> list[Block]:
    films, figures = (await club.snapshot()).films, Figures(club.scale)
    page = caller.page(len(table), _A_PAGE)
    listed = table.iloc[page.rows]
    rows = [
        (str(films[id]), f"{figures.signed(bias)} · {figures.average(mean, ratings)}")
        for id, bias, mean, ratings in zip(
            listed.index, listed["bias"], listed["mean"], listed["count"], strict=True
        )
    ]
    blocks: list[Block] = [
        Listing(rows, page=page),
        Small("A film's bias is its average minus the group's."),
    ]
    if page.number > 0:
        return blocks
    ends = table
    if len(table) > 2 * _FILMS_AT_EACH_END + 1:
        ends = pd.concat([table.head(_FILMS_AT_EACH_END), table.tail(_FILMS_AT_EACH_END)])
    bars = [
        Bias(poster_of(club, films[id]), bias)
        for id, bias in zip(ends.index, ends["bias"], strict=True)
    ]
    chart = Biases("The most loved first", bars, "Loathed", "Loved", len(table) - len(ends))
    return [Picture(chart), *blocks]
