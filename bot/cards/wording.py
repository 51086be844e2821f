"""Numbers and lists as members read them."""

from collections.abc import Sequence
from datetime import date

from core.analysis.snapshot import Snapshot
from core.domain.facts import Entry, genre_names
from core.domain.records import Scope, Viewing

_SCOPES = {"nights": " from nights", "here": " given here", "everything": ", imports included"}
_ORIGINS = {"host": "via the host", "export": "imported", "feed": "from Letterboxd"}

NO_RATINGS = "Nobody has rated anything here yet. Try /rate Sinners 5, or /import your history."


class Figures:
    """Writes shares of a scale as scores on it."""

    def __init__(self, scale: float) -> None:
        self.scale = scale
        self.digits = 2 if scale <= 20 else 1

    def given(self, share: float) -> str:
        """A score that someone gave: 4, 4.5."""
        return f"{round(self._score(share), 2):g}"

    def starred(self, share: float) -> str:
        """A score that someone gave: ★★★★½ 4.5."""
        return f"{stars(share)} {self.given(share)}"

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


def stars(share: float) -> str:
    """Out of five, to the nearest half, whatever the scale."""
    whole, half = divmod(int(share * 10 + 0.5), 2)
    return "★" * whole + ("½" if half else "") or "☆"


def day(when: date) -> str:
    return f"{when.day} {when:%b %Y}"


def origin(viewing: Viewing) -> str:
    """Where a score came from, unless its member gave it here."""
    return _ORIGINS.get(viewing.source, "")


def dotted(*parts: object) -> str:
    """Those that are not empty, with a dot between them."""
    return " · ".join(str(part) for part in parts if part)


def count(number: float, noun: str) -> str:
    return f"{number:,.0f} {noun}{'' if number == 1 else 's'}"


def listed(items: Sequence[str]) -> str:
    """A, B and C."""
    *most, last = items
    return f"{', '.join(most)} and {last}" if most else last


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


def what_counts(snapshot: Snapshot, scope: Scope = "here", subject: str = "Counts") -> str:
    counted = count(len(snapshot.ratings(scope)), "rating")
    return f"{subject} {counted}{where_from(snapshot, scope)}, out of {snapshot.scale:g}."


def where_from(snapshot: Snapshot, scope: Scope) -> str:
    """The words that follow "ratings"."""
    return _SCOPES["everything" if scope == "here" and not snapshot.has_own_scores else scope]
