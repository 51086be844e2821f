"""Where a film or a night ranks, and among what."""

from typing import NamedTuple

from bot.cards.wording import count
from core.analysis import boards
from core.analysis.snapshot import Snapshot
from core.domain.records import Film, Scope

_AMONG: dict[Scope, str] = {
    "nights": "from the club's nights",
    "here": "rated here",
    "everything": "rated here or imported",
}


class Rank(NamedTuple):
    place: int
    total: int
    noun: str
    among: str

    @property
    def short(self) -> str:
        return f"No. {self.place:,} of {count(self.total, self.noun)}"

    def __str__(self) -> str:
        return f"It ranks {self.place:,} of {count(self.total, self.noun)} {self.among}".strip()


def night_rank(snapshot: Snapshot, night: int) -> Rank | None:
    rank = boards.rank_of(night, snapshot.scores("nights"), by="night")
    return Rank(*rank, "night", "") if rank else None


def film_rank(snapshot: Snapshot, film: Film, scope: Scope) -> Rank | None:
    rank = boards.rank_of(film.id, snapshot.ratings(scope))
    return Rank(*rank, "film", _AMONG[scope]) if rank else None
