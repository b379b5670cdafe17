"""Finds fonts for a text. ASCII is drawn in Pillow's own, and so is the same on every machine."""

import os
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from PIL import ImageFont, features

_FOLDERS = (
    *("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts"),
    *("/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts"),
    *("${WINDIR}/Fonts", "${LOCALAPPDATA}/Microsoft/Windows/Fonts"),
)
_SUFFIXES = (".ttf", ".otf", ".ttc")
_STYLES = ("bold", "italic", "oblique", "mono", "serif", "light", "thin", "condensed", "narrow")
_PROBE_SIZE = 24
_IN_NO_FONT = "\U0010ffff"


class Run(NamedTuple):
    """A stretch of text in one font: a file's, or for None, Pillow's."""

    text: str
    file: str | None


@lru_cache
def runs(text: str) -> tuple[Run, ...]:
    """The text in few fonts, less the characters that no font has."""
    found = []
    rest = unicodedata.normalize("NFC", text)
    while rest:
        run = _longest_run(rest)
        found += [run] if run.text else []
        rest = rest[len(run.text) or 1 :]
    return tuple(found)


def obstacle(text: str) -> str | None:
    """Why the text cannot be drawn as it is, if it cannot."""
    for letter in unicodedata.normalize("NFC", text):
        if not runs(letter) and unicodedata.category(letter) != "Cf":
            return f"no font on this system has {letter} (U+{ord(letter):04X})"
        if unicodedata.bidirectional(letter) in ("R", "AL") and not features.check("raqm"):
            return "to write from right to left, Pillow needs the FriBiDi library"
    return None


@lru_cache
def load(file: str | None, size: int) -> ImageFont.FreeTypeFont:
    font = ImageFont.truetype(file, size) if file else ImageFont.load_default(size)
    if not isinstance(font, ImageFont.FreeTypeFont):
        raise OSError("PNG and GIF need a Pillow that was built with FreeType")
    return font


def _longest_run(text: str) -> Run:
    best = Run("".join(takewhile(str.isascii, text)), None)
    for file in [] if best.text == text else _installed():
        if len(covered := "".join(_covered(text, file))) > len(best.text):
            best = Run(covered, file)
        if best.text == text:
            break
    return best


def _covered(text: str, file: str) -> Iterator[str]:
    return takewhile(lambda letter: _has(file, letter), text)


@cache
def _has(file: str, letter: str) -> bool:
    """Pillow does not tell what a font holds, but draws all that it lacks alike."""
    try:
        font = ImageFont.truetype(file, _PROBE_SIZE, layout_engine=ImageFont.Layout.BASIC)
        drawn, lacking = (font.getmask(each) for each in (letter, _IN_NO_FONT))
    except OSError:  # It is damaged, or has pictures of a fixed size.
        return False
    return letter == " " or (drawn.size, bytes(drawn)) != (lacking.size, bytes(lacking))


@cache
def _installed() -> list[str]:
    """The system's fonts, the plainest first. Apple's LastResort has a box for every character."""
    folders = (Path(os.path.expanduser(os.path.expandvars(folder))) for folder in _FOLDERS)
    files = [
        file
        for folder in folders
        for file in folder.rglob("*")
        if file.suffix.lower() in _SUFFIXES and file.stem != "LastResort"
    ]

    def fanciness(file: Path) -> tuple[object, ...]:
        name = file.stem.lower()
        return sum(style in name for style in _STYLES), "sans" not in name, len(name), name

    return [str(file) for file in sorted(files, key=fanciness)]
