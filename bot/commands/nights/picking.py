"""A picker's shortlist, and their choice."""

from typing import Annotated

from bot.cards.card import AfterPress, Button, Card, Entries, Entry, Menu, Small
from bot.cards.reasons import Reasons
from bot.cards.wording import Figures, dotted
from bot.commands.nights.controls import way_back
from bot.commands.nights.phrases import names
from bot.commands.parts import film_card
from bot.commands.suggesting import entry_for
from bot.framework.command import Caller, Option, call, command
from core.club import Club
from core.club.planning import choosing, voting
from core.club.recommending import Suggestion
from core.domain.records import Film

_LENGTH = 4


@command("shortlist", private=True)
async def shortlist(club: Club, caller: Caller, night: int) -> Card:
    status = await choosing.to_pick_for(club, caller, night)
    found, reasons = (
        await voting.shortlist(club, status, _LENGTH),
        Reasons(await club.snapshot(), None),
    )
    coming = status.who("in", "maybe")
    picks = [
        Button(str(each.film), call("pick film", night=night, film=each.film), AfterPress.REPLACED)
        for each in found
    ]
    typed = call("pick film", night=night).asking("film")
    buttons = [Button("Another film…" if found else "Name a film…", typed, AfterPress.REPLACED)]
    if status.plan and status.plan.choosing == "turns" and status.chooser == caller.member:
        buttons.append(Button("Pass my turn", call("pass turn"), AfterPress.REPLACED))
    return Card(
        "Pick the film",
        [
            Small(f"For {names(coming)}" if coming else "For the active members"),
            Entries([_entry(club, each, reasons) for each in found])
            if found
            else "I have none to suggest.",
        ],
        buttons=[buttons],
        menus=[Menu("Pick one of these", picks)],
    )


@command("pick film", private=True)
async def pick_film(
    club: Club,
    caller: Caller,
    night: int,
    film: Annotated[Film, Option(label="Its title", hint="The Thing (1982)")],
) -> Card:
    """Set the night's film"""
    card = film_card(club, await choosing.pick(club, caller, night, film))
    card.blocks = ["That is the night's film."]
    change = Button("Change it", call("shortlist", night=night), AfterPress.REPLACED)
    card.buttons = [[change, way_back(night)]]
    return card


def _entry(club: Club, suggestion: Suggestion, reasons: Reasons) -> Entry:
    minutes, seen = suggestion.entry and suggestion.entry.minutes, sum(suggestion.seen)
    note = dotted(
        "On the watchlist" if suggestion.listed else reasons.word(suggestion.reason),
        seen and f"seen by {seen} of you",
        minutes and f"{minutes} min",
    )
    expected = Figures(club.scale).rough(suggestion.expected)
    return entry_for(club, suggestion, f"About {expected} ★", note)
