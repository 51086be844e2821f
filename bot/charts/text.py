"""Measuring, shortening, wrapping and setting lines of text."""

from functools import lru_cache
from math import ceil

from PIL import Image, ImageDraw

from bot.charts.fonts import drawable, runs
from bot.charts.style import Type

PAD = 4  # round a set line, for letters that reach past their own width
_LONGEST = 160  # characters: more than any picture has room for


@lru_cache(2048)
def measure(text: str, style: Type) -> float:
    return sum(font.getlength(piece) for piece, font in runs(drawable(text), style))


def fit(text: str, style: Type, room: float) -> str:
    """Cut to fit. A short last word stays, since the parts of a series differ at the end."""
    shown = text = drawable(text)
    kept, last_word = len(text), text.rpartition(" ")[2]
    while kept > 1 and (length := measure(shown, style)) > room:
        kept = max(1, min(kept - 1, int(kept * room / length)))
        tail = f" {last_word}" if 2 * len(last_word) < kept - 2 else ""
        shown = f"{text[: kept - len(tail)].rstrip(' :,')}…{tail}"
    return shown


def wrap(text: str, style: Type, room: float, most: int) -> list[str]:
    """At most so many lines, of which the last is cut to fit."""
    rest, lines = drawable(text)[:_LONGEST], list[str]()
    while len(lines) < most - 1 and (length := measure(rest, style)) > room:
        end = max(1, int(len(rest) * room / length) + 1)
        while end > 1 and measure(rest[:end], style) > room:
            end -= 1
        space = rest.rfind(" ", 0, end + 1)
        if space > 0:
            end = space
        lines.append(rest[:end])
        rest = rest[end:].lstrip()
    return [*lines, fit(rest, style, room)]


def largest_whole(text: str, styles: list[Type], room: float, most: int) -> tuple[Type, list[str]]:
    """The first style in which no word is broken or cut, or else the last; and the lines."""
    whole = drawable(text)
    for style in styles:
        lines = wrap(whole, style, room, most)
        if " ".join(lines) == whole:
            break
    return style, lines


@lru_cache(256)
def stencil(text: str, style: Type) -> Image.Image:
    """One line as a mask, with its capitals in the middle of the height."""
    mask = Image.new("L", (ceil(measure(text, style)) + 2 * PAD, 2 * ceil(style.size * 0.8)))
    pen, x = ImageDraw.Draw(mask), float(PAD)
    baseline = mask.height // 2 + round(style.size * 0.36)
    for piece, font in runs(text, style):
        pen.text((x, baseline), piece, 255, font, anchor="ls")
        x += font.getlength(piece)
    return mask
