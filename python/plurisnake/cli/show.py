"""`plurisnake show`."""

import time
from typing import Annotated

import typer

from plurisnake.cli import options, output
from plurisnake.cli.errors import CommandError, Status
from plurisnake.cli.flag_groups import with_flag_groups

LONGEST_DELAY = 60


@with_flag_groups
def show(
    file: options.ReplayFile,
    move: Annotated[
        int | None,
        typer.Option(
            metavar="N", help="Only the position after move N: 0 is the start, -1 the end."
        ),
    ] = None,
    delay: Annotated[
        float, typer.Option(metavar="SECONDS", help="Wait this long after each board.")
    ] = 0,
    index: options.Index = None,
    *,
    expect: options.ExpectedFlags,
) -> None:
    """Print a replay move by move, or one position of it, and its verdict.

    A rejected replay is shown up to its fault, whose cell stands between ! marks.

    Examples:
      plurisnake show game.msgpack
      plurisnake show game.msgpack --move 12
      plurisnake show season.msgpack.gz --index 41 --game wipeout --seed 7
    """
    from plurisnake.render.story import Story, verdict_for
    from plurisnake.render.terminal import has_symbols
    from plurisnake.render.transcript import transcript

    if not 0 <= delay <= LONGEST_DELAY:
        raise CommandError(f"--delay is from 0 to {LONGEST_DELAY} seconds")
    expected = expect.puzzle()
    story = Story(verdict_for(options.load(file, index), expected))
    numbers = range(story.last + 1) if move is None else [story.number(move)]
    console = output.console()
    paragraphs = transcript(story, numbers, symbols=has_symbols(console))
    console.print(next(paragraphs))
    for paragraph in paragraphs:
        console.print("", paragraph, sep="\n")
        time.sleep(delay)
    if not story.verdict.ok:
        raise typer.Exit(Status.REJECTED)
