"""What members have made of a film, over all their viewings."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from core.club.club import Club
from core.club.ratings import latest_scored
from core.domain.errors import Refusal
from core.domain.records import Film, Member, Viewing


class Opinion(NamedTuple):
    member: Member
    viewings: Sequence[Viewing]  # earliest first

    @property
    def latest(self) -> Viewing:
        """Their rating, if they have given a score at all."""
        return latest_scored(self.viewings) or self.viewings[-1]

    @property
    def share(self) -> float | None:
        return self.latest.given.share if self.latest.given else None

    @property
    def earlier(self) -> list[Viewing]:
        """Their other scores, latest first."""
        return [v for v in reversed(self.viewings) if v.given and v.id != self.latest.id]

    @property
    def reviews(self) -> list[Viewing]:
        """Latest first."""
        return [viewing for viewing in reversed(self.viewings) if viewing.review]


async def of_film(club: Club, film: Film) -> list[Opinion]:
    """Highest first, then those who have seen it and given no score."""
    async with club.reading() as store:
        roster, viewings = await store.members.roster(), await store.viewings.of_film(film.id)
    by_member = defaultdict[int, list[Viewing]](list)
    for viewing in viewings:
        by_member[viewing.member].append(viewing)
    found = [Opinion(roster[member], theirs) for member, theirs in sorted(by_member.items())]
    return sorted(found, key=lambda opinion: (opinion.share is None, -(opinion.share or 0)))


async def review(club: Club, viewing: int) -> tuple[Member, Film, Viewing]:
    async with club.reading() as store:
        found = await store.viewings.get(viewing)
        film = await store.films.get(found.film) if found else None
        if not (found and film and found.review):
            raise Refusal("That review is gone.")
        return (await store.members.roster())[found.member], film, found


async def diary_length(club: Club, member: Member) -> int:
    return await club.read.viewings.count_of(member.id)


async def diary(club: Club, member: Member, start: int, size: int) -> list[tuple[Film, Viewing]]:
    """Some of a member's viewings, latest first and the undated last."""
    async with club.reading() as store:
        viewings = await store.viewings.diary(member.id, start, size)
        films = await store.films.with_ids([viewing.film for viewing in viewings])
    by_id = {film.id: film for film in films}
    return [(by_id[viewing.film], viewing) for viewing in viewings]
