"""/history."""

from typing import Annotated

from bot.cards.card import AfterPress, Button, Card, Entries, Entry, Menu, Small
from bot.cards.wording import Figures, count, day, dotted, stars
from bot.commands.parts import poster_of
from bot.framework.command import Caller, Option, call, command
from core.club import Club, history
from core.club.history import PastNight
from core.domain.errors import Refusal
from core.domain.records import Member
from core.domain.titles import FIRST_YEAR, LAST_YEAR

_A_PAGE = 5
_YEARS_OFFERED = 24


@command("history", "Movie night")
async def history_(
    club: Club,
    caller: Caller,
    picker: Annotated[Member | None, Option("Only the nights that they picked")] = None,
    year: Annotated[
        int | None, Option("Only the nights of this year", between=(FIRST_YEAR, LAST_YEAR))
    ] = None,
) -> Card:
    """The club's nights, with their dates, pickers and verdicts."""
    every = await history.past_nights(club)
    if not every:
        raise Refusal(
            "The club has had no night yet. /night starts one, /past-night records an earlier one,"
            " and /import reads a sheet of them."
        )
    chosen = [past for past in every if _is_wanted(past, picker, year)]
    narrowed = (f" picked by {picker}" if picker else "") + (f" in {year}" if year else "")
    if not chosen:
        raise Refusal(f"There is no night{narrowed}.")
    page = caller.page(len(chosen), _A_PAGE)
    shown = chosen[page.rows]
    choices = [Button(str(past.film), call("verdict", night=past.night.id)) for past in shown]
    return Card(
        f"{count(len(chosen), 'night')}{narrowed}",
        [Entries([_entry(club, past) for past in shown], page=page)],
        f"Each night's own verdict out of {club.scale:g}, and how many scored it.",
        menus=[Menu("Open a night", choices), _years_menu(every, picker, year)],
        again=call("history", picker=picker, year=year),
    )


def _years_menu(every: list[PastNight], picker: Member | None, year: int | None) -> Menu:
    """For a history that is too long to page through."""
    theirs = [past.night for past in every if _is_wanted(past, picker, None)]
    years = sorted({night.watched_on.year for night in theirs if night.watched_on}, reverse=True)
    choices = [
        Button(
            str(each or "All years"), call("history", picker=picker, year=each), AfterPress.REPLACED
        )
        for each in [None, *years[:_YEARS_OFFERED]]
        if each != year
    ]
    return Menu("Go to a year", choices if len(theirs) > _A_PAGE and len(years) > 1 else [])


def _is_wanted(past: PastNight, picker: Member | None, year: int | None) -> bool:
    when = past.night.watched_on
    by_picker = picker is None or past.night.picker == picker.id
    return by_picker and (year is None or (when is not None and when.year == year))


def _entry(club: Club, past: PastNight) -> Entry:
    verdict = "No scores yet"
    if past.average is not None:
        figure = Figures(club.scale).fine(past.average)
        verdict = f"{stars(past.average)} {figure} ({past.scores})"
    when = day(past.night.watched_on) if past.night.watched_on else "Undated"
    details = Small(dotted(when, past.picker and f"{past.picker}'s pick"))
    return Entry(str(past.film), [verdict, details], poster_of(club, past.film))
