"""The demo's clock, which `/wait` moves."""

import re
import time

from core.domain.clock import DAY, HOUR, MINUTE
from core.domain.errors import Refusal

_UNITS = {"minute": MINUTE, "min": MINUTE, "hour": HOUR, "day": DAY, "week": 7 * DAY}
_SPAN = re.compile(rf"([0-9]{{1,5}}(?:\.[0-9]+)?) *({'|'.join(_UNITS)})s?", re.IGNORECASE)
_LONGEST_WAIT = 3660 * DAY


class MovableClock:
    def __init__(self) -> None:
        self._ahead = 0.0

    def __call__(self) -> float:
        return time.time() + self._ahead

    def move_to(self, moment: float) -> None:
        """Never backwards."""
        self._ahead += max(0, moment - self())


def read_span(text: str) -> float:
    """`3 days`, in seconds."""
    found = _SPAN.fullmatch(text.strip())
    seconds = float(found[1]) * _UNITS[found[2].lower()] if found else 0
    if not 0 < seconds <= _LONGEST_WAIT:
        raise Refusal(
            "Say how long, up to ten years: /wait 3 days, /wait 2 hours, /wait 10 minutes"
        )
    return seconds
