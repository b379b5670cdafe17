"""The colours of every picture. They match those of the browser's board."""

from typing import NamedTuple

BOARD = "#1b1e2b"
WELL = "#272b3c"
GATE_WELL = "#0c0d14"
MUTED = "#9aa1b9"
TEXT = "#eceef6"
WHITE = "#ffffff"
INK = "#1b1d29"
ACCENT = "#7ea2ff"
GOOD = "#5fd388"
BAD = "#ff8590"
FAULT = "#ff5c6c"


class Hue(NamedTuple):
    """One of the games' colours: `ink` reads on `fill`, and `pale` is for PluriSnake's squares."""

    name: str
    fill: str
    ink: str
    pale: str

    @property
    def letter(self) -> str:
        return self.name[0].upper()


HUES = (
    Hue("red", "#dc3545", WHITE, "#f5a3aa"),
    Hue("orange", "#f7891e", INK, "#fcc48c"),
    Hue("yellow", "#f7d22e", INK, "#fbeb9b"),
    Hue("green", "#4fba4a", INK, "#a9dfa2"),
    Hue("teal", "#1cc2c9", INK, "#9be5e8"),
    Hue("blue", "#3468eb", WHITE, "#a3bbf8"),
    Hue("purple", "#9147db", WHITE, "#cfaef2"),
)


def blend(colour: str, other: str, share: float) -> str:
    """`colour` with `share` of `other` mixed in."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(ours + (theirs - ours) * share) for ours, theirs in pairs).hex()
