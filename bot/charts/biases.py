"""Members or films, to either side of a line."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.charts.art import Cover, Face
from bot.charts.canvas import Canvas
from bot.charts.style import BODY, CAPTION, COOL, FAINT, MARGIN, RULE, WARM, WIDTH
from bot.charts.text import measure, wrap

_MOST_ROWS = 14


class Bias(NamedTuple):
    who: Face | Cover
    gap: float  # from the line, in any unit
    text: str = ""  # the gap in figures, unless the card has them


@dataclass(frozen=True)
class Biases:
    """Highest first. Of a long list, only the two ends are drawn."""

    subject: str  # for screen readers: the card's title says it to everyone else
    biases: Sequence[Bias]
    below: str = ""  # what a bar to the left means
    above: str = ""
    between: int = 0  # how many more, in the middle of the list, were not passed in

    @property
    def description(self) -> str:
        rows = (f"{row.who.name} {row.text}".strip() for row in self._rows if row)
        return f"{self.subject}: {', '.join(rows)}"

    @property
    def _rows(self) -> list[Bias | None]:
        if len(self.biases) <= _MOST_ROWS and not self.between:
            return list(self.biases)
        half = min(_MOST_ROWS, len(self.biases)) // 2
        return [*self.biases[:half], None, *self.biases[-half:]]

    def draw(self) -> Canvas:
        rows = self._rows
        shown = [row for row in rows if row]
        pitch = 80 if len(rows) <= 9 else 62
        top = MARGIN + 44 if self.above else MARGIN - 12
        canvas = Canvas(top + pitch * len(rows) + MARGIN - 12)

        names_left = MARGIN + pitch + 2
        names = min(240, max(measure(row.who.name, BODY) for row in shown))
        figures = max(measure(row.text, BODY.bold) + 20 if row.text else 0 for row in shown)
        left, right = names_left + names + 20, WIDTH - MARGIN - figures
        low, high = min(0, *(row.gap for row in shown)), max(0, *(row.gap for row in shown))
        if low == high:
            low, high = -1, 1
        unit = (right - left) / (high - low)
        zero = left - low * unit
        canvas.box(zero - 1, top - 6, 2, pitch * len(rows) + 6, RULE)
        if self.above:
            self._legend(canvas, zero)
        for place, row in enumerate(rows):
            y = top + pitch * (place + 0.5)
            if row is None:
                more = len(self.biases) + self.between - len(shown)
                canvas.text(names_left, y, f"{more:,} more", CAPTION, FAINT)
                continue
            _label(canvas, row.who, y, pitch - 12, names_left, names)
            colour = WARM if row.gap > 0 else COOL
            length, height = abs(row.gap) * unit, pitch // 2
            start = zero if row.gap > 0 else zero - length
            canvas.box(start, y - height / 2, length, height, colour, radius=8)
            canvas.text(WIDTH - MARGIN, y, row.text, BODY.bold, colour, align="right")
        return canvas

    def _legend(self, canvas: Canvas, zero: float) -> None:
        below, above = f"← {self.below}", f"{self.above} →"
        middle = min(zero, WIDTH - MARGIN - measure(above, CAPTION.bold) - 14)
        canvas.text(middle - 14, MARGIN + 10, below, CAPTION.bold, COOL, align="right")
        canvas.text(middle + 14, MARGIN + 10, above, CAPTION.bold, WARM)


def _label(canvas: Canvas, who: Face | Cover, y: float, size: int, x: float, room: float) -> None:
    if isinstance(who, Face):
        who.put(canvas, MARGIN + size / 2, y, size)
        canvas.text(x, y, who.name, room=room)
    else:
        who.put(canvas, MARGIN + size / 6, y - size / 2, size * 2 // 3)
        lines = wrap(who.title, CAPTION, room, most=2)
        canvas.lines(x, y - CAPTION.leading * len(lines) / 2, lines, CAPTION)
