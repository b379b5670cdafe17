"""Results go to standard output; notes and progress bars go to standard error.

Rich is imported on first use: `verify` has no time for it.
"""

from __future__ import annotations

import io
import os
import sys
from typing import TYPE_CHECKING

from plurisnake.replay.escaping import escape as escape

if TYPE_CHECKING:
    from rich.console import Console
    from rich.progress import Progress, ProgressColumn


def prepare_streams() -> None:
    """Let neither a closed stream fail, nor a character that the terminal's encoding lacks."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115 - it stays open until exit
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def use_colour() -> bool:
    """Whether to colour standard output: see no-color.org and force-color.org."""
    if os.environ.get("NO_COLOR"):
        return False
    if os.environ.get("FORCE_COLOR"):
        return True
    return sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def console(*, stderr: bool = False) -> Console:
    """A Rich console on which a string is only text, never markup."""
    from rich.console import Console

    return Console(
        stderr=stderr,
        color_system=None if os.environ.get("NO_COLOR") else "auto",
        markup=False,
        emoji=False,
        highlight=False,
        soft_wrap=True,
    )


def progress(*columns: str | ProgressColumn) -> Progress:
    """A progress display that shows on a terminal only, and leaves nothing behind."""
    from rich.progress import Progress

    return Progress(
        *columns,
        console=console(stderr=True),
        transient=True,
        redirect_stdout=False,
        disable=not sys.stderr.isatty(),
    )


def note(text: str) -> None:
    """Print one line that is no result."""
    print(escape(text), file=sys.stderr, flush=True)


def write(data: bytes) -> None:
    """Write finished bytes to standard output, at once."""
    sys.stdout.flush()
    # Unbuffered output (python -u) may take only a part.
    rest = memoryview(data)
    while rest:
        rest = rest[sys.stdout.buffer.write(rest) :]
    sys.stdout.buffer.flush()
