"""The one palette and the one type scale.

A picture is 780 pixels wide, so a phone shows it at less than half size. It brings its own dark
ground, and so reads the same in Discord's light and dark themes.
"""

from typing import NamedTuple

WIDTH, MARGIN = 780, 36
INNER = WIDTH - 2 * MARGIN

Colour = tuple[int, ...]
PAPER, PANEL, RULE = (15, 17, 23), (30, 33, 43), (62, 67, 82)
INK, FAINT = (246, 244, 240), (172, 177, 192)
# Gold against blue can be told apart with any kind of colour blindness.
WARM, COOL = (255, 194, 71), (112, 170, 255)


class Type(NamedTuple):
    size: int
    weight: int  # 400 is regular, and 700 bold

    @property
    def bold(self) -> "Type":
        return self._replace(weight=700)

    @property
    def leading(self) -> int:
        """From one line to the next."""
        return round(self.size * 1.16)


CAPTION = Type(26, 500)
BODY = Type(31, 500)
HEADING = Type(38, 700)
TITLE = Type(52, 800)
HERO = Type(104, 800)


def blend(one: Colour, other: Colour, share: float) -> Colour:
    return tuple(round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
