"""What a night needs outside any interaction: its deadline, its card, and its reveal."""

import logging
from contextlib import suppress
from functools import partial

from bot.commands.nights.night_card import night_card
from bot.commands.nights.reveal import reveal_card
from bot.framework.job import Chat, Unreachable, job
from core.club import Club, jobs, nights
from core.domain.records import Job

log = logging.getLogger(__name__)


@job(jobs.ADVANCE_NIGHT)
async def advance(club: Club, job: Job, chat: Chat) -> float | None:
    assert job.night
    return await nights.advance(club, job.night)


@job(jobs.REDRAW_NIGHT)
async def redraw(club: Club, job: Job, chat: Chat) -> None:
    assert job.night
    place = (await nights.status(club, job.night)).place
    if place and place.message:
        try:
            await chat.edit(club, place, partial(night_card, club, job.night))
        except Unreachable as error:
            log.warning("Could not update a night's card on server %s: %s", club.server, error)


@job(nights.POST_REVEAL)
async def post_reveal(club: Club, job: Job, chat: Chat) -> None:
    """However late. If the channel is closed to the bot, the host gets it."""
    assert job.night
    status, card = await nights.status(club, job.night), await reveal_card(club, job.night)
    try:
        if status.place:
            await chat.post(club, status.place.channel, card, job)
    except Unreachable as error:
        log.warning("Could not post a reveal on server %s: %s", club.server, error)
        if host := status.night.host_account:
            card.footer = "I could not post this in the night's channel. /history has it too."
            with suppress(Unreachable):
                await chat.tell(club, host, card)
