"""What importing a file would change."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from core.analysis.shelf import Shelf
from core.analysis.snapshot import ratings_table
from core.club.club import Club
from core.domain.records import NEW, Film, Member, Night, Spelling, WatchlistEntry
from core.domain.scores import Score
from core.domain.titles import name_key
from core.files.contents import SERVER_EXPORT, Contents, RatingRow, WatchlistRow
from core.imports.matching import Matcher
from core.store.store import Tables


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


@dataclass
class Plan:
    """`members` and `films` are in the file's order. Those that are new have negative ids."""

    request: Request
    members: list[Member]
    films: list[Film]
    joined: list[int]
    scale: float | None = None  # the server's new one
    added: list[RatingRow] = field(default_factory=list)
    sealed: list[RatingRow] = field(default_factory=list)
    clashes: list[tuple[RatingRow, Score]] = field(default_factory=list)
    unchanged: int = 0
    sealed_already: int = 0
    not_known: int = 0
    repeats: list[RatingRow] = field(default_factory=list)  # a merge made two of them one
    wishes: list[WatchlistRow] = field(default_factory=list)
    unwatched: int = 0  # on offer for the server's list
    marked: list[int] = field(default_factory=list)  # films that gain a watch date or a picker
    nights: set[int] = field(default_factory=set)  # films

    @property
    def written(self) -> list[RatingRow]:
        replace = self.request.options.replace
        return self.added + self.sealed + [rating for rating, _ in self.clashes if replace]

    @property
    def used_films(self) -> set[int]:
        return {rating.film for rating in self.written} | {wish.film for wish in self.wishes}

    @property
    def changes_nothing(self) -> bool:
        newcomers = not self.request.contents.personal and any(m.id < 0 for m in self.members)
        return not (self.used_films or self.marked or self.scale or newcomers)


class Stock(NamedTuple):
    """What the server holds, all read at one moment."""

    members: list[Member]  # those of the file, in its order
    films: Shelf
    spellings: list[Spelling]
    columns: dict[str, str]  # of its ratings
    wishes: list[WatchlistEntry]
    nights: dict[int, Night]
    sealed: set[tuple[int, int]]  # (member, film)


async def take_stock(tables: Tables, request: Request) -> Stock:
    members = await _members(tables, request)
    films, spellings = await tables.films.shelf(), await tables.films.spellings()
    columns, wishes = await tables.ratings.all(), await tables.wishes.all()
    nights = await tables.nights.all()
    sealed = {
        (m, film) for film, night in nights.items() for m in await tables.nights.raters(night.id)
    }
    return Stock(members, films, spellings, columns, wishes, nights, sealed)


async def draw_up(club: Club, stock: Stock, request: Request) -> Plan:
    contents, options = request.contents, request.options
    members, films, spellings, columns, wishes, nights, sealed = stock

    def sort_ratings(plan: Plan, here: dict[tuple[int, int], Score]) -> None:
        firsts: dict[tuple[int, int], RatingRow] = {}
        for rating in contents.ratings:
            pair = plan.members[rating.member].id, plan.films[rating.film].id
            if firsts.setdefault(pair, rating) is not rating:
                # Of two rows that have become one, the one that is here already stands.
                if pair in here and _same(rating, here[pair]):
                    firsts[pair], rating = rating, firsts[pair]
                plan.repeats.append(rating)
        for pair, rating in firsts.items():
            if options.known_only and pair[1] < 0:
                plan.not_known += 1
            elif pair in sealed:
                plan.sealed_already += 1  # never compared: that would give the score away
            elif pair not in here:
                (plan.sealed if pair[1] in nights else plan.added).append(rating)
            elif _same(rating, here[pair]):
                plan.unchanged += 1
            else:
                plan.clashes.append((rating, here[pair]))

    def sort_wishes(plan: Plan, here: dict[tuple[int, int], Score]) -> None:
        listed = {(wish.film, None if wish.shared else wish.member) for wish in wishes}
        rated = {film for _, film in here}
        for wish in contents.wishes:
            film = plan.films[wish.film].id
            owner = None if wish.shared or wish.member is None else plan.members[wish.member].id
            if (film, owner) in listed or (options.known_only and film < 0):
                continue
            if contents.kind == SERVER_EXPORT:  # these were on a list, and are no mere offer
                plan.wishes.append(wish)
            elif wish.shared and film not in rated:
                plan.unwatched += 1
                plan.wishes += [wish] if options.take_unwatched else []
            elif not wish.shared and (owner, film) not in here:
                plan.wishes.append(wish)

    def work() -> Plan:
        matcher = Matcher(
            contents, request.identified, dict(films), spellings, not options.keep_apart
        )
        plan = Plan(request, members, matcher.match(), matcher.joined, nights=set(nights))
        table = ratings_table(columns)
        table = table[np.isin(table["member"], [member.id for member in members])]
        cells = zip(
            *(table[name].tolist() for name in ("member", "film", "score", "scale")), strict=True
        )
        here = {(member, film): Score(score, scale) for member, film, score, scale in cells}
        sort_ratings(plan, here)
        sort_wishes(plan, here)
        used = plan.used_films
        plan.marked = [
            i
            for i, (row, film) in enumerate(zip(contents.films, plan.films, strict=True))
            if (film.id > 0 or i in used)
            and (
                (row.watched_on and not film.watched_on)
                or (row.picker is not None and not film.picker)
            )
        ]
        empty = columns["film"] == "[]"
        if not contents.personal and contents.scale != club.scale and (empty or options.take_scale):
            plan.scale = contents.scale
        return plan

    return await club.compute(work, len(contents.ratings) + columns["film"].count(",") + len(films))


async def _members(tables: Tables, request: Request) -> list[Member]:
    if request.contents.personal:
        return [request.importer._replace(retired=False)]
    roster, by_name = await tables.members.roster(), await tables.members.by_sheet_name()
    by_account = {member.account: member.id for member in roster.values()}
    members = []
    for i, row in enumerate(request.contents.members):
        id = by_account.get(row.account) if row.account else by_name.get(name_key(row.name))
        members.append(roster.get(id or NEW) or Member(-2 - i, *row))
    return members


def _same(rating: RatingRow, score: Score) -> bool:
    return abs(rating.score / rating.scale - score.share) < 1e-9
