"""/recap."""

import asyncio
from typing import Annotated

from bot.cards.card import AfterPress, Button, Call, Card, Menu
from bot.cards.wording import Figures, count, where_from
from bot.charts import Award, Hung, RecapPage, Total
from bot.commands.parts import face_of, poster_of
from bot.commands.scopes import Counting, counted_snapshot, scope_buttons
from bot.framework.command import Caller, Option, call, command
from core.analysis.recap import Recap, Standout, dated_scores, years_of
from core.club import Club, guessing
from core.domain.errors import Refusal
from core.domain.records import Member, Scope
from core.domain.titles import FIRST_YEAR, LAST_YEAR

_ON_THE_WALL, _OF_A_MEMBER = 12, 4  # films
_IN_A_MENU = 24
_LONGEST_NAME = 9  # in an award's two short lines, where the scores must still fit


@command("recap", "Look around")
async def recap(
    club: Club,
    caller: Caller,
    year: Annotated[
        int | None, Option("The latest with ratings, if left out", between=(FIRST_YEAR, LAST_YEAR))
    ] = None,
    member: Annotated[Member | None, Option("Whose year. The whole server's, if left out")] = None,
    all_time: Annotated[bool, Option("All years, and ratings without a date")] = False,
    counting: Counting = "here",
    awards: bool = False,
) -> Card:
    """A year, or all time, as pictures to share."""
    snapshot = await counted_snapshot(club, counting)
    if member and counting == "here" and snapshot.of_member(member.id, counting).empty:
        counting = "everything"
    scores = dated_scores(snapshot, counting, club.today())
    years = years_of(scores[scores["member"] == member.id] if member else scores)
    year = None if all_time else year or max(years, default=None)
    shown = Recap(snapshot, counting, scores, year, member.id if member else None)
    if shown.ratings.empty:
        raise _nothing(member, year, years)

    if member or awards:
        standouts = await asyncio.to_thread(shown.standouts, await guessing.live_record(club))
        won = [_award(club, shown, standout) for standout in standouts]
        chart = _own_page(club, shown, member, won) if member else _awards_page(shown, won)
    else:
        chart = _films_page(club, shown)
    view = _view(year, member, counting, awards)
    open_page = None if member else awards
    pages = [
        Button(
            label,
            _view(year, None, counting, of_awards),
            AfterPress.REPLACED,
            selected=of_awards == open_page,
        )
        for label, of_awards in (("The films", False), ("The awards", True))
    ]
    return Card(
        f"Recap of {year}" if year else "All-time recap",
        chart=chart,
        buttons=[pages, scope_buttons(snapshot, counting, view)],
        menus=[_members_menu(shown, caller), _years_menu(shown, years, member, awards)],
    )


def _view(year: int | None, member: Member | None, counting: Scope, awards: bool) -> Call:
    return call(
        "recap", year=year, member=member, all_time=year is None, counting=counting, awards=awards
    )


def _nothing(member: Member | None, year: int | None, years: list[int]) -> Refusal:
    if year is None:
        return Refusal(f"{member} has no such ratings yet. Try /rate Sinners 5.")
    choices = ", ".join(map(str, years[-5:]))
    hint = f"Try {choices}, or all_time." if years else "Undated ratings count only in all_time."
    return Refusal(f"{member or 'The group'} has no ratings from {year}. {hint}")


def _members_menu(shown: Recap, caller: Caller) -> Menu:
    """Whoever asks comes first."""
    members = [shown.snapshot.members[id] for id in shown.raters]
    members.sort(key=lambda member: member.id != caller.member.id)
    choices = [
        Button(
            member.name,
            _view(shown.year, member, shown.scope, awards=False),
            AfterPress.REPLACED,
            selected=member.id == shown.member,
        )
        for member in members[:_IN_A_MENU]
    ]
    return Menu("One member's recap", choices)


def _years_menu(shown: Recap, years: list[int], member: Member | None, awards: bool) -> Menu:
    choices = [
        Button(
            str(year or "All time"),
            _view(year, member, shown.scope, awards),
            AfterPress.REPLACED,
            selected=year == shown.year,
        )
        for year in [None, *reversed(years[-_IN_A_MENU:])]
    ]
    return Menu("Another year", choices if years else [])


def _films_page(club: Club, shown: Recap) -> RecapPage:
    timeline = shown.timeline()
    labels = "JFMAMJJASOND" if shown.year else [f"’{year % 100:02}" for year in timeline]
    return RecapPage(
        f"The top {_ON_THE_WALL}" if len(shown.films) > _ON_THE_WALL else "Recap",
        f"Our {shown.year} in film" if shown.year else "All our films",
        totals=_totals(shown),
        films=_best_films(club, shown, _ON_THE_WALL),
        timeline=list(zip(labels, timeline.values(), strict=True)) if len(timeline) > 1 else [],
        note=_note(shown),
    )


def _awards_page(shown: Recap, awards: list[Award]) -> RecapPage:
    return RecapPage(str(shown.year or "All time"), "The awards", awards=awards, note=_note(shown))


def _own_page(club: Club, shown: Recap, member: Member, awards: list[Award]) -> RecapPage:
    return RecapPage(
        f"{shown.year} in film" if shown.year else "All time",
        member.name,
        face_of(club, member),
        _totals(shown),
        _best_films(club, shown, _OF_A_MEMBER),
        awards,
        note=_note(shown),
    )


def _note(shown: Recap) -> str:
    return f"Counts ratings{where_from(shown.snapshot, shown.scope)}"


def _totals(shown: Recap) -> list[Total]:
    def total(number: float, noun: str) -> Total:
        figure, nouns = count(round(number), noun).split()
        return Total(figure, nouns)

    totals = [total(len(shown.films), "film")]
    if shown.member is None:
        totals.append(total(len(shown.ratings), "rating"))
    if hours := shown.hours():
        totals.append(total(hours, "hour"))
    scale = shown.snapshot.scale
    return [*totals, Total(Figures(scale).fine(shown.ratings["share"].mean()), f"out of {scale:g}")]


def _best_films(club: Club, shown: Recap, most: int) -> list[Hung]:
    figures, best = Figures(club.scale), shown.films.head(most)
    written = figures.fine if shown.member is None else figures.given
    return [
        Hung(poster_of(club, shown.snapshot.films[id]), written(mean))
        for id, mean in zip(best.index, best["mean"], strict=True)
    ]


def _award(club: Club, shown: Recap, standout: Standout) -> Award:
    snapshot = shown.snapshot
    name, why = _citation(shown, standout)
    if standout.film is not None:
        return Award(name, poster_of(club, snapshot.films[standout.film]), why)
    return Award(name, face_of(club, snapshot.members[standout.member or 0]), why)


def _citation(shown: Recap, standout: Standout) -> tuple[str, str]:
    figures, figure, beside = Figures(shown.snapshot.scale), standout.figure, standout.beside
    average = f"Averaged {figures.fine(figure)}"
    gave = f"Rated {figures.given(figure)}"
    if shown.member is None and standout.member is not None:
        rater = shown.snapshot.members[standout.member].name
        if len(rater) > _LONGEST_NAME:
            rater = f"{rater[: _LONGEST_NAME - 1].rstrip()}…"
        gave = f"{rater} gave {figures.given(figure)}"
    match standout.prize:
        case "best":
            return "Best film", average
        case "worst":
            return ("Worst film", average) if shown.member is None else ("Least liked", gave)
        case "divisive":
            return "Most divisive", f"From {figures.given(figure)} to {figures.given(beside)}"
        case "picker":
            return "Best picker", f"{figures.fine(figure)} over {count(standout.among, 'pick')}"
        case "generous":
            return "Most generous", average
        case "harshest":
            return "Harshest critic", average
        case "hottest":
            return "Hottest take", f"{gave}, the others {figures.rough(beside)}"
        case "match":
            return "Closest match", f"Over {count(standout.among, 'film')}"
        case "best call":
            return "My best call", f"{gave}, I guessed {figures.rough(beside)}"
        case "worst call":
            return "My worst call", f"{gave}, I guessed {figures.rough(beside)}"
