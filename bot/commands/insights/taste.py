"""/taste."""

import asyncio
from typing import Annotated

import pandas as pd

from bot.cards.card import Block, Button, Card, Entries, Entry, Picture, Small, Strong
from bot.cards.wording import Figures, count, what_counts
from bot.charts import Bias, Biases, Scatter
from bot.commands.parts import face_of, poster_of
from bot.commands.scopes import Counting, scope_buttons
from bot.framework.command import Caller, Option, call, command
from bot.framework.options import Someone
from core.analysis import taste
from core.analysis.snapshot import Snapshot
from core.club import Club
from core.domain.errors import Refusal
from core.domain.records import Member, Scope

_ENOUGH_FILMS = 12
_EXAMPLES, _GENRES = 2, 5
_FAIRLY_ALIKE = 0.25
_WORDS = (
    (0.5, "Very alike"),
    (_FAIRLY_ALIKE, "Fairly alike"),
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
    counting: Counting = "everything",
) -> Card:
    """How alike two members are, or one's closest match and favourite genres."""
    member, snapshot = member or caller.member, await club.snapshot()
    for person in filter(None, (member, other)):
        if snapshot.of_member(person.id).empty:
            raise Refusal(f"{person} has rated nothing yet. Try /rate Sinners 5.")
    if other and other.id != member.id:
        card = _pair(club, snapshot, counting, member, other)
    else:
        card = await _portrait(club, counting, member, caller.member)
    card.footer = f"{card.footer} {what_counts(snapshot, counting)}".strip()
    again = call("taste", member=member, other=other)
    card.buttons.append(scope_buttons(snapshot, counting, again))
    return card


def _signed(likeness: float) -> str:
    return f"{likeness:+z.2f}".replace("-", "−")


def _describe(likeness: float, films: float) -> str:
    word = next(word for least, word in _WORDS if likeness >= least)
    return f"{word}: {_signed(likeness)} over {count(films, 'film')}"


def _pair(club: Club, snapshot: Snapshot, counting: Scope, member: Member, other: Member) -> Card:
    figures, ratings = Figures(snapshot.scale), snapshot.ratings(counting)
    pairs = taste.shared_films(ratings[ratings["member"].isin([member.id, other.id])], member.id)
    card = Card(f"{member} and {other}")

    def examples(heading: str, rows: pd.DataFrame) -> list[Block]:
        entries = []
        for id, mine, theirs in zip(rows["film"], rows["mine"], rows["share"], strict=True):
            scores = f"{member} {figures.given(mine)} · {other} {figures.given(theirs)}"
            film = snapshot.films[id]
            entries.append(Entry(str(film), [scores, Small(heading)], poster_of(club, film)))
        return [Entries(entries)]

    if pairs.empty:
        card.blocks = ["They have no film in common yet. /pick can find them one."]
        return card
    alike = taste.likeness(pairs)
    if alike.empty:
        few = len(pairs) < taste.FEWEST_SHARED
        why = "that is too few" if few else "one of them gave them all the same score"
        text = f"I can't compare them yet: they share {count(len(pairs), 'film')}, and {why}."
        card.blocks = [text, *examples("", pairs.head(2 * _EXAMPLES))]
        return card

    remarks = []
    if gap := figures.rounded((pairs["mine"] - pairs["share"]).mean()):
        kinder = member if gap > 0 else other
        remarks.append(f"{kinder} scores them {figures.fine(abs(gap))} higher, which I allow for.")
    if len(pairs) < _ENOUGH_FILMS:
        remarks.append("With so few films, take it as a hint.")
    points = list(zip(pairs["mine"].tolist(), pairs["share"].tolist(), strict=True))
    closest, furthest = taste.closest_and_furthest(pairs, _EXAMPLES)
    card.blocks = [
        Strong(_describe(alike["likeness"].iloc[0], len(pairs))),
        " ".join(remarks),
        Picture(Scatter("On the line, they agree", points, club.scale, member.name, other.name)),
        *examples("Closest", closest),
        *examples("Furthest apart", furthest),
    ]
    card.footer = "Likeness runs from −1 to +1, and stays near 0 until there are many films."
    return card


async def _portrait(club: Club, counting: Scope, member: Member, asker: Member) -> Card:
    snapshot = await club.snapshot()
    ratings = snapshot.ratings(counting)
    alike = await asyncio.to_thread(lambda: taste.likeness(taste.shared_films(ratings, member.id)))
    alike = alike[alike.index.isin(snapshot.regulars(counting))]
    others = [snapshot.members[id] for id in alike.index]
    likenesses, shared = alike["likeness"].tolist(), alike["count"].tolist()
    card = Card(f"{member}'s taste")
    if others:
        card.blocks += [Strong(f"Closest match: {others[0]}"), _describe(likenesses[0], shared[0])]
    else:
        card.blocks.append(
            f"Nobody shares enough films with {member} to compare yet."
            f" It takes {taste.FEWEST_SHARED}, with scores that vary."
        )
    if len(others) > 1:
        heading = "Opposite" if likenesses[-1] < 0 else "Least alike"
        least = _describe(likenesses[-1], shared[-1])
        bars = [
            Bias(face_of(club, other), likeness, _signed(likeness))
            for other, likeness in zip(others, likenesses, strict=True)
        ]
        card.blocks += [
            Strong(f"{heading}: {others[-1]}"),
            f"Still {least.lower()}" if likenesses[-1] >= _FAIRLY_ALIKE else least,
            Picture(Biases("The most alike first", bars, "Opposite", "Alike")),
        ]
    card.blocks += _favourite_genres(snapshot, counting, member)

    compared = [*others[:1], *others[-1:]]
    if asker.id != member.id and len(snapshot.of_member(asker.id)):
        compared.append(snapshot.members[asker.id])
    buttons = [
        Button(
            f"Compare with {other}", call("taste", member=member, other=other, counting=counting)
        )
        for other in dict.fromkeys(compared)
    ]
    card.buttons = [buttons]
    return card


def _favourite_genres(snapshot: Snapshot, counting: Scope, member: Member) -> list[Block]:
    figures, ratings = Figures(snapshot.scale), snapshot.of_member(member.id, counting)
    if ratings.empty:
        return []
    genres = taste.favourite_genres(ratings, snapshot.facts).head(_GENRES)
    rows = [
        f"{genre} · {figures.fine(mean)} over {count(films, 'film')}"
        for genre, mean, films in zip(genres.index, genres["mean"], genres["count"], strict=True)
    ]
    return [Strong("Favourite genres"), "\n".join(rows)] if rows else []
