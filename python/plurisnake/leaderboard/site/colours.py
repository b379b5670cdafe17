"""Turns the operator's accent into colours that are legible in both themes."""

from typing import TypeAlias

from PIL import ImageColor

Rgb: TypeAlias = tuple[int, ...]

MAX_LENGTH = 40
# WCAG's minimum for text. Links are drawn in the accent.
MIN_CONTRAST = 4.5
STEPS = 50
# The backgrounds in theme.css that are closest to a legible accent.
_LIGHT_PAGE, _DARK_CARD = (0xF4, 0xF2, 0xED), (0x1B, 0x1E, 0x2B)


def parse(text: str) -> Rgb | None:
    try:
        rgb = ImageColor.getrgb(text if len(text) <= MAX_LENGTH else "")
    except ValueError:
        return None
    return rgb if len(rgb) == 3 and max(rgb) <= 255 else None


def style_sheet(accent: str) -> str:
    """Built from numbers alone, so that none of the operator's text reaches the CSS."""
    rgb = parse(accent) or ()
    light, dark = _legible(rgb, _LIGHT_PAGE, towards=0), _legible(rgb, _DARK_CARD, towards=255)
    return (
        f":root{{--accent:#{bytes(light).hex()}}}"
        f"@media (prefers-color-scheme:dark){{:root{{--accent:#{bytes(dark).hex()}}}}}"
    )


def _legible(rgb: Rgb, background: Rgb, towards: int) -> Rgb:
    """The colour, darkened or lightened no more than it needs."""
    mixes = (
        tuple(round(part + (towards - part) * step / STEPS) for part in rgb)
        for step in range(STEPS + 1)
    )
    return next(mix for mix in mixes if _contrast(mix, background) >= MIN_CONTRAST)


def _contrast(one: Rgb, other: Rgb) -> float:
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(rgb: Rgb) -> float:
    """Relative luminance, as WCAG defines it."""
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4
        for part in (byte / 255 for byte in rgb)
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
