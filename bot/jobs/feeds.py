"""Polling a member's Letterboxd feed, posting its news, and telling them if it has died."""

import logging
from contextlib import suppress

from bot.cards.card import Card, Line, When
from bot.commands.data.diary_post import diary_card
from bot.framework.job import Chat, Unreachable, job
from core.club import Club, diary_posts, following, members
from core.domain.records import Job

log = logging.getLogger(__name__)


@job(following.POLL_FEED)
async def poll(club: Club, job: Job, chat: Chat) -> float | None:
    assert job.member
    return await following.poll(club, job.member)


@job(diary_posts.POST_DIARY)
async def post(club: Club, job: Job, chat: Chat) -> None:
    assert job.member
    if news := await diary_posts.post(club, job.member, job.detail):
        try:
            await chat.post(club, news.channel, diary_card(club, news), job)
        except Unreachable as error:
            log.warning("Could not post a diary entry on server %s: %s", club.server, error)


@job(following.TELL_OF_DEAD_FEED)
async def tell_of_dead_feed(club: Club, job: Job, chat: Chat) -> None:
    """If their direct messages are closed, /letterboxd still says it."""
    assert job.member
    member = (await members.roster(club)).get(job.member)
    followed = await following.of_member(club, member) if member else None
    if not (member and member.account and followed and followed.health.failing_since):
        return
    since = When(followed.health.failing_since, "date")
    card = Card(
        "I cannot read your Letterboxd diary",
        [
            Line(f"The feed of {followed.name} has failed since ", since, "."),
            followed.health.trouble,
            "If you have changed your user name, give the new one to /letterboxd on your film"
            " club's server. Until then I keep trying, and will not write about it again.",
        ],
    )
    with suppress(Unreachable):
        await chat.tell(club, member.account, card)
