"""What the viewer and the player have in common: the look, the help and the way out."""

import signal
from asyncio import get_running_loop
from contextlib import suppress
from typing import ClassVar

from rich.console import Group
from rich.table import Column, Table
from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.theme import Theme
from textual.widgets import Footer, Static

from plurisnake.drawing import palette

THEME = Theme(
    "plurisnake",
    primary=palette.ACCENT,
    accent=palette.ACCENT,
    foreground=palette.TEXT,
    background=palette.BOARD,
    surface=palette.BOARD,
    panel=palette.WELL,
    success=palette.GOOD,
    error=palette.BAD,
)
# Not a priority binding: it must wait its turn behind the keys that were pressed before it.
INTERRUPT = Binding("ctrl+c,ctrl+q", "app.quit", show=False)


class Help(ModalScreen[None]):
    """The rules and the keys."""

    DEFAULT_CSS = """
    Help { align: center middle; }
    Help VerticalScroll {
        width: 88; max-width: 100%; height: auto; max-height: 1fr;
        border: round $primary; padding: 0 1;
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,question_mark,q,enter,space", "dismiss", "Close"),
        INTERRUPT,
    ]

    def __init__(self, rules: str, keys: dict[str, str]) -> None:
        super().__init__()
        table = Table.grid(Column(style="bold", no_wrap=True), Column(), padding=(0, 2))
        for key, use in keys.items():
            table.add_row(key, use)
        self._text = Group(Text(rules + "\n"), table)

    def compose(self) -> ComposeResult:
        with VerticalScroll() as page:
            page.border_title = "Rules and keys"
            yield Static(self._text)
        yield Footer()


class Question(ModalScreen[bool]):
    DEFAULT_CSS = """
    Question { align: center middle; }
    Question Static { width: auto; border: round $primary; padding: 1 3; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y,Y,enter", "dismiss(True)", "Yes"),
        Binding("n,N,escape,q", "dismiss(False)", "No"),
        INTERRUPT,
    ]

    def __init__(self, question: str) -> None:
        super().__init__()
        self._question = question

    def compose(self) -> ComposeResult:
        yield Static(Text(f"{self._question} (y/n)"))
        yield Footer()


class TerminalApp(App[None], inherit_bindings=False):
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    AUTO_FOCUS = "Help VerticalScroll"
    BINDINGS: ClassVar[list[BindingType]] = [INTERRUPT]

    def __init__(self) -> None:
        super().__init__()
        self.register_theme(THEME)
        self.theme = THEME.name

    def on_load(self) -> None:
        """Give the terminal back as it was when the process is told to end."""
        if not self.is_headless:
            with suppress(NotImplementedError):  # Windows
                get_running_loop().add_signal_handler(signal.SIGTERM, self.exit)

    def run_to_end(self) -> None:
        self.run()
        if self.return_code:
            raise SystemExit(self.return_code)
