"""What all charts draw with."""

from functools import lru_cache
from io import BytesIO
from typing import Literal, Protocol

from PIL import Image, ImageDraw

from bot.charts.fonts import runs

WIDTH, MARGIN, TEXT = 760, 26, 30

Colour = tuple[int, ...]
PAPER, PANEL, RULE = (30, 31, 38), (44, 46, 56), (72, 75, 88)
INK, FAINT = (240, 240, 244), (165, 169, 182)
# Amber against blue can be told apart with any kind of colour blindness.
WARM, COOL = (245, 180, 70), (100, 160, 240)


class Chart(Protocol):
    @property
    def description(self) -> str:
        """For screen readers."""

    def draw(self) -> "Canvas": ...


def png(chart: Chart) -> bytes:
    picture = BytesIO()
    chart.draw().image.save(picture, "PNG", compress_level=2)
    return picture.getvalue()


def blend(one: Colour, other: Colour, share: float) -> Colour:
    return tuple(round(a + (b - a) * share) for a, b in zip(one, other, strict=True))


class Canvas:
    def __init__(self, height: int, width: int = WIDTH, paper: Colour = PAPER) -> None:
        self.image = Image.new("RGB", (width, height), paper)
        self.pen = ImageDraw.Draw(self.image, "RGBA")

    def text(
        self,
        x: float,
        y: float,
        text: str,
        colour: Colour = INK,
        *,
        size: int = TEXT,
        bold: bool = False,
        align: Literal["left", "centre", "right"] = "left",
        room: float = WIDTH,
    ) -> None:
        """One line, centred on `y`, and cut to fit in `room`."""
        text = fit(text, room, size, bold)
        if align != "left":
            x -= measure(text, size, bold) / (2 if align == "centre" else 1)
        for piece, font in runs(text, size, bold):
            self.pen.text((x, y + size * 0.36), piece, colour, font, anchor="ls")
            x += font.getlength(piece)

    def upright_text(
        self, x: float, bottom: float, text: str, room: int, colour: Colour = INK
    ) -> None:
        """Reads from the bottom up, centred on `x`."""
        height = TEXT + 12
        strip = Canvas(height, room)
        strip.text(0, height / 2, text, colour, room=room)
        self.image.paste(
            strip.image.rotate(90, expand=True), (int(x - height / 2), int(bottom - room))
        )

    def box(self, left: float, top: float, right: float, bottom: float, colour: Colour) -> None:
        if right - left >= 1 and bottom - top >= 1:
            self.pen.rounded_rectangle((left, top, right, bottom), 6, colour)


@lru_cache(4096)
def measure(text: str, size: int = TEXT, bold: bool = False) -> float:
    return sum(font.getlength(piece) for piece, font in runs(text, size, bold))


def fit(text: str, room: float, size: int = TEXT, bold: bool = False) -> str:
    """Cut from the middle: the parts of a series differ at the end."""
    kept, shown = len(text), text
    while kept > 3 and (length := measure(shown, size, bold)) > room:
        kept = max(3, min(kept - 1, int(kept * room / length)))
        shown = f"{text[: kept - kept // 3].rstrip()}…{text[-(kept // 3) :].lstrip()}"
    return shown
