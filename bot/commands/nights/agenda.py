"""/nights: the way back to every night that is open or planned."""

from bot.cards.card import AfterPress, Button, Card, Entries, Entry, Menu, Small, When
from bot.cards.wording import dotted
from bot.commands.nights.controls import mute_button
from bot.commands.nights.phrases import HOW_TO_ALLOW_EVENTS, is_to_hear_of_events, rhythm
from bot.framework.command import Caller, call, command
from core.club import Club
from core.club.planning import attending, series
from core.club.planning.status import NightStatus, under_way
from core.domain.plans import Series


@command("nights", "Movie night", private=True)
async def nights_(club: Club, caller: Caller) -> Card:
    """See the nights that are open or planned."""
    statuses, paused = await under_way(club), await series.paused(club)
    if not (statuses or paused):
        return Card(blocks=["No night is planned. Try /plan friday 8pm, or /night for right now."])
    card = Card("Movie nights", again=call("nights"))
    card.blocks = [Entries([*(_entry(caller, each) for each in statuses), *map(_paused, paused)])]
    if paused or any(status.plan for status in statuses):
        if await is_to_hear_of_events(club, caller):
            card.blocks.append(Small(HOW_TO_ALLOW_EVENTS))
        card.buttons = [[mute_button(await attending.is_muted(club, caller.member))]]
    card.menus = [
        Menu(
            "End a paused series…",
            [Button(f"End: {rhythm(each)}", call("end series", series=each.id)) for each in paused],
        )
    ]
    return card


def _entry(caller: Caller, status: NightStatus) -> Entry:
    is_planned, reply = status.night.state == "planned", status.replies.get(caller.member)
    when = When(status.plan.starts_at) if status.plan and is_planned else "Open for blind scores"
    note = dotted(
        status.series and f"Repeats {rhythm(status.series)}",
        is_planned and f"{len(status.who('in')) or 'nobody'} in",
        is_planned and reply and f"you said {reply.capitalize()}",
        caller.member in status.raters and "you have rated",
    )
    show = Button("Show", call("show night", night=status.night.id), AfterPress.REPLACED)
    return Entry(
        str(status.film or "Film to be chosen"),
        [when, Small(note[:1].upper() + note[1:])],
        button=show,
    )


def _paused(paused: Series) -> Entry:
    resume = Button("Resume", call("resume series", series=paused.id))
    return Entry("A paused series", [f"It was {rhythm(paused)}."], button=resume)
