"""/grid."""

from math import isnan
from typing import Annotated

from bot.cards.card import AfterPress, Button, Card
from bot.cards.wording import Figures, count, what_counts
from bot.charts import Cell, Grid
from bot.commands.parts import face_of, poster_of
from bot.commands.scopes import counted_snapshot, scope_buttons
from bot.framework.command import Caller, Option, call, command
from core.analysis.snapshot import Snapshot
from core.club import Club, guessing
from core.domain.records import Member, Scope

_MEMBERS, _FILMS = 12, 12  # what a phone can show at a size that can be read


@command("grid", "Look around")
async def grid(
    club: Club,
    caller: Caller,
    members: Annotated[
        list[Member] | None, Option("Whom to show, between commas. The most active, if left out")
    ] = None,
    first: int = 0,
    counting: Scope = "here",
) -> Card:
    """Members by films as a picture, with my guesses in the gaps."""
    snapshot, figures = await counted_snapshot(club, counting), Figures(club.scale)
    everyone = members or _most_active(snapshot, counting, caller.member)
    shown = everyone[:_MEMBERS]
    ids = [member.id for member in shown]

    ratings = snapshot.ratings(counting)
    ours = ratings["member"].isin(ids)
    totals = ratings.assign(ours=ours).groupby("film")[["ours", "share"]].sum()
    order = totals.sort_values(["ours", "share"], ascending=False).index
    first = first if 0 <= first < len(order) else 0
    films = order[first : first + _FILMS].tolist()
    rated = ratings[ours & ratings["film"].isin(films)]
    given = rated.set_index(["film", "member"])["share"].to_dict()
    guesses = (await guessing.guesser(club)).table(ids, films).to_numpy()
    cells = [
        [_cell(figures, given.get((film, id)), guess) for id, guess in zip(ids, row, strict=True)]
        for film, row in zip(films, guesses, strict=True)
    ]

    notes = []
    if len(order) > _FILMS:
        last = first + len(films)
        notes.append(f"Films {first + 1} to {last} of {len(order):,}, the most rated first.")
    if hidden := len(everyone) - len(shown):
        notes.append(f"{count(hidden, 'more member')} did not fit: choose with the members option.")
    chosen = shown if members else None
    turns = [
        Button(
            label, call("grid", members=chosen, first=to, counting=counting), AfterPress.REPLACED
        )
        for label, to in (("‹ Back", first - _FILMS), ("Next ›", first + _FILMS))
        if 0 <= to < len(order)
    ]
    return Card(
        "The grid",
        footer=" ".join([*notes, what_counts(snapshot, counting)]),
        chart=Grid(
            [face_of(club, member) for member in shown],
            [poster_of(club, snapshot.films[id]) for id in films],
            cells,
        ),
        buttons=[turns, scope_buttons(snapshot, counting, call("grid", members=chosen))],
    )


def _most_active(snapshot: Snapshot, counting: Scope, asker: Member) -> list[Member]:
    """Whoever asks comes first."""
    counts = snapshot.ratings(counting)["member"].value_counts().to_dict()
    members = snapshot.by_activity() or snapshot.members.values()
    return sorted(members, key=lambda member: (member.id != asker.id, -counts.get(member.id, 0)))


def _cell(figures: Figures, given: float | None, guess: float) -> Cell:
    if given is not None:
        return Cell(figures.rough(given).removesuffix(".0"), given, rated=True)
    if isnan(guess):  # withheld while the film's night is open
        return Cell("?", None, rated=False)
    return Cell(figures.rough(guess), guess, rated=False)
