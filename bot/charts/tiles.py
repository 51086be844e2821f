"""A poster for a film that has none. Its title and year choose the colours and the design."""

from collections.abc import Callable
from math import cos, sin, tau
from random import Random

from PIL import Image, ImageDraw

from bot.charts.canvas import Canvas
from bot.charts.fonts import drawable
from bot.charts.style import INK, Colour, Type, blend
from bot.charts.text import largest_whole

_ZOOM = 2
_SMALLEST_WITH_WORDS = 100  # pixels wide
# A dark ground, a middle tone and a bright one.
_INKS = (
    ((38, 12, 24), (176, 38, 52), (255, 168, 92)),
    ((8, 30, 48), (18, 112, 134), (250, 214, 137)),
    ((28, 16, 58), (112, 58, 170), (255, 138, 160)),
    ((10, 36, 32), (30, 122, 92), (226, 232, 140)),
    ((44, 22, 12), (196, 88, 30), (255, 216, 130)),
    ((12, 20, 56), (44, 82, 190), (150, 222, 255)),
    ((46, 10, 44), (182, 44, 116), (255, 196, 120)),
    ((20, 24, 32), (78, 94, 118), (255, 104, 84)),
    ((6, 34, 44), (16, 134, 140), (255, 140, 110)),
    ((34, 28, 10), (158, 120, 26), (255, 238, 176)),
    ((18, 16, 44), (66, 62, 150), (255, 200, 72)),
    ((30, 10, 12), (128, 22, 30), (244, 232, 214)),
)


class _Sketch:
    """Draws in shares of the width, in tones from 0 (the ground) to 1 (the brightest)."""

    def __init__(self, width: int, height: int, seed: str) -> None:
        self.dice = Random(seed)
        self.ground, self._middle, self._bright = self.dice.choice(_INKS)
        self.image = Image.new("RGB", (width * _ZOOM, height * _ZOOM), self.tone(0.15))
        self.horizon = 0.58 * height / width
        self._pen, self._unit = ImageDraw.Draw(self.image), width * _ZOOM

    def tone(self, level: float) -> Colour:
        if level < 0.5:
            return blend(self.ground, self._middle, 2 * level)
        return blend(self._middle, self._bright, 2 * level - 1)

    def circle(self, x: float, y: float, radius: float, level: float) -> None:
        self._pen.circle((x * self._unit, y * self._unit), radius * self._unit, self.tone(level))

    def shape(self, corners: list[tuple[float, float]], level: float) -> None:
        self._pen.polygon([(x * self._unit, y * self._unit) for x, y in corners], self.tone(level))

    def somewhere(self) -> tuple[float, float]:
        """A point above the title."""
        return self.dice.uniform(0.28, 0.72), self.horizon * self.dice.uniform(0.42, 0.6)


def _rings(sketch: _Sketch) -> None:
    x, y = sketch.somewhere()
    for ring in range(7):
        drift = 0.02 * (6 - ring)
        sketch.circle(x + drift * (0.5 - x) * 4, y + drift, 0.86 - 0.125 * ring, 0.22 + 0.13 * ring)


def _peaks(sketch: _Sketch) -> None:
    sketch.shape([(0, 0), (1, 0), (1, 2), (0, 2)], 0.55)
    sketch.circle(*sketch.somewhere(), 0.2, 1)
    for ridge in range(3):
        base = sketch.horizon * (0.74 + 0.16 * ridge)
        tops = [
            (step / 4, base - (step + ridge) % 2 * sketch.dice.uniform(0.08, 0.24))
            for step in range(5)
        ]
        sketch.shape([*tops, (1, 2), (0, 2)], 0.36 - 0.14 * ridge)


def _rays(sketch: _Sketch) -> None:
    (x, y), rays = sketch.somewhere(), sketch.dice.choice((7, 9, 12))
    for ray in range(rays):
        edges = tau * ray / rays, tau * (ray + 0.5) / rays
        sketch.shape([(x, y), *((x + 3 * cos(edge), y + 3 * sin(edge)) for edge in edges)], 0.48)
    sketch.circle(x, y, 0.2, 0.05)
    sketch.circle(x, y, 0.15, 1)


def _eclipse(sketch: _Sketch) -> None:
    (x, y), angle = sketch.somewhere(), sketch.dice.uniform(0, tau)
    for radius, level in ((0.62, 0.24), (0.45, 0.38), (0.29, 1)):
        sketch.circle(x, y, radius, level)
    sketch.circle(x + 0.07 * cos(angle), y + 0.07 * sin(angle), 0.25, 0.02)


def _skyline(sketch: _Sketch) -> None:
    sketch.shape([(0, 0), (1, 0), (1, 2), (0, 2)], 0.48)
    sketch.circle(*sketch.somewhere(), 0.26, 0.95)
    for lowest, level in ((0.5, 0.27), (0.72, 0.06)):
        for tower in range(8):
            left, right = tower / 8, (tower + 1) / 8
            top = sketch.horizon * sketch.dice.uniform(lowest, lowest + 0.32)
            sketch.shape([(left, top), (right, top), (right, 2), (left, 2)], level)


def _waves(sketch: _Sketch) -> None:
    sketch.circle(sketch.somewhere()[0], sketch.horizon * 0.36, 0.15, 1)
    for wave in range(5):
        base, phase = sketch.horizon * (0.5 + 0.13 * wave), sketch.dice.uniform(0, tau)
        crest = [(step / 32, base + 0.045 * sin(phase + step / 4.5)) for step in range(33)]
        sketch.shape([*crest, (1, 2), (0, 2)], 0.74 - 0.16 * wave)


def _doorway(sketch: _Sketch) -> None:
    x, top = sketch.dice.uniform(0.36, 0.64), sketch.horizon * 0.56
    for arch in range(5):
        reach, level = 0.52 - 0.105 * arch, 0.28 + 0.18 * arch
        sketch.circle(x, top, reach, level)
        sketch.shape([(x - reach, top), (x + reach, top), (x + reach, 2), (x - reach, 2)], level)
    sketch.shape([(0, sketch.horizon), (1, sketch.horizon), (1, 2), (0, 2)], 0.08)


def _searchlights(sketch: _Sketch) -> None:
    for beam in range(4):
        foot, head = sketch.dice.uniform(0.1, 0.9), sketch.dice.uniform(-0.3, 1)
        spread = sketch.dice.uniform(0.14, 0.3)
        sketch.shape([(foot, sketch.horizon * 1.1), (head, 0), (head + spread, 0)], 0.35 + beam / 5)


_DESIGNS: tuple[Callable[[_Sketch], None], ...] = (
    _rings,
    _peaks,
    _rays,
    _eclipse,
    _skyline,
    _waves,
    _doorway,
    _searchlights,
)


def tile(title: str, year: int | None, width: int, height: int) -> Image.Image:
    sketch = _Sketch(width, height, f"{drawable(title)} {year}")
    sketch.dice.choice(_DESIGNS)(sketch)
    canvas = Canvas(height, width)
    canvas.image = sketch.image.reduce(_ZOOM)
    if width >= _SMALLEST_WITH_WORDS:
        _letter(canvas, title, year, sketch)
    return canvas.image


def _letter(canvas: Canvas, title: str, year: int | None, sketch: _Sketch) -> None:
    width, height = canvas.image.size
    unit = min(width, height * 0.85)
    styles = [Type(round(unit * share), 800) for share in (0.17, 0.14, 0.115)]
    style, lines = largest_whole(title, styles, width * 0.88, most=3)
    small = Type(round(unit * 0.095), 600)
    top = height - width * 0.07 - small.leading * 1.1 - style.leading * len(lines)

    dusk = round(height * 0.3)
    canvas.stamp(Image.linear_gradient("L").resize((width, dusk)), 0, top - dusk / 2, sketch.ground)
    canvas.box(0, round(top - dusk / 2) + dusk, width, height, sketch.ground)
    bottom = canvas.lines(width / 2, top, lines, style, INK, align="centre")
    if year:
        y = bottom + small.leading * 0.65
        canvas.text(width / 2, y, str(year), small, sketch.tone(1), align="centre")
