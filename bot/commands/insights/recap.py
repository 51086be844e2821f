"""/recap."""

from typing import Annotated

from bot.cards.card import Card
from bot.cards.wording import NO_RATINGS, Figures, count
from bot.charts import Poster
from bot.framework.command import Caller, Option, command
from core.analysis.accuracy import live_record
from core.analysis.recap import Standout, recap
from core.analysis.snapshot import Snapshot
from core.club.club import Club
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
    snapshot, forecasts = await club.snapshot(), await club.read.ratings.forecasts()
    if not len(snapshot.ratings):
        raise Refusal(NO_RATINGS)
    days = (snapshot.of_member(member.id) if member else snapshot.counted)["day"]
    years = sorted(set((days[days > 0] // 10_000).tolist()))
    chosen = year or max(years, default=club.today().year)
    found = await club.compute(
        lambda: recap(
            snapshot,
            live_record(snapshot.ratings, forecasts),
            chosen,
            member.id if member else None,
        ),
        snapshot.size,
    )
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
    left_out = not member and len(snapshot.counted) < len(snapshot.ratings)
    footer = "Leaves out films known only from one member's export." * left_out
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
