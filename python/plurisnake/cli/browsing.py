"""What `view` and `play` share: their flags, and serving a site to the user's browser."""

from __future__ import annotations

import threading
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import typer

from plurisnake.cli import output

if TYPE_CHECKING:
    from plurisnake.local.server import LoopbackServer

Terminal = Annotated[bool, typer.Option("--terminal", help="Use this terminal, not a browser.")]
Port = Annotated[
    int,
    typer.Option(
        "--port", metavar="P", min=0, max=65535, show_default=False, help="A free one by default."
    ),
]
NoBrowser = Annotated[
    bool, typer.Option("--no-browser", help="Print the address, and open no browser.")
]


def serve(server: LoopbackServer, *, no_browser: bool, fragment: str = "") -> None:
    """Print the address, open it, and serve until Ctrl-C, which is how these commands end."""
    import webbrowser

    url = server.url + fragment
    with suppress(KeyboardInterrupt):
        print(url, flush=True)
        output.note("Open that address in a browser. Press Ctrl-C here when you are done.")
        if not no_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        server.serve_forever()
