"""/letterboxd."""

from typing import Annotated

from bot.cards.card import AfterPress, Block, Button, Card, Channel, Line, Link, Small, Strong, When
from bot.cards.wording import count, day, dotted, stars
from bot.commands.parts import undo_button
from bot.framework.command import Caller, Option, call, command
from core.club import Club, diary_posts, following
from core.club.following import Following, Glimpse, Latest
from core.files.feed import STARS
from core.services.letterboxd import profile_link

Name = Annotated[
    str | None,
    Option("Your Letterboxd user name, or a link to your profile", label="User name"),
]

_OLDER_FILMS = "A feed holds only your last 50 entries. For the rest, /import your export."


@command("letterboxd", "Your data", private=True)
async def letterboxd(club: Club, caller: Caller, name: Name = None) -> Card:
    """Have your Letterboxd diary followed."""
    if name:
        return await _is_this_you(club, caller, await following.glimpse(club, name))
    if followed := await following.of_member(club, caller.member):
        return await _state(club, caller, followed)
    following.require_available(club)
    return Card(
        "Follow your Letterboxd diary",
        ["Log a film there, and within an hour your score and review are here too."],
        _OLDER_FILMS,
        buttons=[[_ask_name("Enter my user name", primary=True)]],
    )


@command("follow feed", private=True)
async def follow(club: Club, caller: Caller, name: str) -> Card:
    change, name, intake = await following.follow(club, caller, name)
    notes = [f"I took in {count(intake.added, 'film')}."] if intake.added else []
    if intake.here_already:
        notes.append(f"{count(intake.here_already, 'film')} I had already.")
    if intake.withheld:
        notes.append(f"{count(intake.withheld, 'film')} will stay hidden until the reveal.")
    return Card(
        f"Following {name}",
        [
            " ".join([*notes, "What you log from now on is here within an hour."]),
            await _where_posted(club, caller),
        ],
        f"{_OLDER_FILMS} /letterboxd shows how it is going, and stops it.",
        link=profile_link(name),
        buttons=[[*await _posts_switch(club, caller), undo_button(change)]],
    )


@command("post diary", private=True)
async def set_posted(club: Club, caller: Caller, posted: bool) -> Card:
    await diary_posts.set_posted(club, caller.member, posted)
    return await letterboxd(club, caller)


@command("stop feed", private=True)
async def stop(club: Club, caller: Caller) -> Card:
    change = await following.stop(club, caller)
    return Card(
        blocks=[Strong("I no longer read your diary."), "The films that came from it stay."],
        buttons=[[undo_button(change)]],
    )


async def _is_this_you(club: Club, caller: Caller, glimpse: Glimpse) -> Card:
    entries: list[Block] = [block for latest in glimpse.latest for block in _described(latest)]
    confirmed = call("follow feed", name=glimpse.name)
    return Card(
        "Is this your diary?",
        [
            Line(f"{glimpse.owner} · ", Link(glimpse.name, profile_link(glimpse.name))),
            *(entries or ["It has no films yet."]),
            await _where_posted(club, caller),
        ],
        "I would read its public feed every 30 to 60 minutes, and keep its scores and reviews."
        " Everyone on this server can see them.",
        buttons=[
            [
                Button("Yes, follow it", confirmed, AfterPress.REPLACED, success=True),
                _ask_name("No, another name"),
            ]
        ],
    )


def _described(latest: Latest) -> list[Block]:
    film, entry = latest
    if entry is None:
        return [Strong(str(film)), Small("Hidden while its night is open")]
    score = "Not rated" if entry.score is None else stars(entry.score / STARS)
    return [Strong(str(film)), Small(dotted(score, entry.watched_on and day(entry.watched_on)))]


async def _state(club: Club, caller: Caller, followed: Following) -> Card:
    name, health = followed
    blocks: list[Block] = []
    if not following.is_available(club):
        blocks.append("Whoever runs the bot has switched Letterboxd off, so I am not reading it.")
    elif caller.member.retired:
        blocks.append("I do not read it while you are retired. Rate a film here, and I will.")
    elif health.failures:
        blocks.append(f"{health.trouble} I keep trying, and will catch up.")
    if health.read_at:
        blocks.append(Line("Last read ", When(health.read_at, "relative"), "."))
    stopping = Button("Stop following", call("stop feed"), AfterPress.REPLACED, danger=True)
    return Card(
        f"Following {name}",
        [*blocks, await _where_posted(club, caller)],
        _OLDER_FILMS,
        link=profile_link(name),
        buttons=[[*await _posts_switch(club, caller), stopping]],
    )


async def _where_posted(club: Club, caller: Caller) -> Block:
    if not await diary_posts.is_posted(club, caller.member):
        return "Your new entries are not posted, as you asked."
    if club.settings.channel is None:
        return "Nothing is posted until a manager chooses a place with /admin channel."
    return Line("New entries are posted in ", Channel(club.settings.channel), ".")


async def _posts_switch(club: Club, caller: Caller) -> list[Button]:
    posted = await diary_posts.is_posted(club, caller.member)
    label = "Don't post my entries" if posted else "Post my entries"
    return [Button(label, call("post diary", posted=not posted), AfterPress.REPLACED)]


def _ask_name(label: str, primary: bool = False) -> Button:
    return Button(label, call("letterboxd").asking("name"), AfterPress.REPLACED, primary=primary)
