"""Bars, histograms and scatter plots."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from bot.charts.canvas import COOL, FAINT, INK, MARGIN, PANEL, RULE, WARM, WIDTH, Canvas, measure

_ROW = 54
_MOST_BARS = 12
_MOST_POINTS = 1500

Bar = tuple[str, float, str]  # a label, a value, and the value as text


@dataclass(frozen=True)
class Bars:
    """Bars to either side of zero, highest first."""

    description: str
    bars: Sequence[Bar]
    left_out: int = 0  # from the middle

    @classmethod
    def ends_of(cls, description: str, bars: Sequence[Bar]) -> "Bars":
        if len(bars) <= _MOST_BARS:
            return cls(description, list(bars))
        half = _MOST_BARS // 2
        return cls(description, [*bars[:half], *bars[-half:]], len(bars) - _MOST_BARS)

    def draw(self) -> Canvas:
        rows = list[Bar | None](self.bars)
        if self.left_out:
            rows.insert(len(rows) // 2, None)
        canvas = Canvas(100 + _ROW * len(rows) + MARGIN)
        canvas.text(MARGIN, 48, self.description, bold=True, room=WIDTH - 2 * MARGIN)
        labels = min(350, max(measure(label) for label, _, _ in self.bars))
        left, right = MARGIN + labels + 20, WIDTH - MARGIN - 120
        low, high = min(0, self.bars[-1][1]), max(0, self.bars[0][1])
        unit = (right - left) / max(high - low, 1e-9)
        zero = left - low * unit
        canvas.pen.line((zero, 92, zero, 100 + _ROW * len(rows)), RULE, 2)
        for place, row in enumerate(rows):
            y = 100 + _ROW * (place + 0.5)
            if row is None:
                canvas.text(MARGIN, y, f"{self.left_out:,} more", FAINT)
                continue
            label, value, figure = row
            start, end = sorted((zero, zero + value * unit))
            canvas.text(MARGIN, y, label, room=labels)
            canvas.box(start, y - 18, end, y + 18, WARM if value > 0 else COOL)
            canvas.text(WIDTH - MARGIN, y, figure, align="right")
        return canvas


@dataclass(frozen=True)
class Histogram:
    description: str
    shares: Sequence[float]
    scale: float

    def draw(self) -> Canvas:
        steps = int(self.scale) if self.scale in range(6, 13) else 10
        tally = Counter(int(share * steps + 0.5) for share in self.shares)
        canvas = Canvas(460)
        canvas.text(MARGIN, 48, self.description, bold=True, room=WIDTH - 2 * MARGIN)
        bars = [
            (f"{round(step * self.scale / steps, 1):g}", tally[step]) for step in range(steps + 1)
        ]
        columns(canvas, bars, top=100, bottom=440)
        return canvas


def columns(canvas: Canvas, bars: Sequence[tuple[str, int]], top: float, bottom: float) -> None:
    """Labelled columns across the canvas, with their counts on top."""
    width, floor = (WIDTH - 2 * MARGIN) / len(bars), bottom - 50
    unit = (floor - top - 36) / max(1, *(number for _, number in bars))
    for place, (label, number) in enumerate(bars):
        x, peak = MARGIN + width * (place + 0.5), floor - max(3, number * unit)
        canvas.box(x - width / 2 + 5, peak, x + width / 2 - 5, floor, WARM if number else RULE)
        canvas.text(x, floor + 28, label, FAINT, align="centre", size=26)
        if number:
            canvas.text(x, peak - 20, str(number), align="centre", size=24)


@dataclass(frozen=True)
class Scatter:
    """Points in shares of the scale, with the line on which the two sides would agree."""

    description: str
    points: Sequence[tuple[float, float]]
    scale: float
    across: str
    up: str

    def draw(self) -> Canvas:
        canvas = Canvas(720)
        canvas.text(MARGIN, 48, self.description, bold=True, room=WIDTH - 2 * MARGIN)
        left, right, top, bottom = 160, WIDTH - 60, 120, 580

        def at(x: float, y: float) -> tuple[float, float]:
            return left + x * (right - left), bottom - y * (bottom - top)

        canvas.box(left - 20, top - 20, right + 20, bottom + 20, PANEL)
        steps = next((steps for steps in (5, 6, 4, 7, 3) if self.scale % steps == 0), 5)
        for tick in (step / steps for step in range(steps + 1)):
            (x, y), label = at(tick, tick), f"{round(tick * self.scale, 1):g}"
            canvas.pen.line((x, top, x, bottom), RULE, 1)
            canvas.pen.line((left, y, right, y), RULE, 1)
            canvas.text(x, bottom + 46, label, FAINT, align="centre")
            canvas.text(left - 32, y, label, FAINT, align="right")
        canvas.pen.line((at(0, 0), at(1, 1)), FAINT, 3)
        canvas.text((left + right) / 2, 682, self.across, align="centre", room=right - left)
        room = min(bottom - top, int(measure(self.up)) + 2)
        canvas.upright_text(44, (top + bottom + room) / 2, self.up, room, INK)

        # Scores fall on few values, so a dot's area stands for how many share it.
        sample = self.points[:: len(self.points) // _MOST_POINTS + 1]
        dots = Counter((round(x, 2), round(y, 2)) for x, y in sample)
        smallest = 12 if len(dots) < 80 else 6
        growth = min(smallest, 30 / max(dots.values(), default=1) ** 0.5)
        for point, number in dots.items():
            canvas.pen.circle(at(*point), max(5, growth * number**0.5), (*WARM, 170))
        return canvas
