"""/recommend."""

import asyncio

from bot.cards.card import Card, Listing
from bot.cards.wording import NO_RATINGS, Figures, about, some
from bot.commands.parts import genre_filter
from bot.framework.command import Caller, command
from bot.framework.options import Genre, Someone
from core.analysis import recommending
from core.analysis.snapshot import Snapshot
from core.club import Club, guessing, watchlists
from core.domain.errors import Refusal

_LENGTH = 6


@command("recommend", "Start here")
async def recommend(
    club: Club, caller: Caller, member: Someone = None, genre: Genre = None
) -> Card:
    """The best films that you or a friend have not rated."""
    member = member or caller.member
    bits, figures = genre_filter(club, genre), Figures(club.scale)
    snapshot, model, withheld = await guessing.guesser(club)
    wanted, wishes = recommending.Wanted(bits, withheld=withheld), await watchlists.entries(club)
    choices = await asyncio.to_thread(
        recommending.for_member, model, snapshot, club.catalog, member.id, wishes, wanted, _LENGTH
    )
    if not choices:
        if not snapshot.films:
            raise Refusal(NO_RATINGS)
        raise Refusal(f"{member} has rated every such film that I know. Try /watchlist add.")
    rows = [
        (f"{figures.rough(choice.scores[0])} · {choice.film}", _reason(club, snapshot, choice))
        for choice in choices
    ]
    footer = (
        f"My guesses, out of {club.scale:g}. Friends' favourites and well-known films come first."
    )
    return Card(f"{genre or 'Films'} for {member}", [Listing(rows)], footer)


def _reason(club: Club, snapshot: Snapshot, choice: recommending.Choice) -> str:
    figures, film = Figures(club.scale), choice.film
    friends = [
        f"{snapshot.members[id]} {figures.given(share)}"
        for id, share in snapshot.scores_of(film.id).items()
    ]
    reasons = [
        "On the watchlist" if choice.wishes else "",
        f"Rated by {some(friends, 3)}" if friends else "",
        about(club.catalog.entry(film.imdb_id)) if film.imdb_id and not friends else "",
    ]
    return " · ".join(filter(None, reasons)) or "New to everyone here"
