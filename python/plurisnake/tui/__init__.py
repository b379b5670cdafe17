"""The full-screen terminal apps behind `view --terminal` and `play --terminal`."""

import os
import sys


class NoTerminal(ValueError):
    """There is no screen to draw on, or no keyboard to read."""


def require_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()) or os.environ.get("TERM") == "dumb":
        raise NoTerminal(
            "--terminal needs a terminal for its input and its output; "
            "in a pipe, use `plurisnake show` or `plurisnake record`"
        )
