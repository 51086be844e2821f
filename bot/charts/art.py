"""Films' covers and members' faces: a picture of their own, and the parts of larger ones."""

from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from zlib import crc32

from PIL import Image, ImageOps

from bot.charts.canvas import Canvas, Photographic
from bot.charts.fonts import drawable
from bot.charts.style import INK, PAPER, Type, blend
from bot.charts.tiles import tile

Art = bytes | Path | None

_THUMBNAIL = 240
_FACE_COLOURS = (
    (190, 62, 78),
    (184, 92, 30),
    (128, 116, 24),
    (34, 128, 88),
    (20, 124, 146),
    (58, 104, 204),
    (118, 84, 200),
    (172, 62, 148),
    (78, 122, 40),
    (92, 104, 132),
    (146, 88, 66),
)


@dataclass(frozen=True)
class Cover(Photographic):
    """A film's poster, or a tile drawn from its title."""

    title: str
    year: int | None = None
    art: Art = None

    @property
    def name(self) -> str:
        return f"{self.title} ({self.year})" if self.year else self.title

    @property
    def description(self) -> str:
        return f"Poster of {self.name}" if self.art else f"Title card of {self.name}"

    def image(self, width: int, height: int) -> Image.Image:
        poster = _opened(self.art, width, height)
        if poster is None:
            return tile(self.title, self.year, width, height)
        if 0.85 < (poster.width / poster.height) / (width / height) < 1.18:
            return ImageOps.fit(poster, (width, height), Image.Resampling.BICUBIC)
        return _matted(poster, width, height)

    def draw(self) -> Canvas:
        """A square, since Discord would crop a thumbnail to one."""
        canvas = Canvas(_THUMBNAIL, _THUMBNAIL)
        canvas.image = self.image(_THUMBNAIL, _THUMBNAIL)
        return canvas

    def put(self, canvas: Canvas, left: float, top: float, width: int) -> None:
        canvas.picture(self.image(width, width * 3 // 2), left, top, radius=max(4, width // 18))


@dataclass(frozen=True)
class Face(Photographic):
    """A member's avatar, or their initials."""

    name: str
    art: Art = None

    @property
    def description(self) -> str:
        return self.name

    @property
    def initials(self) -> str:
        """Of the first and last word. One word gives two letters, to tell Jed from Jamie."""
        words = ["".join(filter(str.isalnum, word)) for word in drawable(self.name).split()]
        words = [word for word in words if word] or ["?"]
        first = words[0][0].upper()
        if first == first.lower() and first.isalpha():  # a script without capitals
            return first
        rest = words[-1] if len(words) > 1 else words[0][1:]
        if rest.isdecimal():  # m01 and m02, or Player 11 and Player 12
            return first + str(int(rest[-2:]))
        return first + (rest[:1].upper() if len(words) > 1 else rest[:1].lower())

    def image(self, size: int) -> Image.Image:
        if avatar := _opened(self.art, size, size):
            return ImageOps.fit(avatar, (size, size), Image.Resampling.BICUBIC)
        colour = _FACE_COLOURS[crc32(self.name.encode(errors="replace")) % len(_FACE_COLOURS)]
        share = 0.42 if len(self.initials) < 3 else 0.36
        canvas, style = Canvas(size, size, colour), Type(round(size * share), 700)
        canvas.text(size / 2, size / 2, self.initials, style, INK, align="centre")
        return canvas.image

    def draw(self) -> Canvas:
        canvas = Canvas(_THUMBNAIL, _THUMBNAIL)
        canvas.image = self.image(_THUMBNAIL)
        return canvas

    def put(self, canvas: Canvas, x: float, y: float, size: int) -> None:
        """As a disc centred on the point."""
        canvas.picture(self.image(size), x - size / 2, y - size / 2, radius=size // 2)


def _opened(art: Art, width: int, height: int) -> Image.Image | None:
    if art is None:
        return None
    try:
        with Image.open(BytesIO(art) if isinstance(art, bytes) else art) as image:
            image.draft("RGB", (width, height))
            return image.convert("RGB")
    except OSError:  # the cache may be emptied at any moment
        return None


def _matted(poster: Image.Image, width: int, height: int) -> Image.Image:
    """The whole poster, on a ground of its own colour."""
    whole = ImageOps.contain(poster, (width, height), Image.Resampling.BICUBIC)
    average = tuple(whole.resize((1, 1), Image.Resampling.BOX).tobytes())
    mat = Image.new("RGB", (width, height), blend(average, PAPER, 0.6))
    mat.paste(whole, ((width - whole.width) // 2, (height - whole.height) // 2))
    return mat
