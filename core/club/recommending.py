"""Films to suggest: to a member, to a room, or as the deck's next card."""

import asyncio
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import pandas as pd

from core.analysis import recommending
from core.analysis.reasons import Reason
from core.analysis.recommending import Candidate, Choice, Filters, Pool, Wanted
from core.analysis.snapshot import Snapshot
from core.catalog import Catalog
from core.club import guessing
from core.club.club import Club
from core.domain.errors import Refusal
from core.domain.facts import Entry
from core.domain.records import NEW, Film, Member

ROOM = 12  # how many active members stand for "the group"
LARGEST_ROOM = 100
FEW_RATINGS = 10  # Under this many, a member is offered the deck.
NO_FILTERS = Filters()


class Suggestion(NamedTuple):
    film: Film
    entry: Entry | None
    scores: list[float]  # for each member, a share: their rating if they have one, else the guess
    seen: list[bool]  # by each member
    listed: bool  # on the server's watchlist, or on one of theirs
    reason: Reason

    @property
    def expected(self) -> float:
        return sum(self.scores) / len(self.scores)


async def shortlist(
    club: Club, members: Sequence[Member], limit: int = 4, filters: Filters = NO_FILTERS
) -> list[Suggestion]:
    """The best films for these people to watch together. With nobody, for the active members."""
    snapshot, model, withheld = await guessing.guesser(club)
    if len(members) > LARGEST_ROOM:
        raise Refusal(f"I can pick for {LARGEST_ROOM} people, and no more.")
    ids = [member.id for member in members or snapshot.active(ROOM)] or [NEW]
    wanted = await _wanted(club, ids, filters, withheld)

    def choose() -> list[Suggestion]:
        pool = pool_of(snapshot, club.catalog, club.today().year, filters)
        choices = recommending.for_room(model, pool, ids, wanted, limit)
        return named(snapshot, club.catalog, choices)

    return await asyncio.to_thread(choose)


async def for_member(
    club: Club, member: Member, limit: int, filters: Filters = NO_FILTERS
) -> list[Suggestion]:
    """The best films that they have not seen."""
    snapshot, model, withheld = await guessing.guesser(club)
    wanted = await _wanted(club, [member.id], filters, withheld)

    def choose() -> list[Suggestion]:
        pool = pool_of(snapshot, club.catalog, club.today().year, filters)
        choices = recommending.for_member(model, pool, member.id, wanted, limit)
        return named(snapshot, club.catalog, choices)

    return await asyncio.to_thread(choose)


async def next_card(club: Club, member: Member) -> Film | None:
    """The film that they are likeliest to have seen, of those that they have not answered."""
    snapshot, withheld = await club.snapshot(), await guessing.withheld(club)
    not_seen = _candidates(await club.read.answers.films("not seen", [member.id]))
    left_out = [Candidate(film, None) for film in withheld]

    def choose() -> Film | None:
        pool = pool_of(snapshot, club.catalog, club.today().year)
        card = recommending.next_card(pool, member.id, not_seen, left_out)
        if card is None:
            return None
        return _film(snapshot, card, club.catalog.entry(card.imdb_id or 0))

    return await asyncio.to_thread(choose)


async def could_use_the_deck(club: Club, member: Member) -> bool:
    """Whether they have few ratings, and there are enough films to ask them about."""
    snapshot = await club.snapshot()
    rated = len(snapshot.of_member(member.id))
    enough_films = club.catalog.stamp is not None or len(snapshot.films) - rated >= FEW_RATINGS
    return rated < FEW_RATINGS and enough_films


async def directed_by(club: Club, name: str) -> tuple[str, pd.DataFrame]:
    """A director's full name, and their films for `Filters.directed`."""
    director = await asyncio.to_thread(club.catalog.find_director, name)
    if director is None:
        raise Refusal(f"I know no director called “{name}”.")
    return director.name, await asyncio.to_thread(club.catalog.films_by, director.number)


# These two need no database, so they serve the command line too.


def pool_of(snapshot: Snapshot, catalog: Catalog, year: int, filters: Filters = NO_FILTERS) -> Pool:
    viewings = snapshot.viewings
    return Pool(
        snapshot.ratings("everything"),
        snapshot.facts,
        {film.id: film.imdb_id for film in snapshot.films.values()},
        catalog.well_known(),
        year,
        unscored=viewings[viewings["share"].isna()],
        others=filters.directed,
    )


def named(snapshot: Snapshot, catalog: Catalog, choices: Sequence[Choice]) -> list[Suggestion]:
    entries = catalog.entries(filter(None, (choice.candidate.imdb_id for choice in choices)))
    suggestions = []
    for candidate, scores, seen, listed, reason in choices:
        entry = entries.get(candidate.imdb_id or 0)
        if film := _film(snapshot, candidate, entry):
            suggestions.append(Suggestion(film, entry, scores, seen, listed, reason))
    return suggestions


def _film(snapshot: Snapshot, candidate: Candidate, entry: Entry | None) -> Film | None:
    """None if the catalogue has been replaced this moment, by one without it."""
    if candidate.film is not None:
        return snapshot.films[candidate.film]
    return Film.of(entry) if entry else None


async def _wanted(
    club: Club, members: Sequence[int], filters: Filters, withheld: Iterable[int]
) -> Wanted:
    entries = await club.read.watchlists.all()
    turned_down = await club.read.answers.films("not for me", members)
    return Wanted(
        filters,
        listed=[entry.film for entry in entries if entry.shared or entry.member in members],
        left_out=[*_candidates(turned_down), *(Candidate(film, None) for film in withheld)],
    )


def _candidates(films: Iterable[Film]) -> list[Candidate]:
    return [Candidate(film.id, film.imdb_id) for film in films]
