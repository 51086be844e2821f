"""Members by films. Ratings are solid cells, and guesses hollow ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.charts.canvas import COOL, FAINT, MARGIN, PAPER, WARM, WIDTH, Canvas, blend, measure

_ROW, _CELL, _SIZE = 64, 68, 26
_PALE = (222, 222, 226)


class Cell(NamedTuple):
    text: str
    share: float
    rated: bool


@dataclass(frozen=True)
class Grid:
    members: Sequence[str]
    films: Sequence[str]
    cells: Sequence[Sequence[Cell]]  # a row a film
    description: str = "Members' ratings of films, with guesses in the gaps"

    def draw(self) -> Canvas:
        width = max(WIDTH, 2 * MARGIN + 300 + _CELL * len(self.members))
        left = width - MARGIN - _CELL * len(self.members)
        heading = min(220, max(110, int(max(map(measure, self.members))) + 2))
        top = MARGIN + heading + 10
        canvas = Canvas(top + _ROW * len(self.films) + MARGIN, width)
        for column, name in enumerate(self.members):
            canvas.upright_text(left + _CELL * (column + 0.5), top - 10, name, heading)
        for line, (word, rated) in enumerate((("rated", True), ("my guess", False))):
            _cell(canvas, MARGIN, top - 124 + 54 * line, Cell("", 0.9, rated), height=46)
            canvas.text(MARGIN + _CELL + 10, top - 101 + 54 * line, word, FAINT, size=_SIZE)
        for row, (title, cells) in enumerate(zip(self.films, self.cells, strict=True)):
            y = top + _ROW * row
            lines = _two_lines(title, left - MARGIN - 12)
            for place, line_text in enumerate(lines):
                middle = y + _ROW / 2 + 26 * (place - (len(lines) - 1) / 2)
                canvas.text(MARGIN, middle, line_text, size=_SIZE, room=left - MARGIN - 12)
            for column, cell in enumerate(cells):
                _cell(canvas, left + _CELL * column, y, cell)
        return canvas


def _cell(canvas: Canvas, x: float, y: float, cell: Cell, height: int = _ROW) -> None:
    lean = (cell.share - 0.65) / 0.35
    colour = blend(_PALE, WARM if lean > 0 else COOL, min(1, abs(lean)))
    corners = x + 3, y + 3, x + _CELL - 3, y + height - 3
    if cell.rated:
        canvas.box(*corners, colour)
    else:
        canvas.pen.rounded_rectangle(corners, 6, outline=blend(colour, PAPER, 0.6), width=2)
    canvas.text(
        x + _CELL / 2,
        y + height / 2,
        cell.text,
        PAPER if cell.rated else colour,
        size=_SIZE + 2,
        bold=cell.rated,
        align="centre",
    )


def _two_lines(title: str, room: float) -> list[str]:
    words = title.split()
    for cut in range(len(words), 0, -1):
        if measure(first := " ".join(words[:cut]), _SIZE) <= room:
            return list(filter(None, [first, " ".join(words[cut:])]))
    return [title]
