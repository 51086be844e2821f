"""A night's reveal: the film, the verdict, and every face at its score."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from bot.charts import shapes
from bot.charts.art import Cover, Face
from bot.charts.canvas import Canvas, Photographic, Score
from bot.charts.plots import ticks
from bot.charts.style import (
    BODY,
    CAPTION,
    COOL,
    FAINT,
    HEADING,
    HERO,
    INK,
    INNER,
    MARGIN,
    PANEL,
    RULE,
    TITLE,
    WARM,
    WIDTH,
)
from bot.charts.text import largest_whole, measure, wrap

_POSTER = 240
_PANEL_TOP = MARGIN + _POSTER * 3 // 2 + 28
_AXIS_LEFT, _AXIS_WIDTH = MARGIN + 48, INNER - 96
_TALLEST_PILE = 270
_MOST_WITH_GUESSES, _MOST_NAMED = 12, 27  # under the scale. The card's text has everyone.


class Vote(NamedTuple):
    face: Face
    score: Score
    guess: Score | None = None  # what the bot expected of this member


@dataclass(frozen=True)
class Reveal(Photographic):
    cover: Cover
    verdict: Score
    scale: float
    votes: Sequence[Vote]
    guess: Score | None = None  # what the bot expected of the room
    picker: Face | None = None
    rank: str = ""  # "No. 3 of 41 nights"
    label: str = "The verdict"

    @property
    def description(self) -> str:
        sentences = [
            f"{self.cover.name}: {self.verdict.text} out of {self.scale:g}",
            self.rank,
            f"Picked by {self.picker.name}" if self.picker else "",
            f"I guessed {self.guess.text}" if self.guess else "",
            ", ".join(f"{vote.face.name} {vote.score.text}" for vote in self._highest_first),
        ]
        return ". ".join(filter(None, sentences))

    @property
    def _highest_first(self) -> list[Vote]:
        return sorted(self.votes, key=lambda vote: -vote.score.share)

    def draw(self) -> Canvas:
        votes = self._highest_first
        piles, roll = _Piles(votes), _Roll(votes if len(votes) <= _MOST_NAMED else [])
        axis = _PANEL_TOP + 26 + piles.height + 14
        panel_bottom = axis + (104 if self.guess else 60)
        canvas = Canvas(round(panel_bottom + roll.height + MARGIN))

        poster = self.cover.image(_POSTER, _POSTER * 3 // 2)
        canvas.glow(poster, 760)
        canvas.picture(poster, MARGIN, MARGIN, radius=14)
        self._headline(canvas)
        canvas.box(MARGIN, _PANEL_TOP, INNER, panel_bottom - _PANEL_TOP, PANEL, radius=20)
        self._axis(canvas, axis)
        piles.put(canvas, axis - 14)
        roll.put(canvas, panel_bottom)
        return canvas

    def _headline(self, canvas: Canvas) -> None:
        left = MARGIN + _POSTER + 32
        room = WIDTH - MARGIN - left
        canvas.label(left, MARGIN + 12, self.label, room)
        style, lines = largest_whole(self.cover.title, [TITLE], room, most=1)
        if lines != [self.cover.title]:
            style, lines = largest_whole(self.cover.title, [HEADING, BODY.bold], room, most=2)
        y, x = canvas.lines(left, MARGIN + 36, lines, style) + 24, float(left)
        if self.cover.year:
            x += canvas.text(x, y, str(self.cover.year), CAPTION, FAINT) + 18
        if self.picker:
            self.picker.put(canvas, x + 17, y, 34)
            picked = f"Picked by {self.picker.name}"
            canvas.text(x + 44, y, picked, CAPTION, FAINT, room=left + room - x - 44)

        bottom = MARGIN + _POSTER * 3 // 2
        width = canvas.text(left - 3, bottom - 118, self.verdict.text, HERO, WARM)
        canvas.text(left + width + 8, bottom - 94, f"/ {self.scale:g}", HEADING, FAINT)
        canvas.stars(left, bottom - 26, self.verdict.share, 34)
        rank = wrap(self.rank, CAPTION.bold, room - 204, most=2)
        canvas.lines(left + 204, bottom - 26 - CAPTION.leading * len(rank) / 2, rank, CAPTION.bold)

    def _axis(self, canvas: Canvas, y: float) -> None:
        canvas.box(_AXIS_LEFT - 3, y - 3, _AXIS_WIDTH + 6, 6, RULE, radius=3)
        canvas.box(_AXIS_LEFT - 3, y - 3, _AXIS_WIDTH * self.verdict.share + 3, 6, WARM, radius=3)
        for tick in ticks(self.scale, most=10):
            x = _place(tick.share)
            canvas.dot(x, y, 12, WARM if tick.share <= self.verdict.share else RULE)
            canvas.text(x, y + 32, tick.text, CAPTION, FAINT, align="centre")
        if not self.guess:
            return
        x, words = _place(self.guess.share), f"I guessed {self.guess.text}"
        canvas.stamp(shapes.diamond(34), x - 17, y - 17, PANEL)
        canvas.stamp(shapes.diamond(24), x - 12, y - 12, COOL)
        width = measure(words, CAPTION.bold) + 28
        left = min(max(x - 9, MARGIN + 24), WIDTH - MARGIN - 24 - width)
        canvas.stamp(shapes.diamond(18), left, y + 63, COOL)
        canvas.text(left + 28, y + 72, words, CAPTION.bold, COOL)


def _place(share: float) -> float:
    return _AXIS_LEFT + _AXIS_WIDTH * min(max(share, 0), 1)


class _Piles:
    """Each face is above its exact score, in the lowest row where it touches no other."""

    def __init__(self, votes: Sequence[Vote]) -> None:
        for self._size in (72, 58, 48, 40):
            self._rows = self._stack(votes)
            if len(self._rows) * (self._size + 4) <= _TALLEST_PILE:
                break
        gaps = max(len(self._rows) - 1, 1)
        self._step = min(self._size + 4, (_TALLEST_PILE - self._size) / gaps)
        self.height = self._size + self._step * max(len(self._rows) - 1, 0)

    def _stack(self, votes: Sequence[Vote]) -> list[list[Vote]]:
        rows: list[list[Vote]] = []
        for vote in votes:
            x = _place(vote.score.share)
            free = (row for row in rows if _place(row[-1].score.share) - x >= self._size + 2)
            if row := next(free, None):
                row.append(vote)
            else:
                rows.append([vote])
        return rows

    def put(self, canvas: Canvas, floor: float) -> None:
        for level, row in reversed(list(enumerate(self._rows))):
            y = floor - self._size / 2 - level * self._step
            for vote in row:
                x = _place(vote.score.share)
                canvas.dot(x, y, self._size + 6, PANEL)
                vote.face.put(canvas, x, y, self._size)


class _Roll:
    """Everyone by name, down the columns."""

    def __init__(self, votes: Sequence[Vote]) -> None:
        self._votes, self._roomy = votes, len(votes) <= _MOST_WITH_GUESSES
        self._with_guesses = self._roomy and any(vote.guess for vote in votes)
        self._columns = 2 if self._roomy else 3
        self._row = 73 if self._with_guesses else 46
        self._rows = ceil(len(votes) / self._columns)
        self.height = 18 + self._row * self._rows - 10 if votes else 0

    def put(self, canvas: Canvas, top: float) -> None:
        gutter = 44 if self._roomy else 26
        width = (INNER - gutter * (self._columns - 1)) / self._columns
        size = 56 if self._with_guesses else 36
        style = BODY if self._roomy else CAPTION
        figure = HEADING if self._with_guesses else style.bold
        for place, (face, score, guess) in enumerate(self._votes):
            column, row = divmod(place, self._rows)
            left, y = MARGIN + column * (width + gutter), top + 18 + self._row * (row + 0.5)
            face.put(canvas, left + size / 2, y, size)
            taken = canvas.text(left + width, y, score.text, figure, WARM, align="right")
            x, room = left + size + 12, width - size - taken - 22
            if guess and self._with_guesses:
                canvas.text(x, y - 14, face.name, style, INK, room=room)
                canvas.text(x, y + 18, f"I guessed {guess.text}", CAPTION, FAINT, room=room)
            else:
                canvas.text(x, y, face.name, style, INK, room=room)
