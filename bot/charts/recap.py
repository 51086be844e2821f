"""The year's recap, as one picture."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.charts.canvas import FAINT, MARGIN, PANEL, WARM, WIDTH, Canvas
from bot.charts.plots import columns

_AWARD = 138
_AWARDS_TOP = 500


@dataclass(frozen=True)
class Poster:
    description: str
    totals: Sequence[tuple[str, str]]  # figure, what it counts
    by_month: Sequence[int]
    awards: Sequence[tuple[str, str, str]]  # award, winner, why

    def draw(self) -> Canvas:
        canvas = Canvas(_AWARDS_TOP + _AWARD * len(self.awards) + 70)
        inner = WIDTH - 2 * MARGIN
        canvas.text(
            WIDTH / 2, 76, self.description, WARM, size=52, bold=True, align="centre", room=inner
        )
        for place, (figure, noun) in enumerate(self.totals):
            x = MARGIN + inner * (place + 0.5) / len(self.totals)
            canvas.text(x, 180, figure, size=60, bold=True, align="centre")
            canvas.text(x, 236, noun, FAINT, align="centre")
        columns(
            canvas, list(zip("JFMAMJJASOND", self.by_month, strict=True)), 280, _AWARDS_TOP - 14
        )
        for place, (award, winner, why) in enumerate(self.awards):
            y = _AWARDS_TOP + _AWARD * place
            canvas.box(MARGIN, y, WIDTH - MARGIN, y + _AWARD - 14, PANEL)
            canvas.text(2 * MARGIN, y + 34, award.upper(), WARM, size=24, bold=True)
            canvas.text(WIDTH - 2 * MARGIN, y + 34, why, FAINT, size=26, align="right", room=400)
            canvas.text(2 * MARGIN, y + 84, winner, size=36, bold=True, room=inner - 2 * MARGIN)
        canvas.text(WIDTH / 2, canvas.image.height - 42, "Matinee", FAINT, size=26, align="centre")
        return canvas
