"""Histograms and scatter plots."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from bot.charts.canvas import Canvas, Score
from bot.charts.style import (
    BODY,
    CAPTION,
    FAINT,
    HEADING,
    INK,
    INNER,
    MARGIN,
    PANEL,
    RULE,
    WARM,
    WIDTH,
    blend,
)
from bot.charts.text import measure

_MOST_POINTS = 1500


def ticks(scale: float, most: int) -> list[Score]:
    """Evenly spaced marks from nought to the top of the scale, on whole scores if possible."""
    steps = next((steps for steps in range(most, 2, -1) if scale % steps == 0), 5)
    return [Score(step / steps, f"{round(step * scale / steps, 1):g}") for step in range(steps + 1)]


def columns(canvas: Canvas, bars: Sequence[tuple[str, int]], top: float, bottom: float) -> None:
    """Labelled columns across the canvas, with their counts on top."""
    width, floor = INNER / len(bars), bottom - 36
    tallest = max(1, *(number for _, number in bars))
    for place, (label, number) in enumerate(bars):
        x, height = MARGIN + width * (place + 0.5), max(4, number / tallest * (floor - top - 34))
        colour = WARM if number == tallest else blend(WARM, PANEL, 0.35)
        canvas.box(
            x - width / 2 + 4, floor - height, width - 8, height, colour if number else RULE, 8
        )
        canvas.text(x, floor + 24, label, CAPTION, FAINT, align="centre")
        if number:
            canvas.text(x, floor - height - 18, str(number), CAPTION.bold, align="centre")


@dataclass(frozen=True)
class Histogram:
    heading: str
    shares: Sequence[float]
    scale: float

    @property
    def bars(self) -> list[tuple[str, int]]:
        steps = int(self.scale) if self.scale in range(6, 13) else 10
        tally = Counter(int(share * steps + 0.5) for share in self.shares)
        return [
            (f"{round(step * self.scale / steps, 1):g}", tally[step]) for step in range(steps + 1)
        ]

    @property
    def description(self) -> str:
        counts = ", ".join(f"{number} at {score}" for score, number in self.bars if number)
        return f"{self.heading}: {counts}"

    def draw(self) -> Canvas:
        canvas = Canvas(400)
        canvas.text(MARGIN, MARGIN + 16, self.heading, HEADING, room=INNER)
        columns(canvas, self.bars, top=100, bottom=376)
        return canvas


@dataclass(frozen=True)
class Scatter:
    """Points in shares of the scale, with the line on which the two sides would agree."""

    heading: str
    points: Sequence[tuple[float, float]]
    scale: float
    across: str
    up: str

    @property
    def description(self) -> str:
        return f"{self.heading}. {len(self.points):,} points: {self.up} against {self.across}."

    def draw(self) -> Canvas:
        canvas = Canvas(660)
        canvas.text(MARGIN, MARGIN + 16, self.heading, HEADING, room=INNER)
        left, top, width, height = 160, 128, WIDTH - MARGIN - 190, 388
        bottom = top + height

        def at(x: float, y: float) -> tuple[float, float]:
            return left + x * width, bottom - y * height

        canvas.box(left - 30, top - 30, width + 60, height + 60, PANEL, radius=20)
        for tick in ticks(self.scale, most=6):
            x, y = at(tick.share, tick.share)
            canvas.box(x - 1, top, 2, height, blend(PANEL, RULE, 0.5))
            canvas.box(left, y - 1, width, 2, blend(PANEL, RULE, 0.5))
            canvas.text(x, bottom + 54, tick.text, CAPTION, FAINT, align="centre")
            canvas.text(left - 42, y, tick.text, CAPTION, FAINT, align="right")
        for step in range(61):
            canvas.dot(*at(step / 60, step / 60), 4, FAINT)
        canvas.text(left + width / 2, bottom + 100, self.across, align="centre", room=width)
        length = min(height, measure(self.up, BODY))
        canvas.upright_text(MARGIN + 12, top + (height + length) / 2, self.up, BODY, INK, height)

        # Scores fall on few values, so a dot's area stands for how many share it.
        sample = self.points[:: len(self.points) // _MOST_POINTS + 1]
        dots = Counter((round(x, 2), round(y, 2)) for x, y in sample)
        smallest = 22 if len(dots) < 80 else 11
        growth = min(smallest, 52 / max(dots.values(), default=1) ** 0.5)
        for point, number in dots.items():
            canvas.dot(*at(*point), round(max(9, growth * number**0.5)), (*WARM, 190))
        return canvas
