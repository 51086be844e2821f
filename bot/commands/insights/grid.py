"""/grid."""

from typing import Annotated

from bot.cards.card import AfterPress, Button, Card
from bot.cards.wording import Figures, count, what_counts
from bot.charts.grid import Cell, Grid
from bot.commands.parts import rated_snapshot
from bot.framework.command import Caller, Option, call, command
from core.club import Club, guessing
from core.domain.records import Member

_MEMBERS, _FILMS = 8, 12  # what a phone can show at a size that can be read


@command("grid", "Look around")
async def grid(
    club: Club,
    caller: Caller,
    members: Annotated[
        list[Member] | None, Option("Whom to show, between commas. The most active, if left out")
    ] = None,
    first: int = 0,
) -> Card:
    """Members by films as a picture, with my guesses in the gaps."""
    snapshot, figures = await rated_snapshot(club), Figures(club.scale)
    guesser = await guessing.guesser(club)
    everyone = snapshot.by_activity() or list(snapshot.members.values())
    counts = snapshot.baseline.members.table()["count"].to_dict()
    everyone.sort(key=lambda member: (member.id != caller.member.id, -counts.get(member.id, 0)))
    shown = (members or everyone)[:_MEMBERS]
    ids = [member.id for member in shown]

    counted = snapshot.ratings("here")
    order = (
        counted.assign(ours=counted["member"].isin(ids)).groupby("film")[["ours", "share"]].sum()
    )
    order = order.sort_values(["ours", "share"], ascending=False)
    first = first if first < len(order) else 0
    films = order.index[first : first + _FILMS].tolist()
    given = guesser.rated(ids, films)
    scores, seen = given.fillna(guesser.table(ids, films)).to_numpy(), given.notna().to_numpy()

    def cell(film: int, share: float, rated: bool) -> Cell:
        if not rated and film in guesser.withheld:
            return Cell("?", 0.65, rated)
        text = figures.rough(share)
        return Cell(text.removesuffix(".0") if rated or len(text) > 3 else text, share, rated)

    cells = [
        [cell(film, *pair) for pair in zip(row, rated, strict=True)]
        for film, row, rated in zip(films, scores.tolist(), seen.tolist(), strict=True)
    ]
    notes = ["Solid cells are ratings, and hollow ones my best guesses."]
    if len(order) > _FILMS:
        notes.append(
            f"Films {first + 1} to {first + len(films)} of {len(order):,}, the most rated first."
        )
    if hidden := len(members or everyone) - len(shown):
        notes.append(f"{count(hidden, 'more member')} did not fit: choose with the members option.")
    turns = {"‹ Back": first - _FILMS, "Next ›": first + _FILMS}
    buttons = [
        Button(
            label, call("grid", members=shown if members else None, first=to), AfterPress.REPLACED
        )
        for label, to in turns.items()
        if 0 <= to < len(order)
    ]
    chart = Grid(
        [member.name for member in shown], [str(snapshot.films[id]) for id in films], cells
    )
    return Card(
        "The grid", [" ".join(notes)], what_counts(snapshot), chart=chart, buttons=[buttons]
    )
