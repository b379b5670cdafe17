"""`play --terminal`: a game by keys or mouse, recorded by its session."""

from contextlib import suppress
from typing import ClassVar

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.events import Key, Paste
from textual.widgets import Footer, Static

from plurisnake._native import IllegalMove
from plurisnake.drawing import palette
from plurisnake.drawing.frames import DIRECTIONS, Frame, cell_index, column_and_row
from plurisnake.games import GAMES
from plurisnake.local.session import PlaySession
from plurisnake.render import words
from plurisnake.render.terminal import Marks
from plurisnake.replay.escaping import escape
from plurisnake.solver import Hint
from plurisnake.tui import require_terminal
from plurisnake.tui.base import Help, Question, TerminalApp
from plurisnake.tui.board_view import PointedBoard

KEYS = {
    "Arrows": "move the cursor",
    "Drag": "preview a move, and play it by letting go",
    "Enter": "play the move in the preview; so does picking its cell again",
    "Backspace, Esc": "take back a part of it, or all",
    "h": "preview the solver's move",
    "x": "end the game here",
    "q, Ctrl-C": "leave; every move is saved as it is played",
}
DRAFT_CELLS = 10


def play_in_terminal(session: PlaySession) -> None:
    require_terminal()
    Player(session).run_to_end()


class Player(TerminalApp):
    CSS = """
    #heading { height: 1; padding: 0 1; background: $panel; }
    #title { width: 1fr; }
    #status { width: auto; text-style: bold; }
    #message { height: 3; padding: 0 1; text-align: center; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(name, f"arrow('{name}')", show=False) for name in DIRECTIONS),
        *(Binding(f"shift+{name}", f"flick('{name}')", show=False) for name in DIRECTIONS),
        Binding("space", "pick", "Pick"),
        Binding("enter", "play", "Play"),
        Binding("backspace", "erase", show=False),
        Binding("escape", "cancel", "Cancel"),
        Binding("h,H", "hint", "Hint"),
        Binding("x,X", "end", "End game"),
        Binding("question_mark", "help", "Rules"),
        Binding("q,Q", "quit", "Quit"),
    ]

    def __init__(self, session: PlaySession) -> None:
        super().__init__()
        self.session = session
        self.frame: Frame = session.frame()
        self.game = GAMES[session.puzzle.game]
        self.draft = self.game.draft(session.game)
        self.cursor = 0
        self.board = PointedBoard(self.frame, self)
        self._status, self._message = Static(id="status"), Static(id="message")

    def compose(self) -> ComposeResult:
        puzzle = self.session.puzzle
        title = Text.assemble((self.game.title, "bold"), f", {words.origin(puzzle)}")
        yield Horizontal(Static(title, id="title"), self._status, id="heading")
        yield self.board
        yield self._message
        yield Footer()

    def on_mount(self) -> None:
        self._show()
        self.session.show()

    def _show(self, news: str = "", refusal: ValueError | None = None, reason: str = "") -> None:
        """Draw the position, or the one that the draft would give, and say what matters most."""
        frame = self.frame
        lines = [Text(news or self._last_move())]
        if self.draft.text:
            draft = Text(words.shorten(self.draft.text, DRAFT_CELLS), f"bold {palette.ACCENT}")
            lines = [Text(f"{news} " if news else "") + draft]
            try:
                frame = self.session.preview(self.draft.text)
            except IllegalMove as illegal:
                frame, refusal = self._legal_part(), illegal
            except ValueError:
                lines[0].append("_")
            else:
                if reason:
                    lines[0].append("  Enter plays it.", "dim")
                    lines.append(Text(reason))
                else:
                    lines[0].append(f"  {frame['caption']}")
                    lines.append(
                        Text(f"A preview: Enter plays it, for {words.status(frame)}.", "dim")
                    )
        elif self.session.finished:
            cause = f": {frame['ending']}" if frame["ending"] else ""
            lines.append(Text(f"Game over{cause}. Score {frame['score']}. Enter leaves.", "bold"))
        elif not refusal:
            lines.append(Text(self.game.prompt, "dim"))
        if refusal:
            lines.append(Text(escape(str(refusal)), f"bold {palette.BAD}"))
        if error := self.session.save_error:
            lines.insert(0, Text(f"Not saved: {escape(str(error))}", f"bold {palette.BAD}"))

        cell = refusal.cell if isinstance(refusal, IllegalMove) else None
        fault = cell_index(cell, frame["width"]) if cell else None
        self.board.show(frame, Marks(fault, self.cursor, self.draft.picked))
        self._status.update(words.status(self.frame))
        self._message.update(Text("\n").join(lines))

    def _legal_part(self) -> Frame:
        """The preview of as much of a refused move as can be played."""
        for beginning in self.draft.beginnings():
            with suppress(IllegalMove):
                return self.session.preview(beginning)
        return self.frame

    def _last_move(self) -> str:
        move = self.frame["move"]
        return f"{words.shorten(move)}  {self.frame['caption']}" if move else ""

    def on_key(self, key: Key) -> None:
        character = key.character or ""
        is_part_of_a_move = key.is_printable and character.lower() in self.draft.alphabet
        if is_part_of_a_move and self._takes_text:
            self.draft.type(character)
            self._show()

    def on_paste(self, paste: Paste) -> None:
        if self._takes_text:
            self.draft.set(escape(paste.text.strip()))
            self._show()

    @property
    def _takes_text(self) -> bool:
        return not (self.session.finished or self.screen.is_modal)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self.return_code is not None:  # The key came after the one that quit.
            return False
        return not self.session.finished or action in ("play", "help", "quit")

    def action_arrow(self, direction: str) -> None:
        across, down = step = DIRECTIONS[direction]
        if not self.draft.push(step):
            width = self.draft.width
            column, row = column_and_row(self.cursor, width)
            self.cursor = (row + down) % width * width + (column + across) % width
        self._show()

    def action_flick(self, direction: str) -> None:
        if self.draft.flick(self.cursor, DIRECTIONS[direction]):
            self.action_play()

    def action_pick(self) -> None:
        self.cell_clicked(self.cursor)

    def action_erase(self) -> None:
        self.draft.erase()
        self._show()

    def action_cancel(self) -> None:
        self.draft.set()
        self._show()

    def action_play(self) -> None:
        if self.session.finished:
            self.exit()
            return
        move, refusal = self.draft.text, None
        try:
            if move:
                self.frame = self.session.play(move)
        except ValueError as error:
            refusal = error
        self.draft = self.game.draft(self.session.game)
        self._show(refusal=refusal)

    def cell_clicked(self, cell: int) -> None:
        if self.session.finished:
            return
        self.cursor = cell
        if cell != self.draft.picked:
            self.draft.pick(cell)
            self._show()
        else:
            self.drag_ended()

    def drag_moved(self, start: int | None, cell: int) -> None:
        if self.session.finished:
            return
        if start is not None:
            self.draft.grab(start)
        self.cursor = cell
        self.draft.pick(cell)
        self._show()

    def drag_ended(self) -> None:
        if self.draft.is_begun_only:
            self.action_cancel()
        else:
            self.action_play()

    def action_hint(self) -> None:
        self.draft.set()
        self._show("Thinking…")
        self._find_hint(self.frame)

    @work(thread=True, exclusive=True)
    def _find_hint(self, asked_at: Frame) -> None:
        self.call_later(self._offer_hint, self.session.hint(), asked_at)

    def _offer_hint(self, hint: Hint | None, asked_at: Frame) -> None:
        if asked_at is self.frame and not self.session.finished:
            self.draft.set(hint.text if hint else "")
            if hint:
                self._show("Hint:", reason=hint.reason)
            else:
                self._show("Hint: the solver finds nothing better than to stop.")

    def action_end(self) -> None:
        def answered(yes: bool | None) -> None:
            if yes:
                self.session.finish()
                self.exit()

        self.push_screen(Question(f"End the game with a score of {self.frame['score']}?"), answered)

    def action_help(self) -> None:
        self.push_screen(Help(words.rules(self.session.puzzle), self.game.keys | KEYS))
