"""What a server holds that bears on an import, all read at one moment."""

from dataclasses import dataclass, field

from core.club.matching import known_films
from core.domain.records import NEW, Film, Member, Night, Spelling, Viewing, WatchlistEntry
from core.domain.titles import name_key
from core.files.contents import SERVER_EXPORT, MemberRow
from core.imports.request import Request
from core.store.store import Store

# One of the server's members, or the row of one whom it lacks.
Person = Member | MemberRow


@dataclass
class Stock:
    scale: float
    time_zone: str | None
    size: int  # all the server's viewings
    members: list[Person]  # those of the file, in its order
    films: dict[int, Film]
    spellings: list[Spelling]
    watchlist: list[WatchlistEntry]
    nights: list[Night]  # the revealed ones
    open_nights: dict[int, Night]  # by film
    sealed: dict[int, list[int]] = field(default_factory=dict)  # who has rated, by film
    # These two are by member, and cover only the file's.
    viewings: dict[int, list[Viewing]] = field(default_factory=dict)
    unrated: dict[int, dict[int, int]] = field(default_factory=dict)  # when, by film


async def take_stock(store: Store, request: Request) -> Stock:
    settings = await store.settings()
    stock = Stock(
        settings.scale,
        settings.time_zone,
        await store.viewings.count(),
        await _members(store, request),
        *await known_films(store),
        await store.watchlists.all(),
        await store.nights.in_state("revealed"),
        await store.nights.open(),
    )
    for film, night in stock.open_nights.items():
        stock.sealed[film] = await store.sealed.raters(night.id)
    for member in {member.id for member in stock.members if isinstance(member, Member)}:
        stock.viewings[member] = await store.viewings.of_member(member)
        stock.unrated[member] = await store.viewings.unrated_at(member)
    return stock


async def _members(store: Store, request: Request) -> list[Person]:
    if request.contents.personal:
        owner = await store.members.current(request.importer)
        return [MemberRow(owner.name, owner.account) if owner.id == NEW else owner]
    roster, by_name = await store.members.roster(), await store.members.by_sheet_name()
    if request.contents.kind == SERVER_EXPORT:  # its names are today's, never former ones
        stored = (await store.members.all()).values()
        by_name |= {name_key(member.name): member.id for member in stored if not member.account}
    by_account = {member.account: member.id for member in roster.values()}

    def find(row: MemberRow) -> Person:
        id = by_account.get(row.account) if row.account else by_name.get(name_key(row.name))
        return row if id is None else roster.get(id, row)

    return [find(row) for row in request.contents.members]
