"""/recap."""

import asyncio
from typing import Annotated

from bot.cards.card import Card
from bot.cards.wording import NO_RATINGS, Figures, count, what_counts
from bot.charts import Poster
from bot.framework.command import Caller, Option, command
from core.analysis.recap import Standout, recap
from core.analysis.snapshot import Snapshot
from core.club import Club, guessing
from core.domain.errors import Refusal
from core.domain.records import Member
from core.domain.titles import FIRST_YEAR, LAST_YEAR


@command("recap", "Look around")
async def recap_(
    club: Club,
    caller: Caller,
    year: Annotated[
        int | None, Option("The latest with ratings, if left out", between=(FIRST_YEAR, LAST_YEAR))
    ] = None,
    member: Annotated[Member | None, Option("Whose year. The whole server's, if left out")] = None,
) -> Card:
    """The year as one picture."""
    snapshot, live = await club.snapshot(), await guessing.live_record(club)
    if snapshot.ratings("everything").empty:
        raise Refusal(NO_RATINGS)
    days = (snapshot.of_member(member.id) if member else snapshot.ratings("here"))["watched_on"]
    years = sorted(set(days.dropna().dt.year.tolist()))
    chosen = year or max(years, default=club.today().year)
    found = await asyncio.to_thread(recap, snapshot, live, chosen, member.id if member else None)
    if found is None:
        hint = (
            f"Try {', '.join(map(str, years[-5:]))}."
            if years
            else "Undated ratings count in no year."
        )
        raise Refusal(f"{member or 'The group'} has no ratings from {chosen}. {hint}")
    totals = [(f"{found.films:,}", "film" if found.films == 1 else "films")]
    if not member:
        totals.append((f"{found.ratings:,}", "rating" if found.ratings == 1 else "ratings"))
    totals.append((Figures(club.scale).fine(found.average), f"average of {club.scale:g}"))
    awards = [_award(snapshot, name, standout) for name, standout in found.standouts.items()]
    title = f"{member}'s {chosen}" if member else f"Our {chosen} in film"
    footer = "" if member or snapshot.widened("here") != "here" else what_counts(snapshot)
    return Card(title, footer=footer, chart=Poster(title, totals, found.by_month, awards))


def _award(snapshot: Snapshot, name: str, standout: Standout) -> tuple[str, str, str]:
    figures, (film, member, figure, beside) = Figures(snapshot.scale), standout
    who = snapshot.members.get(member or 0)
    average = f"{figures.fine(figure)} from {count(beside, 'rating')}"
    average = f"rated {figures.given(figure)}" if film and beside == 1 else average
    call = f"I said {figures.rough(figure)}, {who} gave {figures.given(beside)}"
    award, why = {
        "best": ("Best film", average),
        "worst": ("Worst film", average),
        "divisive": ("Most divisive", f"from {figures.given(figure)} to {figures.given(beside)}"),
        "harshest": ("Harshest critic", average),
        "picker": ("Best picker", f"{figures.fine(figure)} over {count(beside, 'pick')}"),
        "hottest": (
            "Hottest take",
            f"{figures.given(figure)} against the others' {figures.rough(beside)}",
        ),
        "best call": ("My best call", call),
        "worst call": ("My worst call", call),
    }[name]
    return award, str(snapshot.films[film] if film else who), why
