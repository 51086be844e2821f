"""A wall of posters with their scores."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from bot.charts import shapes
from bot.charts.art import Cover
from bot.charts.canvas import Canvas, Photographic
from bot.charts.style import BODY, CAPTION, FAINT, HEADING, INK, INNER, MARGIN, PAPER, WARM, WIDTH
from bot.charts.text import measure

_GAP, _UNDER = 14, 46


class Hung(NamedTuple):
    cover: Cover
    figure: str  # under the poster
    place: int | None = None  # on a board


@dataclass(frozen=True)
class Wall(Photographic):
    """Best with 8 or 12 films, and legible with 24."""

    heading: str
    films: Sequence[Hung]
    note: str = ""  # what it counts
    starred: bool = True  # the figures are scores

    @property
    def description(self) -> str:
        return f"{self.heading}: {listed(self.films)}"

    def draw(self) -> Canvas:
        top = MARGIN + (92 if self.note else 60)
        canvas = Canvas(top + height_of(self.films) + MARGIN - 14)
        if self.films:
            canvas.glow(self.films[0].cover.image(24, 36), 520)
        canvas.text(MARGIN, MARGIN + 16, self.heading, HEADING, room=INNER)
        canvas.text(MARGIN, MARGIN + 58, self.note, CAPTION, FAINT, room=INNER)
        hang(canvas, self.films, top, starred=self.starred)
        return canvas


def listed(films: Sequence[Hung]) -> str:
    return ", ".join(f"{film.cover.name} {film.figure}" for film in films)


def height_of(films: Sequence[Hung]) -> int:
    columns, width = _layout(len(films))
    return ceil(len(films) / columns) * (width * 3 // 2 + _UNDER + 8)


def hang(canvas: Canvas, films: Sequence[Hung], top: float, *, starred: bool = True) -> None:
    columns, width = _layout(len(films))
    height = width * 3 // 2
    style = BODY.bold if columns <= 4 else CAPTION.bold
    for index, (cover, figure, place) in enumerate(films):
        row, column = divmod(index, columns)
        in_row = min(columns, len(films) - row * columns)
        left = (WIDTH + _GAP - in_row * (width + _GAP)) / 2 + column * (width + _GAP)
        y = top + row * (height + _UNDER + 8)
        cover.put(canvas, left, y, width)
        if place is not None:
            badge = max(38, measure(str(place), CAPTION.bold) + 18)
            canvas.box(left - 5, y - 5, badge, 38, WARM if place == 1 else INK, radius=19)
            canvas.text(
                left - 5 + badge / 2, y + 14, str(place), CAPTION.bold, PAPER, align="centre"
            )

        y += height + _UNDER / 2
        star = style.size if starred else 0
        length = min(measure(figure, style), width - star) + star * 1.2
        x = left + (width - length) / 2
        if starred:
            canvas.stamp(shapes.star(star), x, y - star / 2, WARM)
        canvas.text(x + star * 1.2, y, figure, style, INK, room=width - star)


def _layout(films: int) -> tuple[int, int]:
    """How many posters go in a row, and how wide each is."""
    if films <= 3 or films in (5, 6):
        columns = 3
    elif films in (9, 10) or 12 < films <= 15:
        columns = 5
    else:
        columns = 4 if films <= 12 else 6
    return columns, (INNER - _GAP * (columns - 1)) // columns
