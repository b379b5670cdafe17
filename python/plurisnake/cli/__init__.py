"""The `plurisnake` command. Each subcommand is the module of its name."""

import sys
from collections.abc import Sequence
from typing import NoReturn

_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run the command line, and exit with its status."""
    try:
        # Imported here so that Ctrl-C is quiet during start-up too.
        from plurisnake.cli.app import run

        run(arguments)
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
