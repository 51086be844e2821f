"""Members by films. Ratings are solid cells, and guesses hollow ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.charts import shapes
from bot.charts.art import Cover, Face
from bot.charts.canvas import Canvas
from bot.charts.style import BODY, CAPTION, COOL, FAINT, INK, PAPER, WARM, WIDTH, blend
from bot.charts.text import measure, wrap

_EDGE, _ROW, _TITLES = 24, 62, 230
_NARROWEST, _WIDEST = 50, 104  # of a column
_MIDDLING = 0.65  # the share of the scale that is neither warm nor cool
_PALE = (214, 214, 220)


class Cell(NamedTuple):
    text: str
    share: float | None  # None if there is nothing to show
    rated: bool


@dataclass(frozen=True)
class Grid:
    members: Sequence[Face]
    films: Sequence[Cover]
    cells: Sequence[Sequence[Cell]]  # a row a film

    @property
    def description(self) -> str:
        names = ", ".join(face.name for face in self.members)
        rows = (
            f"{cover.name}: {' '.join(map(_spoken, cells))}"
            for cover, cells in zip(self.films, self.cells, strict=True)
        )
        return ".\n".join([f"Ratings by {names}, with my guesses in brackets", *rows])

    def draw(self) -> Canvas:
        faces, covers = self.members, self.films
        column = min(max((WIDTH - 2 * _EDGE - _TITLES) // len(faces), _NARROWEST), _WIDEST)
        width = max(WIDTH, 2 * _EDGE + _TITLES + column * len(faces))
        left = width - _EDGE - column * len(faces)

        longest = max(measure(face.name, CAPTION) for face in faces)
        level = longest <= column - 10
        names = 24 if level else min(round(longest), 150)
        size = min(column - 6, 60)
        top = _EDGE + names + 12 + size + 10
        canvas = Canvas(top + _ROW * len(covers) + _EDGE, width)
        for place, face in enumerate(faces):
            x = left + column * (place + 0.5)
            face.put(canvas, x, top - 10 - size / 2, size)
            if level:
                canvas.text(x, _EDGE + 12, face.name, CAPTION, align="centre")
            else:
                canvas.upright_text(x, _EDGE + names, face.name, CAPTION, INK, names + 1)
        for line, (word, rated) in enumerate((("Rated", True), ("My guess", False))):
            y = top - 88 + 38 * line
            _cell(canvas, _EDGE - 2, y, 40, 34, Cell("", 1, rated))
            canvas.text(_EDGE + 48, y + 17, word, CAPTION, FAINT)

        for row, (cover, cells) in enumerate(zip(covers, self.cells, strict=True)):
            y = top + _ROW * row
            cover.put(canvas, _EDGE, y + 4, 36)
            lines = wrap(cover.title, CAPTION, left - _EDGE - 56, most=2)
            canvas.lines(_EDGE + 48, y + (_ROW - CAPTION.leading * len(lines)) / 2, lines, CAPTION)
            for place, cell in enumerate(cells):
                _cell(canvas, left + column * place, y, column, _ROW, cell)
        return canvas


def _spoken(cell: Cell) -> str:
    return cell.text if cell.rated else f"({cell.text})"


def _cell(canvas: Canvas, x: float, y: float, width: int, height: int, cell: Cell) -> None:
    lean = 0 if cell.share is None else (cell.share - _MIDDLING) / (1 - _MIDDLING)
    colour = blend(_PALE, WARM if lean > 0 else COOL, min(1, abs(lean)))
    style = BODY if width >= 64 else CAPTION
    if cell.rated:
        canvas.box(x + 2, y + 2, width - 4, height - 4, colour, radius=9)
        style, colour = style.bold, PAPER
    else:
        edge = shapes.outline(width - 4, height - 4, 9, 2)
        canvas.stamp(edge, x + 2, y + 2, blend(colour, PAPER, 0.7))
    if measure(cell.text, style) > width - 6:
        style = style._replace(size=int(style.size * (width - 8) / measure(cell.text, style)))
    canvas.text(x + width / 2, y + height / 2, cell.text, style, colour, align="centre")
