"""Numbers and lists as members read them."""

from collections.abc import Sequence

from core.analysis.snapshot import Snapshot
from core.domain.facts import Entry, genre_names
from core.domain.records import Scope

NO_RATINGS = "Nobody has rated anything here yet. Try /rate Sinners 5, or /import your history."


class Figures:
    """Writes shares of a scale as scores on it."""

    def __init__(self, scale: float) -> None:
        self.scale = scale
        self.digits = 2 if scale <= 20 else 1

    def given(self, share: float) -> str:
        """A score that someone gave: 4, 4.5."""
        return f"{round(self._score(share), 2):g}"

    def rough(self, share: float) -> str:
        """A guess: 4.4."""
        return f"{self._score(share):.{self.digits - 1}f}"

    def fine(self, share: float) -> str:
        """An average: 4.31."""
        return f"{self._score(share):z.{self.digits}f}".replace("-", "−")

    def signed(self, share: float) -> str:
        """A bias: −0.31."""
        return f"{self._score(share):+z.{self.digits}f}".replace("-", "−")

    def verdict(self, shares: Sequence[float]) -> str:
        """4.50/5 from 2 ratings."""
        return self.average(sum(shares) / len(shares), len(shares))

    def average(self, mean: float, ratings: int) -> str:
        return f"{self.fine(mean)}/{self.scale:g} from {count(ratings, 'rating')}"

    def rounded(self, share: float) -> float:
        """The share that `fine` shows."""
        return round(self._score(share), self.digits) / self.scale

    def _score(self, share: float) -> float:
        """A hair further from 0, so that 3.625 shows as 3.63 however it was summed."""
        return share * self.scale * (1 + 1e-9)


def count(number: float, noun: str) -> str:
    return f"{number:,.0f} {noun}{'' if number == 1 else 's'}"


def some(items: Sequence[str], limit: int = 12) -> str:
    more = [f"{len(items) - limit:,} more"] if len(items) > limit else []
    return " · ".join([*items[:limit], *more])


def about(entry: Entry | None) -> str:
    if entry is None:
        return ""
    parts = [
        ", ".join(genre_names(entry.genres)),
        entry.minutes and f"{entry.minutes} min",
        entry.rating and f"IMDb {entry.rating:.1f}",
    ]
    return " · ".join(part for part in parts if part)


def what_counts(snapshot: Snapshot, scope: Scope = "here") -> str:
    counted, everything = len(snapshot.ratings(scope)), len(snapshot.ratings("everything"))
    where = {"nights": " from nights", "here": " given here", "everything": ""}[scope]
    if scope == "here" and snapshot.widened(scope) != scope:
        where = ""
    elif scope == "everything" and everything > len(snapshot.ratings("here")):
        where = ", imports included"
    return f"Counts {count(counted, 'rating')}{where}, out of {snapshot.scale:g}."
