"""What importing a file would change."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from functools import cached_property

from core.club import Club
from core.club.matching import Match, Matcher, NewFilm
from core.club.ratings import latest_scored
from core.domain import limits
from core.domain.errors import Refusal
from core.domain.occasions import is_personal, scores_agree
from core.domain.records import Film, Member, Viewing
from core.files.contents import (
    SERVER_EXPORT,
    Contents,
    FilmRow,
    MemberRow,
    ViewingRow,
    WatchlistRow,
)
from core.imports.nights import NightMatch, match_nights
from core.imports.request import Request, check_share
from core.imports.stock import Person, Stock, take_stock
from core.imports.viewings import Outcome, Sorter, Standing


@dataclass
class Plan:
    """`members`, `films` and `nights` are in the file's order."""

    request: Request
    members: list[Person]
    films: list[Match]
    nights: list[NightMatch]
    viewings: Outcome
    joined: list[FilmRow]  # taken for a namesake here that has no year, unless kept apart
    future_dates: int  # which are left out
    written: list[ViewingRow] = field(default_factory=list)  # added, sealed or revised
    new_films: list[NewFilm] = field(default_factory=list)  # those that are needed
    watchlist: list[WatchlistRow] = field(default_factory=list)
    unwatched: int = 0  # on offer for the server's list
    scale: float | None = None  # the server's new one
    time_zone: str | None = None

    @cached_property
    def new_nights(self) -> list[NightMatch]:
        return [night for night in dict.fromkeys(self.nights) if night.stored is None]

    @cached_property
    def completed_nights(self) -> list[NightMatch]:
        return [night for night in dict.fromkeys(self.nights) if night.completes_stored]

    @property
    def new_members(self) -> list[MemberRow]:
        if self.request.contents.personal:
            return []
        return [member for member in self.members if isinstance(member, MemberRow)]

    @property
    def changes_nothing(self) -> bool:
        nights = self.new_nights or self.completed_nights
        settings = self.scale or self.time_zone
        return not (self.written or self.watchlist or nights or settings or self.new_members)


async def preview(club: Club, request: Request) -> Plan:
    async with club.reading() as store:
        stock = await take_stock(store, request)
    return await asyncio.to_thread(draw_up, club, stock, request)


def draw_up(club: Club, stock: Stock, request: Request) -> Plan:
    """A `Refusal` if it would pass a limit."""
    # Somewhere it is tomorrow already.
    contents, future_dates = _without_dates_after(club.today() + timedelta(1), request.contents)
    options = request.options
    matcher = Matcher(stock.films, stock.spellings, join_undated=not options.keep_apart)
    films = matcher.match(request.identified, _raters(contents))
    nights = match_nights(contents, films, stock)
    sorter = Sorter(nights, options, int(club.now()))
    for film, rows, standing in _by_member_and_film(club, contents, films, stock):
        if options.known_only and isinstance(film, NewFilm):
            sorter.outcome.not_known += len(rows)
        else:
            sorter.sort(rows, standing)

    joined = [contents.films[at] for at in matcher.undated]
    plan = Plan(request, stock.members, films, nights, sorter.outcome, joined, future_dates)
    _plan_watchlist(plan, stock)
    _list_additions(plan)
    takes_scale = options.take_scale or stock.size == 0
    if not contents.personal and contents.scale != stock.scale and takes_scale:
        plan.scale = contents.scale
    plan.time_zone = None if stock.time_zone else contents.time_zone
    _check_limits(plan, stock)
    return plan


def _without_dates_after(last: date, contents: Contents) -> tuple[Contents, int]:
    """Also gives the number of viewings that lose their date."""

    def is_late(day: date | None) -> bool:
        return day is not None and day > last

    viewings = [
        row._replace(watched_on=None) if is_late(row.watched_on) else row
        for row in contents.viewings
    ]
    nights = [
        row._replace(watched_on=None) if is_late(row.watched_on) else row for row in contents.nights
    ]
    lost = sum(is_late(row.watched_on) for row in contents.viewings)
    return replace(contents, viewings=viewings, nights=nights), lost


def _raters(contents: Contents) -> list[set[int]]:
    """For each film. Only in a club's sheet can two rows be different people's names for one."""
    if contents.kind == SERVER_EXPORT:
        return [{0}] * len(contents.films)
    raters: list[set[int]] = [set() for _ in contents.films]
    for row in contents.viewings:
        raters[row.film].add(row.member)
    return raters


def _by_member_and_film(
    club: Club, contents: Contents, films: list[Match], stock: Stock
) -> Iterator[tuple[Match, list[ViewingRow], Standing]]:
    of_member = defaultdict[Person, list[ViewingRow]](list)
    for row in contents.viewings:
        of_member[stock.members[row.member]].append(row)
    for member, all_rows in of_member.items():
        stored, unrated = defaultdict[int, list[Viewing]](list), dict[int, int]()
        if isinstance(member, Member):
            unrated = stock.unrated[member.id]
            for viewing in stock.viewings[member.id]:
                stored[viewing.film].append(viewing)
        of_film = defaultdict[Match, list[ViewingRow]](list)
        for row in all_rows:
            of_film[films[row.film]].append(row)
        for film, rows in of_film.items():
            if isinstance(film, NewFilm):
                yield film, rows, Standing()
                continue
            standing = Standing(
                stored[film.id],
                club.day_of(unrated[film.id]) if film.id in unrated else None,
                film.id in stock.open_nights,
                isinstance(member, Member) and member.id in stock.sealed.get(film.id, ()),
            )
            yield film, _in_order_of_merge(rows, latest_scored(standing.viewings)), standing


def _in_order_of_merge(rows: list[ViewingRow], rating: Viewing | None) -> list[ViewingRow]:
    """Where a link or a merge has made two rows one, the one whose score was kept comes last."""
    if len(rows) == 1 or rating is None:
        return rows
    newest = {(row.member, row.film): row for row in rows if row.score is not None}
    kept = {origin for origin, row in newest.items() if scores_agree(row, rating)}
    return sorted(rows, key=lambda row: (row.member, row.film) in kept)


def _plan_watchlist(plan: Plan, stock: Stock) -> None:
    contents, options = plan.request.contents, plan.request.options
    if not contents.watchlist:
        return
    # These are by film and whose list it is. The server's list is nobody's.
    listed: set[tuple[int | NewFilm | None, int | MemberRow | None]] = {
        (entry.film, None if entry.shared else entry.member) for entry in stock.watchlist
    }
    seen: set[tuple[object, object]] = {(night.film, None) for night in stock.nights}
    for member, viewings in stock.viewings.items():
        seen.update((viewing.film, member) for viewing in viewings)
        seen.update((viewing.film, None) for viewing in viewings if not is_personal(viewing))
    for row in contents.watchlist:
        film = plan.films[row.film]
        owner = None if row.shared or row.member is None else plan.members[row.member]
        entry = (
            film.id if isinstance(film, Film) else film,
            owner.id if isinstance(owner, Member) else owner,
        )
        if entry in listed or (options.known_only and isinstance(film, NewFilm)):
            continue
        listed.add(entry)
        if contents.kind == SERVER_EXPORT:  # these were on a list, and are no mere offer
            plan.watchlist.append(row)
        elif entry not in seen:
            if row.shared:
                plan.unwatched += 1
            if options.take_unwatched or not row.shared:
                plan.watchlist.append(row)


def _list_additions(plan: Plan) -> None:
    viewings = plan.viewings
    plan.written = [addition.row for addition in (*viewings.added, *viewings.sealed)]
    plan.written += (revision.row for revision in viewings.revised)
    used = {row.film for row in plan.written} | {row.film for row in plan.watchlist}
    used |= {night.film for night in plan.new_nights}
    films = dict.fromkeys(plan.films[at] for at in sorted(used))
    plan.new_films = [film for film in films if isinstance(film, NewFilm)]


def _check_limits(plan: Plan, stock: Stock) -> None:
    added = len(plan.viewings.added)
    if added and stock.size + added > limits.RATINGS_A_SERVER:
        raise Refusal(
            f"A server can hold {limits.RATINGS_A_SERVER:,} ratings by importing, and no more."
        )
    if plan.request.contents.personal and isinstance(owner := plan.members[0], Member):
        viewings = len(stock.viewings[owner.id]) + added
        listed = sum(entry.member == owner.id for entry in stock.watchlist) + len(plan.watchlist)
        check_share(viewings if added else 0, listed if plan.watchlist else 0)
