"""A widget that shows a frame as large as there is room for."""

from typing import Protocol

from rich.padding import Padding
from textual.app import RenderResult
from textual.events import MouseDown, MouseEvent, MouseMove, MouseUp
from textual.widget import Widget

from plurisnake.drawing.frames import Frame
from plurisnake.games import GAMES
from plurisnake.render import large_terminal, terminal

LEFT_BUTTON = 1


class BoardView(Widget):
    DEFAULT_CSS = "BoardView { width: 1fr; height: 1fr; }"

    def __init__(self, frame: Frame) -> None:
        super().__init__()
        self.frame = frame
        self.marks = terminal.NO_MARKS

    def show(self, frame: Frame, marks: terminal.Marks) -> None:
        self.frame, self.marks = frame, marks
        self.refresh()

    @property
    def is_large(self) -> bool:
        """The large board is made of colours, so it needs a terminal that has many."""
        width, height = large_terminal.size(self.frame)
        colourful = not self.app.no_color and self.app.console.color_system != "standard"
        return colourful and width <= self.size.width and height <= self.size.height

    @property
    def corner(self) -> tuple[int, int]:
        """Where the board starts, so that it stands in the middle."""
        width, height = (large_terminal if self.is_large else terminal).size(self.frame)
        return max(0, (self.size.width - width) // 2), max(0, (self.size.height - height) // 2)

    def render(self) -> RenderResult:
        left, top = self.corner
        board = (large_terminal if self.is_large else terminal).board(self.frame, self.marks)
        return Padding(board, (top, 0, 0, left))

    def cell_under(self, pointer: MouseEvent, *, core: bool = False) -> int | None:
        left, top = self.corner
        x, y = pointer.x - left, pointer.y - top
        if self.is_large:
            return large_terminal.cell_at(self.frame, x, y, core=core)
        return terminal.cell_at(self.frame, x, y)


class Pointing(Protocol):
    """What the mouse can do on a board."""

    def cell_clicked(self, cell: int) -> None: ...

    def drag_moved(self, start: int | None, cell: int) -> None:
        """The pointer has entered `cell`. `start` is given the first time only."""

    def drag_ended(self) -> None: ...


class PointedBoard(BoardView):
    """Calls its listener directly: a message could be overtaken by a Ctrl-C that came later."""

    def __init__(self, frame: Frame, listener: Pointing) -> None:
        super().__init__(frame)
        self._listener = listener
        self._held: int | None = None
        self._dragging = False

    def on_mouse_down(self, pointer: MouseDown) -> None:
        self._held = self.cell_under(pointer) if pointer.button == LEFT_BUTTON else None
        self._dragging = False
        self.capture_mouse(self._held is not None)

    def on_mouse_move(self, pointer: MouseMove) -> None:
        self._enter(self.cell_under(pointer, core=GAMES[self.frame["game"]].draft.goes_diagonally))

    def on_mouse_up(self, pointer: MouseUp) -> None:
        self.release_mouse()
        self._enter(self.cell_under(pointer))
        held, self._held = self._held, None
        if held is not None and self._dragging:
            self._listener.drag_ended()
        elif held is not None:
            self._listener.cell_clicked(held)

    def _enter(self, cell: int | None) -> None:
        if self._held is not None and cell is not None and cell != self._held:
            self._listener.drag_moved(None if self._dragging else self._held, cell)
            self._held, self._dragging = cell, True
