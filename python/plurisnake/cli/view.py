"""`plurisnake view`."""

import os
from collections.abc import Sequence
from itertools import zip_longest
from typing import Annotated

import typer

from plurisnake import Replay
from plurisnake.cli import browsing, options, output
from plurisnake.cli.errors import CommandError, Status
from plurisnake.cli.flag_groups import with_flag_groups

MOST_REPLAYS = 2


@with_flag_groups
def view(
    files: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="FILE [FILE]", help="A replay, or two to compare; - for standard input."
        ),
    ] = None,
    terminal: browsing.Terminal = False,
    move: Annotated[int, typer.Option(metavar="N", min=0, help="The move to open at.")] = 0,
    index: Annotated[
        list[int] | None,
        typer.Option(
            metavar="N", min=0, help="Which replay of a file of many, from 0; one for each FILE."
        ),
    ] = None,
    port: browsing.Port = 0,
    no_browser: browsing.NoBrowser = False,
    *,
    expect: options.ExpectedFlags,
) -> None:
    """Watch a replay, or two side by side, in a browser.

    Take over at any move, or ask the solver. A rejected replay plays up to its fault. With no
    FILE, the page waits for you to drop one, and offers practice.

    Examples:
      plurisnake view game.msgpack
      plurisnake view mine.msgpack theirs.msgpack --move 12
      plurisnake view archive.msgpack.gz --index 41 --terminal
    """
    from plurisnake.local.server import LoopbackServer, Site
    from plurisnake.render.html import viewer_html
    from plurisnake.render.story import verdict_for
    from plurisnake.render.words import verdict_line

    files = files or []
    if len(files) > MOST_REPLAYS:
        raise CommandError("view takes one replay, or two to compare")
    if index and len(index) != len(files):
        raise CommandError("give one --index for each FILE")
    if terminal and not files:
        raise CommandError("--terminal needs a FILE")
    expected = expect.puzzle()
    sources = list(zip_longest(files, index or ()))
    replays = [options.load(file, place) for file, place in sources]
    verdicts = [verdict_for(replay, expected) for replay in replays]
    labels = _labels(replays, sources)

    if terminal:
        from plurisnake.tui.viewer import view_in_terminal

        view_in_terminal(verdicts, labels, move)
    else:
        for file, verdict in zip(files, verdicts, strict=True):
            if not verdict.ok:
                output.note(f"{file}: {verdict_line(verdict)}")
        page = viewer_html(*replays, expect=expected, labels=labels, solver=True)
        with LoopbackServer(Site(lambda: page), port) as server:
            browsing.serve(server, no_browser=no_browser, fragment=f"#{move}" if move else "")
    if not all(verdicts):
        raise typer.Exit(Status.REJECTED)


def _labels(replays: Sequence[Replay], sources: Sequence[tuple[str, int | None]]) -> list[str]:
    """The players' names where they tell the replays apart, or else the shortest that do."""
    players = [replay.player for replay in replays if replay.player]
    if len(set(players)) == len(replays):
        return players
    whole = [file if place is None else f"{file} #{place}" for file, place in sources]
    short = [os.path.basename(name) for name in whole]
    return short if len(set(short)) == len(short) else whole
