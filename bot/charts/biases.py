"""Members or films, to either side of the club's average."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.charts.art import Cover, Face
from bot.charts.canvas import Canvas
from bot.charts.style import BODY, CAPTION, COOL, FAINT, HEADING, INNER, MARGIN, RULE, WARM, WIDTH
from bot.charts.text import measure, wrap

_MOST_ROWS = 14
_TOP = MARGIN + 96


class Bias(NamedTuple):
    who: Face | Cover
    gap: float  # from the average, in any unit
    text: str = ""  # the gap in figures, unless the card has them


@dataclass(frozen=True)
class Biases:
    """Highest first. Of a long list, only the two ends are drawn."""

    heading: str
    biases: Sequence[Bias]
    note: str = ""
    between: int = 0  # how many more, in the middle of the list, were not passed in

    @property
    def description(self) -> str:
        rows = (f"{row.who.name} {row.text}".strip() for row in self._rows if row)
        return f"{self.heading}: {', '.join(rows)}"

    @property
    def _rows(self) -> list[Bias | None]:
        if len(self.biases) <= _MOST_ROWS and not self.between:
            return list(self.biases)
        half = min(_MOST_ROWS, len(self.biases)) // 2
        return [*self.biases[:half], None, *self.biases[-half:]]

    def draw(self) -> Canvas:
        rows = self._rows
        shown = [row for row in rows if row]
        pitch = 68 if len(rows) <= 8 else 58
        canvas = Canvas(_TOP + pitch * len(rows) + MARGIN - 8)
        canvas.text(MARGIN, MARGIN + 16, self.heading, HEADING, room=INNER)
        canvas.text(MARGIN, MARGIN + 58, self.note, CAPTION, FAINT, room=INNER)

        names_left = MARGIN + pitch + 4
        names = min(250, max(measure(row.who.name, BODY) for row in shown))
        figures = max(measure(row.text, BODY.bold) for row in shown)
        left, right = names_left + names + 24, WIDTH - MARGIN - figures - 20
        low, high = min(0, *(row.gap for row in shown)), max(0, *(row.gap for row in shown))
        unit = (right - left) / max(high - low, 1e-9)
        zero = left - low * unit
        canvas.box(zero - 1, _TOP, 2, pitch * len(rows), RULE)
        for place, row in enumerate(rows):
            y = _TOP + pitch * (place + 0.5)
            if row is None:
                more = len(self.biases) + self.between - len(shown)
                canvas.text(names_left, y, f"{more:,} more", CAPTION, FAINT)
                continue
            _label(canvas, row.who, y, pitch - 10, names_left, names)
            colour = WARM if row.gap > 0 else COOL
            length = abs(row.gap) * unit
            canvas.box(zero if row.gap > 0 else zero - length, y - 14, length, 28, colour, 8)
            canvas.text(WIDTH - MARGIN, y, row.text, BODY.bold, colour, align="right")
        return canvas


def _label(canvas: Canvas, who: Face | Cover, y: float, size: int, x: float, room: float) -> None:
    if isinstance(who, Face):
        who.put(canvas, MARGIN + size / 2, y, size)
        canvas.text(x, y, who.name, room=room)
    else:
        who.put(canvas, MARGIN + size / 6, y - size / 2, size * 2 // 3)
        lines = wrap(who.name, CAPTION, room, most=2)
        canvas.lines(x, y - CAPTION.leading * len(lines) / 2, lines, CAPTION)


@dataclass(frozen=True)
class Bars:
    """Biases given by name alone."""

    description: str
    bars: Sequence[tuple[str, float, str]]

    @classmethod
    def ends_of(cls, description: str, bars: Sequence[tuple[str, float, str]]) -> "Bars":
        return cls(description, list(bars))

    def draw(self) -> Canvas:
        biases = [Bias(Face(name), gap, text) for name, gap, text in self.bars]
        return Biases(self.description, biases).draw()
