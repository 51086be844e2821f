"""What a night needs outside any interaction: its clock, its card, its posts and its event."""

import logging
from contextlib import suppress
from functools import partial

from bot.cards.card import Card, Channel, Line
from bot.commands.nights.night_card import night_card
from bot.commands.nights.notices import notice_card
from bot.commands.nights.reveal import reveal_card
from bot.framework.job import Chat, Unreachable, job
from core.club import Club, jobs, nights
from core.club.planning import advancing, events, notices, turns
from core.club.planning.status import NightStatus, status_of
from core.domain.records import Job, Place

log = logging.getLogger(__name__)


@job(jobs.ADVANCE_NIGHT)
async def advance(club: Club, job: Job, chat: Chat) -> float | None:
    assert job.night
    return await advancing.advance(club, job.night)


@job(jobs.REDRAW_NIGHT)
async def redraw(club: Club, job: Job, chat: Chat) -> None:
    assert job.night
    place = (await status_of(club, job.night)).place
    if place and place.message:
        try:
            await chat.edit(club, place, partial(night_card, club, job.night))
        except Unreachable as error:
            log.warning("Could not update a night's card on server %s: %s", club.server, error)
            await notices.replace_lost_card(club, job.night)


@job(notices.POST_NOTICE)
async def post_notice(club: Club, job: Job, chat: Chat) -> None:
    """Unless it has gone stale while it waited."""
    assert job.night
    status = await status_of(club, job.night)
    topic = notices.still_to_say(club, status, job.detail)
    if topic is None or status.place is None:
        return
    chooser, channel = status.chooser, status.place.channel
    to_call = chooser.account if chooser and topic == "picker" else None
    if chooser and to_call and await chat.has_left(club, to_call):
        await turns.leave(club, chooser)
        return
    try:
        message = await chat.post(club, channel, await notice_card(club, status, topic), job)
    except Unreachable as error:
        log.warning("Could not post about a night on server %s: %s", club.server, error)
        if await notices.first_failure(club, job.night):
            await _tell_host(club, chat, status, _cannot_post(channel))
        return
    if topic == "card":
        await nights.place_card(club, job.night, Place(channel, message))


@job(advancing.POST_REVEAL)
async def post_reveal(club: Club, job: Job, chat: Chat) -> None:
    """However late. If the channel is closed to the bot, the host gets it."""
    assert job.night
    status, card = await status_of(club, job.night), await reveal_card(club, job.night)
    try:
        if status.place:
            await chat.post(club, status.place.channel, card, job)
    except Unreachable as error:
        log.warning("Could not post a reveal on server %s: %s", club.server, error)
        card.footer = "I could not post this in the night's channel. /history has it too."
        await _tell_host(club, chat, status, card)


@job(events.UPDATE_EVENT)
async def update_event(club: Club, job: Job, chat: Chat) -> None:
    """Without the permission the night has no event, and all else works."""
    assert job.night
    event = events.event_for(club, await status_of(club, job.night))
    listed_as = await events.listed_as(club, job.night)
    with suppress(Unreachable):
        if event:
            await events.note_listed(club, job.night, await chat.list_event(club, event, listed_as))
        elif listed_as:
            await chat.remove_event(club, listed_as)
            await events.note_listed(club, job.night, None)


async def _tell_host(club: Club, chat: Chat, status: NightStatus, card: Card) -> None:
    if host := status.night.host_account:
        with suppress(Unreachable):
            await chat.tell(club, host, card)


def _cannot_post(channel: int) -> Card:
    return Card(
        "I cannot post about your movie night",
        [
            Line(Channel(channel), " is gone, or closed to me. The night goes ahead."),
            "Have a manager let me post there, or move the night: type /nights in another channel,"
            " and press Show, Manage, Post it here.",
        ],
    )
