"""`view --terminal`: one replay, or two side by side."""

from collections.abc import Sequence
from itertools import pairwise
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult, RenderResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.events import MouseDown, MouseMove
from textual.message import Message
from textual.timer import Timer
from textual.widget import Widget
from textual.widgets import Footer, OptionList, Static

from plurisnake._native import Verdict
from plurisnake.render import palette, transcript, words
from plurisnake.render.story import Story
from plurisnake.replay.escaping import escape
from plurisnake.tui import require_terminal
from plurisnake.tui.base import RULES, Help, TerminalApp
from plurisnake.tui.board_view import BoardView

SECONDS_A_MOVE = 0.8
#: At the recorded pace, a move waits as long as the player did, within these seconds.
SHORTEST_WAIT, LONGEST_WAIT = 0.02, 10
SPEEDS = (0.25, 0.5, 1, 2, 4, 8)
PAGE = 10
LISTED_CELLS = 5
CAPTION_CELLS = 6
BARS = "▁▂▃▄▅▆▇█"

KEYS = {
    "Space": "play or pause",
    "← → ↑ ↓": "one move back or on",
    "PgUp PgDn": f"{PAGE} moves back or on",
    "Home End": "the start, or the end",
    "+ -": "faster or slower",
    "r": "the recorded pace, or an even one",
    "Mouse": "click a move, or click or drag along the plot of the score",
    "q": "quit",
}


def view_in_terminal(
    verdicts: Sequence[Verdict], labels: Sequence[str] = (), move: int = 0
) -> None:
    require_terminal()
    Viewer([Story(verdict) for verdict in verdicts], labels, move).run_to_end()


class Panel(Vertical):
    """One replay: its verdict, its board and what is happening on it."""

    DEFAULT_CSS = """
    Panel { width: 1fr; }
    Panel Static { height: auto; text-align: center; }
    Panel .heading { height: 1; background: $panel; }
    Panel .verdict { max-height: 4; color: $error; }
    Panel .verdict.ok { color: $success; }
    Panel .caption { height: 1; }
    .pair Panel .caption { height: 3; }
    .pair Panel .verdict { height: 4; }
    """

    def __init__(self, story: Story, label: str) -> None:
        super().__init__()
        self.story = story
        self.board = BoardView(story.frames[0])
        self.caption = Static(classes="caption")
        self._heading = Text(f"{escape(label)}: " if label else "") + transcript.heading(story)

    def compose(self) -> ComposeResult:
        yield Static(self._heading, classes="heading")
        yield Static(
            Text(self.story.judgement), classes="verdict ok" if self.story.verdict else "verdict"
        )
        yield self.board
        yield self.caption

    def show(self, number: int, *, with_status: bool) -> None:
        story = self.story
        number = min(number, story.last)
        self.board.show(story.frame(number), transcript.marks(story, number))
        caption = transcript.caption(story, number, CAPTION_CELLS)
        if with_status:
            caption = Text(f"{words.status(story.frame(number))}\n") + caption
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
            plot.append(bar, palette.ACCENT if number <= self.number else "dim")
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


class Viewer(TerminalApp):
    CSS = """
    #controls { height: 1; }
    #place, #status { width: auto; padding: 0 1; }
    .pair.-narrow MoveList { display: none; }
    """
    #: Under this width two boards leave no room for the move list.
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (112, "-wide")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "play", "Play/pause"),
        Binding("left,up", "step(-1)", "Back"),
        Binding("right,down", "step(1)", "On"),
        Binding("pageup", f"step(-{PAGE})", show=False),
        Binding("pagedown", f"step({PAGE})", show=False),
        Binding("home", "start", show=False),
        Binding("end", "end", show=False),
        Binding("plus,equals_sign", "speed(1)", "Faster"),
        Binding("minus", "speed(-1)", "Slower"),
        Binding("r", "pace", show=False),
        Binding("question_mark", "help", "Help"),
        Binding("q,escape", "quit", "Quit"),
    ]

    def __init__(self, stories: Sequence[Story], labels: Sequence[str] = (), move: int = 0) -> None:
        super().__init__()
        self.stories = stories
        self.last = max(story.last for story in stories)
        self.number = move
        self.speed: float = 1
        self.recorded_pace = False
        self._times = stories[0].replay.times or []
        self._next_move: Timer | None = None
        self._panels = [
            Panel(story, labels[i] if i < len(labels) else "") for i, story in enumerate(stories)
        ]
        self._moves = MoveList(*_listing(stories, self.last))
        self._scrubber = Scrubber(stories[0], self.last)
        self._place, self._status = Static(id="place"), Static(id="status")

    @property
    def playing(self) -> bool:
        return self._next_move is not None

    def compose(self) -> ComposeResult:
        yield Horizontal(*self._panels, self._moves)
        yield Horizontal(self._place, self._scrubber, self._status, id="controls")
        yield Footer()

    def on_mount(self) -> None:
        self.screen.set_class(len(self.stories) > 1, "pair")
        self._status.styles.min_width = 2 + max(len(self._score(n)) for n in range(self.last + 1))
        self.seek(self.number)

    def seek(self, number: int, *, playing: bool = False) -> None:
        self.number = number = min(max(number, 0), self.last)
        if self._next_move:
            self._next_move.stop()
        self._next_move = None
        if playing and number < self.last:
            self._next_move = self.set_timer(self._wait() / self.speed, self._advance)

        for panel in self._panels:
            panel.show(number, with_status=len(self.stories) > 1)
        self._moves.highlighted = self._scrubber.number = number
        self._scrubber.refresh()
        place = f"{number:>{len(str(self.last))}}/{self.last}"
        pace = " recorded" if self.recorded_pace else ""
        self._place.update(f"{'▶' if self.playing else '‖'} {place} {self.speed:g}×{pace}")
        self._status.update(self._score(number))

    def _score(self, number: int) -> str:
        """Two replays each carry their own."""
        return words.status(self.stories[0].frame(number)) if len(self.stories) == 1 else ""

    def _advance(self) -> None:
        if self.playing:
            self.seek(self.number + 1, playing=True)

    def _wait(self) -> float:
        if not self.recorded_pace or self.number >= len(self._times):
            return SECONDS_A_MOVE
        before = self._times[self.number - 1] if self.number else 0
        return min(max((self._times[self.number] - before) / 1000, SHORTEST_WAIT), LONGEST_WAIT)

    def action_play(self) -> None:
        self.seek(0 if self.number == self.last else self.number, playing=not self.playing)

    def action_step(self, moves: int) -> None:
        self.seek(self.number + moves)

    def action_start(self) -> None:
        self.seek(0)

    def action_end(self) -> None:
        self.seek(self.last)

    def action_speed(self, change: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + change, 0), len(SPEEDS) - 1)]
        self.seek(self.number, playing=self.playing)

    def action_pace(self) -> None:
        if not self._times:
            self.notify("This replay has no times.")
            return
        self.recorded_pace = not self.recorded_pace
        self.seek(self.number, playing=self.playing)

    def action_help(self) -> None:
        self.seek(self.number)
        games = dict.fromkeys(story.replay.game for story in self.stories)
        self.push_screen(Help("\n\n".join(RULES[game] for game in games), KEYS))

    def on_option_list_option_selected(self, chosen: OptionList.OptionSelected) -> None:
        self.seek(chosen.option_index)

    def on_scrubber_moved(self, moved: Scrubber.Moved) -> None:
        self.seek(moved.number)


def _listing(stories: Sequence[Story], last: int) -> list[Text]:
    """A line for each move. Of two replays, `=` marks a move that the other one makes too."""
    changes = [
        [None, *((old["board"], new["board"]) for old, new in pairwise(story.frames))]
        for story in stories
    ]
    shared = set(changes[0]) & set(changes[-1]) - {None} if len(stories) > 1 else set()
    lines = [Text(f"{number:>{len(str(last))}}") for number in range(last + 1)]
    for story, changed in zip(stories, changes, strict=True):
        moves = [
            words.shorten(story.move(n), LISTED_CELLS) or "start" for n in range(story.last + 1)
        ]
        room = max(map(len, moves)) + 1
        for number, line in enumerate(lines):
            move = moves[number] if number <= story.last else ""
            is_shared = number < len(changed) and changed[number] in shared
            sign = "!" if number == story.verdict.move else "=" if is_shared else ""
            line.append(f" {move + sign:<{room}}", "bold" if sign else "")
    return lines
