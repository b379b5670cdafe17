"""The parts of the viewer's screen."""

from collections.abc import Sequence

from rich.text import Text
from textual.app import ComposeResult, RenderResult
from textual.containers import Vertical
from textual.events import MouseDown, MouseMove
from textual.message import Message
from textual.widget import Widget
from textual.widgets import OptionList, Static

from plurisnake.drawing import palette
from plurisnake.render import transcript, words
from plurisnake.render.story import Story
from plurisnake.replay.escaping import escape
from plurisnake.tui.board_view import BoardView

LISTED_CELLS = 5
CAPTION_CELLS = 6
BARS = "▁▂▃▄▅▆▇█"
UNPLAYED = palette.blend(palette.WELL, palette.MUTED, 0.25)


class Panel(Vertical):
    """One replay: its verdict, its board and what is happening on it."""

    DEFAULT_CSS = """
    Panel { width: 1fr; }
    Panel Static { height: auto; text-align: center; }
    Panel .heading { background: $panel; text-wrap: nowrap; text-overflow: ellipsis; }
    Panel .verdict { max-height: 4; }
    Panel .verdict.good { color: $success; }
    Panel .verdict.bad { color: $error; }
    Panel .caption { height: 1; }
    """

    def __init__(self, story: Story, label: str, shared: set[int]) -> None:
        super().__init__()
        self.story, self.shared = story, shared
        self.board = BoardView(story.frames[0])
        self.caption = Static(classes="caption")
        self._heading = transcript.heading(story)
        if label and label != story.replay.player:
            self._heading = Text(f"{escape(label)}: ") + self._heading

    def compose(self) -> ComposeResult:
        yield Static(self._heading, classes="heading")
        yield Static(Text(self.story.verdict_line), classes=f"verdict {self.story.tone}")
        yield self.board
        yield self.caption

    def show(self, number: int, *, with_status: bool) -> None:
        story = self.story
        number = min(number, story.last)
        self.board.show(story.frame(number), transcript.marks(story, number))
        caption = transcript.caption(story, number, CAPTION_CELLS)
        if with_status:
            note = " =" if number in self.shared else ""
            caption = Text(f"{words.status(story.frame(number))}{note}\n") + caption
        self.caption.update(caption)


class Scrubber(Widget):
    """The score over the game, bright as far as it has been played."""

    DEFAULT_CSS = "Scrubber { width: 1fr; height: 1; margin: 0 1; }"

    class Moved(Message):
        def __init__(self, number: int) -> None:
            super().__init__()
            self.number = number

    def __init__(self, story: Story, last: int) -> None:
        super().__init__()
        self._scores = [story.frame(min(n, story.last))["score"] for n in range(last + 1)]
        self.number = 0

    def _number_at(self, x: int) -> int:
        return round(x * (len(self._scores) - 1) / max(self.size.width - 1, 1))

    def render(self) -> RenderResult:
        least, most = min(self._scores), max(self._scores)
        plot = Text()
        for number in map(self._number_at, range(self.size.width)):
            bar = BARS[(self._scores[number] - least) * (len(BARS) - 1) // max(most - least, 1)]
            plot.append(bar, palette.ACCENT if number <= self.number else UNPLAYED)
        return plot

    def on_mouse_down(self, pointer: MouseDown | MouseMove) -> None:
        if pointer.button:
            self.post_message(self.Moved(self._number_at(pointer.x)))

    on_mouse_move = on_mouse_down


class MoveList(OptionList, can_focus=False):
    DEFAULT_CSS = """
    MoveList {
        width: auto; height: 1fr; max-height: 100%; border: none; padding: 0 1;
        background: $panel; scrollbar-size-vertical: 1; text-wrap: nowrap;
    }
    MoveList > .option-list--option-highlighted {
        background: $primary; color: $background; text-style: bold;
    }
    """

    def __init__(self, panels: Sequence[Panel], last: int) -> None:
        super().__init__(*_listing(panels, last))


def _listing(panels: Sequence[Panel], last: int) -> list[Text]:
    """A line for each move, with `!` after the fault and `=` after a shared one."""
    lines = [Text(f"{number:>{len(str(last))}}") for number in range(last + 1)]
    for panel in panels:
        story = panel.story
        moves = [
            "start",
            *(words.shorten(story.move(n + 1), LISTED_CELLS) for n in range(story.last)),
        ]
        room = max(map(len, moves)) + 1
        for number, line in enumerate(lines):
            move = moves[number] if number <= story.last else ""
            sign = "!" if number == story.verdict.move else "=" if number in panel.shared else ""
            line.append(f" {move + sign:<{room}}", "bold" if sign else "")
    return lines
