"""The short posts of a planned night's week."""

from bot.cards.card import Button, Card, Divider, Line, Mention, Small, Strong, When
from bot.commands.nights.controls import mute_button, score_rows, towards_the_film, way_back
from bot.commands.nights.night_card import night_card
from bot.commands.nights.phrases import how_chosen, mentions, rhythm
from bot.commands.parts import film_card
from bot.framework.command import call
from core.club import Club
from core.club.planning import attending, notices
from core.club.planning.notices import Topic
from core.club.planning.status import NightStatus
from core.domain.clock import HOUR
from core.domain.plans import UNATTENDED_TO_PAUSE, Plan


async def notice_card(club: Club, status: NightStatus, topic: Topic) -> Card:
    if topic == "card":
        return await night_card(club, status.night.id)
    assert status.plan
    card = _WRITERS[topic](club, status, status.plan)
    card.pings = await attending.pingable(club, notices.addressees(status, topic))
    return card


def _time(club: Club, status: NightStatus, plan: Plan) -> Card:
    whom = Small(mentions(notices.addressees(status, "time")))
    if status.night.state == "cancelled":
        text = Line("The movie night of ", When(plan.starts_at), " is off.")
        return Card(blocks=[text, whom])
    text = Line("Movie night is now on ", When(plan.starts_at), ".")
    return Card(blocks=[text, whom], buttons=[[_cannot_come(plan), way_back(plan.night)]])


def _picker(club: Club, status: NightStatus, plan: Plan) -> Card:
    assert status.chooser
    picker = Mention(status.chooser.account, status.chooser.name)
    return Card(
        blocks=[Line(picker, ", you pick the film for ", When(plan.starts_at), ".")],
        buttons=[[*towards_the_film(status), way_back(plan.night), mute_button()]],
    )


def _film(club: Club, status: NightStatus, plan: Plan) -> Card:
    assert status.film
    card = film_card(club, status.film)
    card.blocks = [Line("The film for ", When(plan.starts_at), "."), Small(how_chosen(status))]
    card.buttons = [[way_back(plan.night)]]
    return card


def _reminder(club: Club, status: NightStatus, plan: Plan) -> Card:
    """The day before, it also announces the film. The last one is brief."""
    starts = When(plan.starts_at, "relative")
    if status.film and plan.starts_at - club.now() > HOUR:
        card = film_card(club, status.film)
        card.blocks = [Line("Movie night starts ", starts, "."), Divider(), how_chosen(status)]
    else:
        film = f" The film is {status.film}." if status.film else ""
        card = Card(blocks=[Line("Movie night starts ", starts, f".{film}")])
    card.blocks.append(mentions(status.who("in")))
    if status.needs_a_film and status.chooser:
        picker = Mention(status.chooser.account, status.chooser.name)
        card.blocks.append(Line(picker, ", the film is still yours to pick."))
    card.buttons = [
        [*towards_the_film(status), _cannot_come(plan)],
        [way_back(plan.night), mute_button()],
    ]
    return card


def _start(club: Club, status: NightStatus, plan: Plan) -> Card:
    assert status.film
    card = film_card(club, status.film)
    rate_it = f"rate it in secret, out of {club.scale:g}."
    if club.now() < plan.starts_at + HOUR:
        card.blocks = [Strong("Movie night has begun"), f"When it is over, {rate_it}"]
    else:
        card.blocks = [Strong("Rating is open"), f"I was away. If you watched it, {rate_it}"]
    pad, others = score_rows(club, status)
    card.buttons = [pad, [*others, way_back(plan.night)]]
    return card


def _nudge(club: Club, status: NightStatus, plan: Plan) -> Card:
    pad, others = score_rows(club, status)
    return Card(
        blocks=[
            Strong(f"How was {status.film}?"),
            Line("The reveal is waiting for ", *mentions(status.yet_to_rate()).parts),
        ],
        buttons=[pad, [*others, mute_button()]],
    )


def _pause(club: Club, status: NightStatus, plan: Plan) -> Card:
    assert status.series
    series = status.series
    return Card(
        "Movie night is paused",
        [
            f"Nobody came {UNATTENDED_TO_PAUSE} times running,"
            f" so I have stopped planning a night {rhythm(series)}."
        ],
        buttons=[
            [
                Button("Resume", call("resume series", series=series.id), primary=True),
                Button("End the series", call("end series", series=series.id)),
            ]
        ],
    )


def _cannot_come(plan: Plan) -> Button:
    return Button("I can't come", call("drop out", night=plan.night))


_WRITERS = {
    "time": _time,
    "picker": _picker,
    "film": _film,
    "reminder": _reminder,
    "start": _start,
    "nudge": _nudge,
    "pause": _pause,
}
