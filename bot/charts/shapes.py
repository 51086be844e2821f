"""Masks with smooth edges. Pillow draws jagged ones, so each is drawn large and then reduced."""

from functools import lru_cache
from math import cos, pi, sin

from PIL import Image, ImageChops, ImageDraw

_ZOOM = 4


@lru_cache(64)
def disc(diameter: int) -> Image.Image:
    mask = Image.new("L", (diameter * _ZOOM, diameter * _ZOOM))
    ImageDraw.Draw(mask).ellipse((0, 0, mask.width - 1, mask.height - 1), 255)
    return mask.reduce(_ZOOM)


def rounded(width: int, height: int, radius: int) -> Image.Image:
    mask = Image.new("L", (width, height), 255)
    radius = min(radius, width // 2, height // 2)
    if radius < 1:
        return mask
    circle = disc(2 * radius)
    for from_x, to_x in ((0, 0), (radius, width - radius)):
        for from_y, to_y in ((0, 0), (radius, height - radius)):
            corner = circle.crop((from_x, from_y, from_x + radius, from_y + radius))
            mask.paste(corner, (to_x, to_y))
    return mask


@lru_cache(8)
def outline(width: int, height: int, radius: int, thickness: int) -> Image.Image:
    hole = Image.new("L", (width, height))
    inside = rounded(width - 2 * thickness, height - 2 * thickness, radius - thickness)
    hole.paste(inside, (thickness, thickness))
    return ImageChops.subtract(rounded(width, height, radius), hole)


@lru_cache(8)
def star(size: int, points: int = 5, waist: float = 0.48) -> Image.Image:
    mask = Image.new("L", (size * _ZOOM, size * _ZOOM))
    middle = mask.width / 2
    corners = []
    for step in range(2 * points):
        reach, angle = middle * (waist if step % 2 else 1), pi * step / points
        corners.append((middle + reach * sin(angle), middle - reach * cos(angle)))
    ImageDraw.Draw(mask).polygon(corners, 255)
    return mask.reduce(_ZOOM)


def diamond(size: int) -> Image.Image:
    return star(size, points=2, waist=1)
