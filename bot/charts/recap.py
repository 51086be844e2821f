"""The pages of a recap: the year's wall, the awards, and a member's own."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from bot.charts import wall
from bot.charts.art import Cover, Face
from bot.charts.canvas import Canvas, Photographic
from bot.charts.plots import columns
from bot.charts.style import (
    BODY,
    CAPTION,
    FAINT,
    INK,
    INNER,
    MARGIN,
    PANEL,
    TITLE,
    WARM,
    WIDTH,
)
from bot.charts.text import largest_whole, wrap

_HEAD, _TOTALS, _CHART, _AWARD, _GAP, _FOOT = 140, 116, 190, 186, 14, 62


class Total(NamedTuple):
    figure: str
    noun: str


class Award(NamedTuple):
    name: str
    winner: Cover | Face
    why: str


@dataclass(frozen=True)
class RecapPage(Photographic):
    """A heading, then whichever of the other parts it is given, in this order."""

    label: str
    heading: str
    face: Face | None = None
    totals: Sequence[Total] = ()
    films: Sequence[wall.Hung] = ()
    awards: Sequence[Award] = ()
    timeline: Sequence[tuple[str, int]] = ()  # films in each month or year
    note: str = ""  # what it counts

    @property
    def description(self) -> str:
        sentences = [
            f"{self.heading} ({self.label})",
            ", ".join(f"{figure} {noun}" for figure, noun in self.totals),
            wall.listed(self.films),
            *(f"{name}: {winner.name}, {why}" for name, winner, why in self.awards),
            self.note,
        ]
        return ".\n".join(filter(None, sentences))

    def draw(self) -> Canvas:
        films_top = _HEAD + (_TOTALS if self.totals else 0)
        awards_top = films_top + wall.height_of(self.films)
        timeline_top = awards_top + ceil(len(self.awards) / 2) * (_AWARD + _GAP)
        bottom = timeline_top + (_CHART if self.timeline else 0)
        canvas = Canvas(bottom + _FOOT)

        covers = [film.cover for film in self.films]
        covers += [award.winner for award in self.awards if isinstance(award.winner, Cover)]
        if covers:
            canvas.glow(covers[0].image(24, 36), 700)
        self._head(canvas)
        for place, (figure, noun) in enumerate(self.totals):
            room = INNER / len(self.totals)
            x = MARGIN + room * place
            canvas.text(x, _HEAD + 26, figure, TITLE, WARM, room=room - 8)
            canvas.text(x, _HEAD + 72, noun, CAPTION, FAINT, room=room - 8)
        wall.hang(canvas, self.films, films_top)
        for place, award in enumerate(self.awards):
            row, column = divmod(place, 2)
            alone = place == len(self.awards) - 1 and column == 0
            width = INNER if alone else (INNER - _GAP) // 2
            left, top = MARGIN + column * (width + _GAP), awards_top + row * (_AWARD + _GAP)
            _award(canvas, award, left, top, width)
        if self.timeline:
            columns(canvas, self.timeline, timeline_top + 10, bottom - 6)
        canvas.text(MARGIN, bottom + 22, self.note, CAPTION, FAINT, room=INNER - 120)
        canvas.text(WIDTH - MARGIN, bottom + 22, "Matinee", CAPTION.bold, WARM, align="right")
        return canvas

    def _head(self, canvas: Canvas) -> None:
        left = MARGIN
        if self.face:
            self.face.put(canvas, MARGIN + 44, MARGIN + 40, 88)
            left += 108
        room = WIDTH - MARGIN - left
        canvas.label(left, MARGIN + 10, self.label, room)
        canvas.text(left, MARGIN + 56, self.heading, TITLE, room=room)


def _award(canvas: Canvas, award: Award, left: float, top: float, width: int) -> None:
    canvas.box(left, top, width, _AWARD, PANEL, radius=16)
    if isinstance(award.winner, Cover):
        award.winner.put(canvas, left + 14, top + (_AWARD - 144) / 2, 96)
        winner = award.winner.title
    else:
        award.winner.put(canvas, left + 62, top + _AWARD / 2, 96)
        winner = award.winner.name
    x, room = left + 124, width - 134
    style, lines = largest_whole(winner, [BODY.bold, CAPTION.bold], room, most=2)
    why = wrap(award.why, CAPTION, room, most=2)
    height = CAPTION.leading * (1 + len(why)) + style.leading * len(lines) + 10
    y = top + (_AWARD - height) / 2
    canvas.text(x, y + CAPTION.leading / 2, award.name, CAPTION.bold, WARM, room=room)
    y = canvas.lines(x, y + CAPTION.leading + 5, lines, style, INK)
    canvas.lines(x, y + 5, why, CAPTION, FAINT)
