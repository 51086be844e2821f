"""A server's data, laid out for the files that `/export` gives."""

from core.club.club import Club
from core.domain.records import Member
from core.files.contents import (
    SERVER_EXPORT,
    Contents,
    FilmRow,
    MemberRow,
    NightRow,
    ViewingRow,
    WatchlistRow,
)


async def contents(club: Club, only: Member | None = None) -> Contents:
    """The whole server, or one member's viewings."""
    async with club.reading() as store:
        # Under their stored names: "Ada (sheet)" is only how the second Ada is shown.
        members, films = await store.members.all(), await store.films.all()
        viewings = await (store.viewings.of_member(only.id) if only else store.viewings.all())
        nights, watchlist = await store.nights.in_state("revealed"), await store.watchlists.all()
    member_at: dict[int | None, int] = {id: place for place, id in enumerate(members)}
    film_at: dict[int | None, int] = {id: place for place, id in enumerate(films)}
    night_at: dict[int | None, int] = {night.id: place for place, night in enumerate(nights)}
    return Contents(
        kind=SERVER_EXPORT,
        personal=False,
        scale=club.scale,
        members=[MemberRow(m.name, m.account, m.retired, m.guest) for m in members.values()],
        films=[FilmRow(f.title, f.year, f.imdb_id, f.twin) for f in films.values()],
        nights=[NightRow(film_at[n.film], n.watched_on, member_at.get(n.picker)) for n in nights],
        viewings=[
            ViewingRow(
                member_at[viewing.member],
                film_at[viewing.film],
                viewing.score,
                viewing.scale,
                viewing.watched_on,
                viewing.source,
                viewing.review,
                viewing.spoiler,
                night_at.get(viewing.night),
            )
            for viewing in viewings
        ],
        watchlist=[
            WatchlistRow(film_at[entry.film], member_at.get(entry.member), entry.shared)
            for entry in watchlist
        ],
    )
