"""Scores as people write them, and the scales that they are on."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from core.domain import limits
from core.domain.errors import Refusal

DEFAULT_SCALE = 5
WORTH_WATCHING = 0.7  # of the scale

_NUMBER = r"(?:\d+(?:[.,]\d+)?|[.,]\d+)"
_SCORE = re.compile(
    rf"""(?P<stars>(?:[★⭐]\ufe0f?)+)\ ?(?P<half_star>½)?(?P<hollow>☆*)
       | (?P<number>[-−]?(?:{_NUMBER}|\d*\ ?½))
         (?: \ ?(?:/|out\ of)\ ?(?P<top>{_NUMBER}) | \ ?(?P<percent>%) )?
         (?: \ ?(?:stars?|[★⭐]\ufe0f?) )?""",
    re.VERBOSE | re.IGNORECASE,
)


class Score(NamedTuple):
    """A score as it was given: 8.5 of 10."""

    value: float
    scale: float

    @property
    def share(self) -> float:
        return self.value / self.scale

    def on(self, scale: float) -> float:
        return self.value * scale / self.scale

    def __str__(self) -> str:
        return f"{self.value:g}/{self.scale:g}"


class Written(NamedTuple):
    """What a text says by itself: a number and, if it names one, a scale."""

    value: float
    scale: float | None


def read_score(text: str) -> Written | None:
    """Read `4.5`, `4,5`, `4½`, `9/10`, `90%` or `★★★★½`. Anything else gives None."""
    found = _SCORE.fullmatch(" ".join(text.split()))
    if not found:
        return None
    if found["stars"]:
        stars = len(found["stars"].replace("\ufe0f", "")) + (0.5 if found["half_star"] else 0)
        return Written(stars, 5 if stars + len(found["hollow"]) <= 5 else 10)
    if found["percent"]:
        return Written(_number(found["number"]), 100)
    return Written(_number(found["number"]), _number(found["top"]) if found["top"] else None)


def parse_score(text: str, scale: float) -> Score:
    """The score that `text` gives, taken to be out of `scale` unless it names its own."""
    written = read_score(text)
    if written is None:
        raise Refusal(f"“{text}” is not a score. Give a number from 0 to {scale:g}.")
    top = scale if written.scale is None else written.scale
    if not 1 <= top <= limits.TOP_OF_SCALE:
        raise Refusal(f"“{text}” is on no scale I know. Give a number from 0 to {scale:g}.")
    if not 0 <= written.value <= top:
        raise Refusal(f"{text} is off the scale, which runs from 0 to {top:g}.")
    return Score(round(abs(written.value), 4), top)


def infer_scale(values: Iterable[float]) -> int:
    """The smallest usual scale that holds every value."""
    highest = max(values, default=0)
    return next((top for top in (5, 10, 20) if highest <= top), limits.TOP_OF_SCALE)


def _number(text: str) -> float:
    return float(text.replace(",", ".").replace("−", "-").replace(" ", "").replace("½", ".5"))
