"""`plurisnake verify`."""

from typing import Annotated

import typer

from plurisnake.cli import errors, options, output
from plurisnake.cli.flag_groups import with_flag_groups
from plurisnake.cli.reading import Paths, Reading
from plurisnake.replay.escaping import printable


@with_flag_groups
def verify(
    paths: Paths,
    json: Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")] = False,
    quiet: Annotated[
        bool, typer.Option("--quiet", "-q", help="Print only the rejected replays.")
    ] = False,
    *,
    expect: options.ExpectedFlags,
) -> None:
    """Give a verdict for each replay.

    Whoever writes a replay also picks its puzzle. So name the puzzle that you
    expect, with --game or --expect, or else say --any-puzzle.

    Examples:
      plurisnake verify game.msgpack --game snake --seed 7
      plurisnake verify entries/ --game wipeout --seed 7 --move-limit 100
      plurisnake verify season.msgpack.gz --expect daily.msgpack --json
      plurisnake verify practice/ --any-puzzle
    """
    if expect.file == options.STANDARD_STREAM and expect.file in paths:
        raise errors.CommandError("standard input cannot hold both --expect and the replays")
    reading = Reading(expect.required())
    colour = output.use_colour()
    for path in paths:
        for file, block in reading.blocks(path):
            # JSON escapes by itself, but cannot hold the bytes of a name that is not UTF-8.
            name = printable(file) if json else output.escape(file)
            output.write(block.report(name, json=json, colour=colour, quiet=quiet))
    if reading.replays > 1 and not json:
        output.note(reading.summary())
    raise typer.Exit(reading.status())
