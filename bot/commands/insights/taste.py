"""/taste."""

import asyncio
from typing import Annotated

import numpy as np
import pandas as pd

from bot.cards.card import Block, Button, Card, Strong, Table
from bot.cards.wording import Figures, count
from bot.charts import Scatter
from bot.framework.command import Caller, Option, call, command
from bot.framework.options import Someone
from core.analysis import taste
from core.analysis.snapshot import Snapshot
from core.club import Club
from core.domain.errors import Refusal
from core.domain.records import Member

_ENOUGH_FILMS = 12
_WORDS = (
    (0.5, "Very alike"),
    (0.25, "Fairly alike"),
    (0.1, "A little alike"),
    (-0.1, "No pattern"),
    (-0.3, "Often at odds"),
    (-1, "Opposites"),
)


@command("taste", "Look around")
async def taste_(
    club: Club,
    caller: Caller,
    member: Someone = None,
    other: Annotated[Member | None, Option("Whom to compare them with")] = None,
) -> Card:
    """How alike two members are, or one's closest match and favourite genres."""
    member, snapshot = member or caller.member, await club.snapshot()
    for person in filter(None, (member, other)):
        if not len(snapshot.of_member(person.id)):
            raise Refusal(f"{person} has rated nothing yet. Try /rate Sinners 5.")
    if other and other.id != member.id:
        return _pair(snapshot, member, other)
    return await asyncio.to_thread(_portrait, snapshot, member, caller.member)


def _describe(likeness: float, films: float) -> str:
    word = next(word for least, word in _WORDS if likeness >= least)
    return f"{word}: {likeness:+z.2f} over {count(films, 'film')}".replace("-", "−")


def _pair(snapshot: Snapshot, member: Member, other: Member) -> Card:
    figures, ratings = Figures(snapshot.scale), snapshot.ratings("everything")
    pairs = taste.shared_films(
        ratings[np.isin(ratings["member"], [member.id, other.id])], member.id
    )
    card, alike = Card(f"{member} and {other}"), taste.likeness(pairs)

    def scores(heading: str, rows: pd.DataFrame) -> list[Block]:
        cells = zip(rows["mine"], rows["share"], rows["film"], strict=True)
        table = [(figures.given(a), figures.given(b), str(snapshot.films[f])) for a, b, f in cells]
        return [f"{heading} ({member}, then {other}):", Table(table)] if table else []

    if pairs.empty:
        card.blocks = ["They have no film in common yet. /pick can find them one."]
        return card
    if alike.empty:
        few = len(pairs) < taste.FEWEST_SHARED
        why = "that is too few" if few else "one of them gave them all the same score"
        text = f"I can't compare them yet: they share {count(len(pairs), 'film')}, and {why}."
        card.blocks = [text, *scores("Both rated", pairs)]
        return card

    gap = (pairs["mine"] - pairs["share"]).mean()
    kinder = f"{member if gap > 0 else other} scores them {figures.fine(abs(gap))} higher"
    card.blocks = [
        Strong(_describe(alike["likeness"].iloc[0], len(pairs))),
        "With so few films, take it as a hint. " * (len(pairs) < _ENOUGH_FILMS)
        + f"{kinder} on average, which I have taken out.",
    ]
    card.footer = "Likeness runs from −1 to +1, and stays near 0 until there are many films."
    apart = (pairs["my_lean"] - pairs["their_lean"]).abs()
    # Agreeing on a strong opinion says more than agreeing on a shrug.
    closeness = apart - 0.25 * (pairs["my_lean"] + pairs["their_lean"]).abs()
    differ = pairs.loc[apart[apart > 1e-9].nlargest(min(3, len(pairs) // 2)).index]
    agree = pairs.loc[closeness.drop(differ.index).nsmallest(3).index]
    card.blocks += [*scores("Closest", agree), *scores("Furthest apart", differ)]
    points = list(zip(pairs["mine"].tolist(), pairs["share"].tolist(), strict=True))
    card.chart = Scatter(
        "The films that both rated", points, snapshot.scale, member.name, other.name
    )
    return card


def _portrait(snapshot: Snapshot, member: Member, asker: Member) -> Card:
    figures = Figures(snapshot.scale)
    alike = taste.likeness(taste.shared_films(snapshot.ratings("everything"), member.id))
    card, compared = Card(f"{member}'s taste"), []
    for heading, place in (("Closest match", 0), ("Least alike", -1))[: len(alike)]:
        other, row = snapshot.members[int(alike.index[place])], alike.iloc[place]
        heading = "Opposite" if place and row["likeness"] < 0 else heading
        card.blocks += [Strong(f"{heading}: {other}"), _describe(row["likeness"], row["count"])]
        compared.append(other)
    if alike.empty:
        card.blocks.append(
            f"Nobody shares enough films with {member} to compare yet."
            f" It takes {taste.FEWEST_SHARED}, with scores that vary."
        )
    genres = taste.favourite_genres(snapshot.of_member(member.id), snapshot.facts).head(5)
    if len(genres):
        rows = zip(
            map(figures.fine, genres["mean"]), map(str, genres["count"]), genres.index, strict=True
        )
        card.blocks += [Strong("Favourite genres"), Table(list(rows), ("avg", "n", ""))]
    if asker.id != member.id and len(snapshot.of_member(asker.id)):
        compared.append(snapshot.members[asker.id])
    card.buttons = [
        [
            Button(f"Compare with {other}", call("taste", member=member, other=other))
            for other in dict.fromkeys(compared)
        ]
    ]
    return card
