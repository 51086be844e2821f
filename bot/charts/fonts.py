"""A font for every character: Inter, which has Latin, Greek and Cyrillic, then the system's."""

import os
import unicodedata
from functools import cache, lru_cache
from pathlib import Path

import fontpkg
from PIL import ImageFont

from bot.charts.style import BODY, Type

Font = ImageFont.FreeTypeFont

_FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    "~/Library/Fonts",
    "%WINDIR%/Fonts",
)
_IN_NO_FONT = "\U0010ffff"
_OPTICAL_SIZES = 14, 32  # Inter's letters are drawn tighter for headlines than for small text


def runs(text: str, style: Type) -> list[tuple[str, Font]]:
    """The text in pieces that each have one font."""
    if text.isascii():
        return [(text, _font(_inter(), style))]
    pieces: list[tuple[str, Path]] = []
    for character in text:
        current = pieces[-1][1] if pieces else None
        # Spaces and marks stay with their words, or Arabic would be laid out word by word.
        if current and not character.isalpha() and _has(current, character):
            file = current
        else:
            file = _file_for(character)
        before = pieces.pop()[0] if file == current else ""
        pieces.append((before + character, file))
    return [(piece, _font(file, style)) for piece, file in pieces]


def drawable(text: str) -> str:
    """The text on one line, without the emoji and control codes that would come out as boxes.

    A name that is nothing but emoji is spelt out.
    """
    words = unicodedata.normalize("NFC", text).split()
    kept = " ".join("".join(map(_as_drawn, word)) for word in words).split()
    return " ".join(kept) or (unicodedata.name(words[0][0], "").title() if words else "")


def warm_up() -> None:
    """Look through the font folders now, so that no member waits for it."""
    _inter()
    _installed()


@lru_cache(4096)
def _as_drawn(character: str) -> str:
    kind = unicodedata.category(character)[0]
    if kind == "C" or "VARIATION SELECTOR" in unicodedata.name(character, ""):
        return ""
    if _has(_inter(), character):
        return character
    # The ornate letters of many a Discord name become plain ones.
    return "" if kind == "S" else unicodedata.normalize("NFKC", character)


@cache
def _inter() -> Path:
    return Path(fontpkg.path("Inter"))


@cache
def _installed() -> list[Path]:
    """Plain sans-serif faces first."""

    def plainness(file: Path) -> tuple[bool, bool, int, str]:
        return "Sans" not in file.name, "Regular" not in file.name, len(file.name), file.name

    folders = (Path(os.path.expandvars(folder)).expanduser() for folder in _FOLDERS)
    files = (file for folder in folders for file in folder.rglob("*.[ot]t[fc]"))
    return sorted(files, key=plainness)


_found: list[Path] = []  # tried first: the next letter is probably in the same script


@lru_cache(4096)
def _file_for(character: str) -> Path:
    for file in (_inter(), *_found):
        if _has(file, character):
            return file
    for file in _installed():
        if _has(file, character):
            _found.append(file)
            return file
    return _inter()


@lru_cache(4096)
def _has(file: Path, character: str) -> bool:
    """Pillow cannot list a font's characters, but it draws all the missing ones alike."""
    try:
        font = ImageFont.truetype(file, BODY.size, layout_engine=ImageFont.Layout.BASIC)
        return bytes(font.getmask(character)) != bytes(font.getmask(_IN_NO_FONT))
    except OSError:  # not every file in a font folder can be drawn at any size
        return False


@lru_cache(16)  # each open font holds about half a megabyte
def _font(file: Path, style: Type) -> Font:
    font = ImageFont.truetype(file, style.size)
    if file == _inter():
        smallest, largest = _OPTICAL_SIZES
        font.set_variation_by_axes([min(max(style.size * 0.7, smallest), largest), style.weight])
    return font
