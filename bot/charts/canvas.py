"""What all charts draw on, and how a chart becomes a file."""

from io import BytesIO
from typing import Literal, NamedTuple, Protocol

from PIL import Image, ImageOps

from bot.charts import shapes
from bot.charts.style import BODY, CAPTION, INK, PAPER, WARM, WIDTH, Colour, Type
from bot.charts.text import PAD, fit, stencil

Align = Literal["left", "centre", "right"]


class Chart(Protocol):
    @property
    def description(self) -> str:
        """For screen readers."""

    def draw(self) -> "Canvas": ...


class Photographic:
    """Marks a chart with posters in it, which is several times smaller and quicker as a JPEG."""


class Score(NamedTuple):
    share: float  # of the scale
    text: str  # as the card words it


def extension(chart: Chart) -> str:
    """Of the file that `encode` gives."""
    return "jpg" if isinstance(chart, Photographic) else "png"


def encode(chart: Chart) -> bytes:
    image, file = chart.draw().image, BytesIO()
    if isinstance(chart, Photographic):
        image.save(file, "JPEG", quality=90, subsampling="4:4:4")
    else:
        image.save(file, "PNG", compress_level=2)
    return file.getvalue()


class Canvas:
    """A fourth number in a colour is its opacity, out of 255."""

    def __init__(self, height: int, width: int = WIDTH, paper: Colour = PAPER) -> None:
        self.image = Image.new("RGB", (width, height), paper)

    def stamp(self, mask: Image.Image, left: float, top: float, colour: Colour) -> None:
        red, green, blue, *opacity = colour
        if opacity:
            mask = mask.point([level * opacity[0] // 255 for level in range(256)])
        self.image.paste((red, green, blue), (round(left), round(top)), mask)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        style: Type = BODY,
        colour: Colour = INK,
        *,
        align: Align = "left",
        room: float = WIDTH,
    ) -> float:
        """One line, centred on `y` and cut to fit in `room`. Returns its width."""
        mask = stencil(fit(text, style, room), style)
        width = mask.width - 2 * PAD
        left = x - {"left": 0, "centre": width / 2, "right": width}[align]
        self.stamp(mask, left - PAD, y - mask.height / 2, colour)
        return width

    def lines(
        self,
        x: float,
        top: float,
        lines: list[str],
        style: Type,
        colour: Colour = INK,
        *,
        align: Align = "left",
    ) -> float:
        """Returns where they end."""
        for place, line in enumerate(lines):
            self.text(x, top + style.leading * (place + 0.5), line, style, colour, align=align)
        return top + style.leading * len(lines)

    def upright_text(
        self, x: float, bottom: float, text: str, style: Type, colour: Colour, room: float
    ) -> None:
        """Reads from the bottom up, centred on `x`."""
        mask = stencil(fit(text, style, room), style).transpose(Image.Transpose.ROTATE_90)
        self.stamp(mask, x - mask.width / 2, bottom - mask.height + PAD, colour)

    def label(self, x: float, y: float, text: str, room: float, colour: Colour = WARM) -> None:
        """The small capitals above a title."""
        self.text(x, y, text.upper(), CAPTION.bold, colour, room=room)

    def box(
        self, left: float, top: float, width: float, height: float, colour: Colour, radius: int = 0
    ) -> None:
        if round(width) >= 1 and round(height) >= 1:
            self.stamp(shapes.rounded(round(width), round(height), radius), left, top, colour)

    def dot(self, x: float, y: float, diameter: int, colour: Colour) -> None:
        self.stamp(shapes.disc(diameter), x - diameter / 2, y - diameter / 2, colour)

    def picture(self, image: Image.Image, left: float, top: float, radius: int) -> None:
        mask = shapes.rounded(image.width, image.height, radius)
        self.image.paste(image, (round(left), round(top)), mask)

    def stars(self, left: float, y: float, share: float, size: int) -> None:
        """Five stars, filled as far as the share."""
        star = shapes.star(size)
        for place in range(5):
            x, filled = left + place * size * 1.08, min(max(share * 5 - place, 0), 1)
            self.stamp(star, x, y - size / 2, (*INK, 50))
            self.stamp(star.crop((0, 0, round(size * filled), size)), x, y - size / 2, WARM)

    def glow(self, source: Image.Image, height: int) -> None:
        """Light the top of the picture in the source's colours, dimly enough to read over."""
        size = self.image.width, min(height, self.image.height)
        patches = source.resize((3, 2), Image.Resampling.BOX)
        light = patches.resize((48, 48), Image.Resampling.BICUBIC)
        light = light.point([min(level, 90 + level // 3) // 2 for level in range(256)] * 3)
        fade = ImageOps.invert(Image.linear_gradient("L")).resize(light.size)
        light = Image.composite(light, Image.new("RGB", light.size, PAPER), fade)
        self.image.paste(light.resize(size, Image.Resampling.BILINEAR))
