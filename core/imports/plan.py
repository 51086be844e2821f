"""What importing a file would change."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from core.club import Club
from core.club.ratings import latest_scored
from core.domain.records import NEW, Film, Member, Night, Spelling, Viewing, WatchlistEntry
from core.domain.scores import Score
from core.domain.titles import name_key
from core.files.contents import SERVER_EXPORT, Contents, ViewingRow, WatchlistRow
from core.imports.matching import Matcher
from core.store.store import Store


class Options(NamedTuple):
    replace: bool = False  # scores that differ from those here
    known_only: bool = False  # leave out films that the server does not have
    keep_apart: bool = False  # "Dune (2021)" is not the server's "Dune"
    take_scale: bool = False
    take_unwatched: bool = False  # put a sheet's unwatched films on the server's list


class Request(NamedTuple):
    contents: Contents
    identified: Sequence[Film]
    importer: Member
    options: Options


class Stock(NamedTuple):
    """What the server holds, all read at one moment."""

    members: list[Member]  # those of the file, in its order
    films: dict[int, Film]
    spellings: list[Spelling]
    viewings: dict[tuple[int, int], list[Viewing]]  # by member and film
    watchlist: list[WatchlistEntry]
    past_nights: list[Night]
    open_nights: dict[int, Night]
    sealed: set[tuple[int, int]]  # member and film


@dataclass
class Plan:
    """`members`, `films` and `nights` are in the file's order. New ones have negative ids."""

    request: Request
    stock: Stock
    members: list[Member]
    films: list[Film]
    joined: list[int]
    nights: list[Night | None] = field(default_factory=list)  # the server's own, if it has it
    scale: float | None = None  # the server's new one
    added: list[ViewingRow] = field(default_factory=list)
    sealed: list[ViewingRow] = field(default_factory=list)
    clashes: list[tuple[ViewingRow, Score]] = field(default_factory=list)
    unchanged: int = 0
    sealed_already: int = 0
    not_known: int = 0
    repeats: list[ViewingRow] = field(default_factory=list)  # a merge made two of them one
    wishes: list[WatchlistRow] = field(default_factory=list)
    unwatched: int = 0  # on offer for the server's list
    marked: list[int] = field(default_factory=list)  # nights that gain a date or a picker

    @property
    def written(self) -> list[ViewingRow]:
        replace = self.request.options.replace
        return self.added + self.sealed + [rating for rating, _ in self.clashes if replace]

    @property
    def used_films(self) -> set[int]:
        return {rating.film for rating in self.written} | {wish.film for wish in self.wishes}

    @property
    def changes_nothing(self) -> bool:
        newcomers = not self.request.contents.personal and any(m.id < 0 for m in self.members)
        return not (self.used_films or self.marked or self.scale or newcomers)


async def preview(club: Club, request: Request) -> Plan:
    async with club.reading() as store:
        stock = await take_stock(store, request)
    return await asyncio.to_thread(draw_up, stock, request, club.scale)


async def take_stock(store: Store, request: Request) -> Stock:
    viewings = defaultdict[tuple[int, int], list[Viewing]](list)
    for viewing in await store.viewings.all():
        viewings[viewing.member, viewing.film].append(viewing)
    open_nights = await store.nights.open()
    sealed = {
        (member, film)
        for film, night in open_nights.items()
        for member in await store.sealed.raters(night.id)
    }
    return Stock(
        await _members(store, request),
        await store.films.all(),
        await store.films.spellings(),
        dict(viewings),
        await store.watchlists.all(),
        await store.nights.in_state("revealed"),
        open_nights,
        sealed,
    )


def draw_up(stock: Stock, request: Request, scale: float) -> Plan:
    contents, options = request.contents, request.options
    matcher = Matcher(
        contents, request.identified, stock.films, stock.spellings, not options.keep_apart
    )
    plan = Plan(request, stock, stock.members, matcher.match(), matcher.joined)
    _sort_nights(plan)
    _sort_ratings(plan)
    _sort_watchlist(plan)
    takes_scale = options.take_scale or not stock.viewings
    if not contents.personal and contents.scale != scale and takes_scale:
        plan.scale = contents.scale
    return plan


def _sort_nights(plan: Plan) -> None:
    of_film = {night.film: night for night in plan.stock.past_nights}
    for place, row in enumerate(plan.request.contents.nights):
        night = of_film.get(plan.films[row.film].id)
        plan.nights.append(night)
        gains_date = row.watched_on and not (night and night.watched_on)
        gains_picker = row.picker is not None and not (night and night.picker)
        if gains_date or gains_picker:
            plan.marked.append(place)


def _sort_ratings(plan: Plan) -> None:
    def here(pair: tuple[int, int]) -> Score | None:
        last = latest_scored(plan.stock.viewings.get(pair, []))
        return last.given if last else None

    firsts: dict[tuple[int, int], ViewingRow] = {}
    for rating in plan.request.contents.ratings:
        pair = plan.members[rating.member].id, plan.films[rating.film].id
        if firsts.setdefault(pair, rating) is not rating:
            # Of two rows that have become one, the one that is here already stands.
            if _same(rating, here(pair)):
                firsts[pair], rating = rating, firsts[pair]
            plan.repeats.append(rating)
    for pair, rating in firsts.items():
        _, film = pair
        if plan.request.options.known_only and film < 0:
            plan.not_known += 1
        elif pair in plan.stock.sealed:
            plan.sealed_already += 1  # never compared: that would give the score away
        elif (score := here(pair)) is None:
            (plan.sealed if film in plan.stock.open_nights else plan.added).append(rating)
        elif _same(rating, score):
            plan.unchanged += 1
        else:
            plan.clashes.append((rating, score))


def _sort_watchlist(plan: Plan) -> None:
    contents, options, stock = plan.request.contents, plan.request.options, plan.stock
    listed = {(entry.film, None if entry.shared else entry.member) for entry in stock.watchlist}
    rated = {film for _, film in stock.viewings}
    for wish in contents.watchlist:
        film = plan.films[wish.film].id
        owner = None if wish.shared or wish.member is None else plan.members[wish.member].id
        if (film, owner) in listed or (options.known_only and film < 0):
            continue
        if contents.kind == SERVER_EXPORT:  # these were on a list, and are no mere offer
            plan.wishes.append(wish)
        elif wish.shared and film not in rated:
            plan.unwatched += 1
            plan.wishes += [wish] if options.take_unwatched else []
        elif not wish.shared and (owner, film) not in stock.viewings:
            plan.wishes.append(wish)


async def _members(store: Store, request: Request) -> list[Member]:
    if request.contents.personal:
        return [await store.members.current(request.importer)]
    roster, by_name = await store.members.roster(), await store.members.by_sheet_name()
    by_account = {member.account: member.id for member in roster.values()}
    members = []
    for i, row in enumerate(request.contents.members):
        id = by_account.get(row.account) if row.account else by_name.get(name_key(row.name))
        members.append(roster.get(id or NEW) or Member(-2 - i, *row))
    return members


def _same(rating: ViewingRow, score: Score | None) -> bool:
    return bool(score and abs((rating.score or 0) / rating.scale - score.share) < 1e-9)
