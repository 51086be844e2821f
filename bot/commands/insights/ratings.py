"""/ratings: best first, as a diary, or as a histogram."""

from typing import Literal

import pandas as pd

from bot import charts
from bot.cards.card import (
    AfterPress,
    Block,
    Button,
    Card,
    Entries,
    Entry,
    Listing,
    Picture,
    Quote,
    Small,
    Text,
)
from bot.cards.layout import shorten
from bot.cards.wording import Figures, day, dotted, origin, what_counts
from bot.commands.parts import poster_of
from bot.commands.scopes import scope_menu
from bot.framework.command import Caller, call, command
from bot.framework.options import Someone
from core.analysis.snapshot import Snapshot
from core.club import Club, opinions
from core.domain.errors import Refusal
from core.domain.records import Film, Member, Scope, Viewing

View = Literal["best", "diary", "histogram"]

_VIEWS: dict[View, str] = {"best": "Best first", "diary": "Diary", "histogram": "Histogram"}
_ON_THE_WALL, _DIARY_PAGE, _REVIEW_LENGTH = 8, 5, 200


@command("ratings", "Look around")
async def ratings(
    club: Club,
    caller: Caller,
    member: Someone = None,
    view: View = "best",
    counting: Scope = "everything",
) -> Card:
    """Your ratings or a friend's: best first, as a diary, or as a histogram."""
    member, snapshot = member or caller.member, await club.snapshot()
    viewings = await opinions.diary_length(club, member)
    if not viewings:
        raise Refusal(f"{member} has rated nothing yet. Try /rate Sinners 5, or /import a diary.")
    theirs = snapshot.of_member(member.id, counting)
    shares = theirs["share"].tolist()
    again = call("ratings", member=member, view=view, counting=counting)
    card = Card(
        f"{member}'s ratings",
        subtitle=f"Averaging {Figures(club.scale).verdict(shares)}" if shares else "",
        again=again,
    )
    card.buttons = [
        [
            Button(
                label,
                call("ratings", member=member, view=other, counting=counting),
                AfterPress.REPLACED,
                selected=other == view,
            )
            for other, label in _VIEWS.items()
        ]
    ]
    if view == "diary":
        page = caller.page(viewings, _DIARY_PAGE)
        entries = await opinions.diary(club, member, page.start, page.size)
        card.blocks = [Entries([_diary_entry(club, *entry) for entry in entries], page=page)]
        card.footer = "Every viewing, latest first."
        return card
    if not shares:
        card.blocks = [f"{member} has no such score."]
    elif view == "histogram":
        card.chart = charts.Histogram(f"How often {member} gives each score", shares, club.scale)
    else:
        card.blocks = _best_first(club, caller, snapshot, member, theirs)
    card.footer = "" if counting == "everything" else what_counts(snapshot, counting)
    card.menus = [scope_menu(snapshot, counting, again, "Count only…")]
    return card


def _best_first(
    club: Club, caller: Caller, snapshot: Snapshot, member: Member, theirs: pd.DataFrame
) -> list[Block]:
    figures, page = Figures(club.scale), caller.page(len(theirs), _ON_THE_WALL)
    order = theirs.sort_values(["share", "watched_on", "revision"], ascending=False)[page.rows]
    films = [snapshot.films[id] for id in order["film"].tolist()]
    shares = order["share"].tolist()
    days = [day(when) if pd.notna(when) else "" for when in order["watched_on"]]
    rows = [
        (str(film), dotted(figures.starred(share), when))
        for film, share, when in zip(films, shares, days, strict=True)
    ]
    if page.number:
        return [Listing(rows, page=page)]
    hung = [
        charts.Hung(poster_of(club, film), figures.given(share))
        for film, share in zip(films, shares, strict=True)
    ]
    return [Picture(charts.Wall(f"{member}'s favourites", hung)), Listing(rows, page=page)]


def _diary_entry(club: Club, film: Film, viewing: Viewing) -> Entry:
    score = Figures(club.scale).starred(viewing.given.share) if viewing.given else "Seen"
    when = viewing.watched_on and day(viewing.watched_on)
    details = dotted(when, "movie night" if viewing.night else origin(viewing))
    lines: list[Text] = [score, Small(details)] if details else [score]
    if viewing.review:
        lines.append(Quote(shorten(viewing.review, _REVIEW_LENGTH), spoiler=bool(viewing.spoiler)))
    return Entry(str(film), lines, poster_of(club, film))
