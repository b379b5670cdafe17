"""What a game must bring to be drawn, played and screened."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Protocol

from plurisnake import _native
from plurisnake.drawing.frames import Frame
from plurisnake.drawing.scene import Shape
from plurisnake.drawing.sheet import Sheet
from plurisnake.drawing.tile import Tile
from plurisnake.games.draft import Draft

_DESCRIPTIONS = {game["name"]: game for game in _native.GAMES}


class Artist(Protocol):
    """Draws the board as shapes, in which a cell is one unit wide."""

    def pictures(self, frame: Frame) -> int: ...
    def draw(self, before: Frame, after: Frame, time: float) -> Iterator[Shape]: ...
    def mark(self, code: Any, width: int) -> Iterator[Shape]: ...


class Cells(Protocol):
    """Draws the board in a terminal: `write` the small one, and `tiles` the large one."""

    #: The lines from one row of the small board to the next.
    ROW_PITCH: int
    LEGEND: str
    ASCII_LEGEND: str

    def write(self, sheet: Sheet, frame: Frame, symbols: bool) -> None: ...
    def tiles(self, frame: Frame) -> Iterator[Tile]: ...


@dataclass(frozen=True, kw_only=True)
class Game:
    name: str
    scene: Artist
    cells: Cells
    #: Given a position and a move that it refuses, the cells that the move passed on its way.
    refused_path: Callable[[Any, Any], tuple[int, ...]] = lambda game, move: ()

    draft: type[Draft]
    #: The game in a sentence or two, for a home page.
    summary: str
    #: The rules, for a player.
    help: str
    #: One line on how to make a move in a terminal, and the keys that are this game's own.
    prompt: str
    keys: dict[str, str]

    #: Whether people clear the board as well as the solver does.
    people_reach_par: bool
    #: The score for clearing the board, before any bonus.
    clear_score: int
    #: How far apart the values lie around which scores gather.
    score_step: int

    @property
    def title(self) -> str:
        title: str = _DESCRIPTIONS[self.name]["title"]
        return title

    @property
    def options(self) -> dict[str, Any]:
        """The core's description of each option, by its key."""
        return {option["key"]: option for option in _DESCRIPTIONS[self.name]["options"]}
