"""`view --terminal`: one replay, or two side by side."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.timer import Timer
from textual.widgets import Footer, OptionList, Static

from plurisnake._native import Verdict
from plurisnake.render import words
from plurisnake.render.story import Story, shared
from plurisnake.tui import require_terminal
from plurisnake.tui.base import Help, TerminalApp
from plurisnake.tui.viewer_widgets import MoveList, Panel, Scrubber

SECONDS_A_MOVE = 0.8
#: At the recorded pace, a move waits as long as the player did, within these seconds.
SHORTEST_WAIT, LONGEST_WAIT = 0.02, 10
SPEEDS = (0.25, 0.5, 1, 2, 4, 8)
PAGE = 10

KEYS = {
    "Space": "play or pause",
    "← → ↑ ↓": "one move back or on",
    "PgUp PgDn": f"{PAGE} moves back or on",
    "Home End": "the start, or the end",
    "+ -": "faster or slower",
    "r": "the recorded pace, or an even one",
    "Mouse": "click a move, or click or drag along the plot of the score",
    "=": "marks a move that two replays share",
    "q": "quit",
}


def view_in_terminal(
    verdicts: Sequence[Verdict], labels: Sequence[str] = (), move: int = 0
) -> None:
    require_terminal()
    Viewer([Story(verdict) for verdict in verdicts], labels, move).run_to_end()


class Viewer(TerminalApp):
    CSS = """
    #controls { height: 1; }
    #place, #status { width: auto; padding: 0 1; }
    .pair Panel { margin-right: 1; }
    .pair Panel .verdict { height: 3; }
    .pair Panel .caption { height: 3; }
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
        pairs = shared(*(story.verdict for story in stories)) if len(stories) > 1 else []
        self._panels = [
            Panel(story, labels[i] if labels else "", {pair[i] for pair in pairs})
            for i, story in enumerate(stories)
        ]
        self._moves = MoveList(self._panels, self.last)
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
        rules = dict.fromkeys(words.rules(story.replay.puzzle) for story in self.stories)
        self.push_screen(Help("\n\n".join(rules), KEYS))

    def on_option_list_option_selected(self, chosen: OptionList.OptionSelected) -> None:
        self.seek(chosen.option_index)

    def on_scrubber_moved(self, moved: Scrubber.Moved) -> None:
        self.seek(moved.number)
