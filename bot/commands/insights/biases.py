"""/biases."""

from typing import Annotated, Literal

from bot.cards.card import AfterPress, Block, Button, Card, Listing, Rows, Strong, Table
from bot.cards.wording import Figures, what_counts
from bot.charts import Bars
from bot.commands.parts import rated_snapshot
from bot.framework.command import Caller, Option, call, command
from core.analysis.baseline import summarise
from core.club import Club


@command("biases", "Look around")
async def biases(
    club: Club,
    caller: Caller,
    of: Annotated[
        Literal["members", "films"], Option("Whose biases. Members', if left out")
    ] = "members",
) -> Card:
    """Who is generous and who is harsh, or which films beat the average."""
    snapshot, figures = await rated_snapshot(club), Figures(club.scale)
    mean = snapshot.baseline.mean
    summary = summarise(snapshot.ratings("here"), of.removesuffix("s"))
    summary = summary.sort_values(["mean", "count"], ascending=False)
    ids, means, counts = summary.index.tolist(), summary["mean"].tolist(), summary["count"].tolist()
    named = snapshot.members if of == "members" else snapshot.films
    names = Rows(lambda id: str(named[id]), ids)
    gaps = Rows(lambda own: figures.signed(own - mean), means)
    if of == "members":
        title, other = "From generous to harsh", "films"
        fair = map(figures.signed, (await club.model("here")).lean(ids).tolist())
        rows = zip(map(figures.fine, means), gaps, fair, map(str, counts), names, strict=True)
        body: list[Block] = [
            "Bias is a member's average minus that."
            " Fair also allows for which films they saw, and how few.",
            Table(list(rows), ("avg", "bias", "fair", "n", "")),
        ]
    else:
        title, other = "From loved to loathed", "members"
        lines = Rows(
            lambda name, gap, own, n: (name, f"{gap} · {figures.average(own, n)}"),
            *(names, gaps, means, counts),
        )
        body = ["A film's bias is its average minus that.", Listing(lines)]
    bars = Rows(lambda name, own, gap: (name, own - mean, gap), names, means, gaps)
    return Card(
        title,
        [Strong(f"The group's average is {figures.fine(mean)}/{club.scale:g}"), *body],
        what_counts(snapshot),
        chart=Bars.ends_of(f"Bias from the average of {figures.fine(mean)}", bars),
        buttons=[[Button(f"Biases of {other}", call("biases", of=other), AfterPress.REPLACED)]],
        again=call("biases", of=of),
    )
