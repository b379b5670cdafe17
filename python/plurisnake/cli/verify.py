"""`plurisnake verify`."""

from collections.abc import Iterator
from typing import Annotated

import typer

from plurisnake import Puzzle
from plurisnake._native import Block
from plurisnake.cli import errors, options, output
from plurisnake.cli.errors import Status
from plurisnake.replay.files import read_blocks
from plurisnake.replay.folders import find_files


@options.takes_puzzle
def verify(
    paths: Annotated[
        list[str],
        typer.Argument(metavar="PATH", help="Files, folders, or - for standard input."),
    ],
    json: Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")] = False,
    quiet: Annotated[
        bool, typer.Option("--quiet", "-q", help="Print only the rejected replays.")
    ] = False,
    *,
    expect: options.ExpectedFlags,
) -> None:
    """Give a verdict for each replay.

    Whoever writes a replay also picks its puzzle. To rank replays, name the
    puzzle that you expect, with --expect or --game.

    Examples:
      plurisnake verify game.msgpack
      plurisnake verify entries/ --game wipeout --seed 7 --move-limit 100
      plurisnake verify season.msgpack.gz --expect daily.msgpack --json
    """
    if expect.file == options.STANDARD_STREAM and expect.file in paths:
        raise errors.CommandError("standard input cannot hold both --expect and the replays")
    reading = _Reading(expect.puzzle())
    colour = output.use_colour()
    for path in paths:
        for file, block in reading.blocks(path):
            # JSON escapes by itself, but cannot hold the bytes of a name that is not UTF-8.
            name = file.encode(errors="backslashreplace").decode() if json else output.escape(file)
            output.write(block.report(name, json=json, colour=colour, quiet=quiet))
    if reading.replays > 1 and not json:
        output.note(reading.summary())
    raise typer.Exit(reading.status())


class _Reading:
    """Reads on past whatever cannot be read, and keeps count."""

    def __init__(self, expect: Puzzle | None) -> None:
        self._expect = expect
        self.replays = 0
        self._rejected = 0
        self._problems = 0

    def blocks(self, path: str) -> Iterator[tuple[str, Block]]:
        before = self.replays, self._problems
        is_stream = path == options.STANDARD_STREAM
        for file in [path] if is_stream else find_files(path, self._report):
            yield from self._blocks_of_file(file)
        if (self.replays, self._problems) == before:
            self._report(f"{path}: there is no replay")

    def _blocks_of_file(self, file: str) -> Iterator[tuple[str, Block]]:
        before = self.replays
        try:
            for block in read_blocks(options.source(file), self._expect):
                self.replays += len(block)
                self._rejected += block.rejected
                yield file, block
        except OSError as error:
            self._report(f"{file}: {error.strerror or error}")
        else:
            if self.replays == before:
                self._report(f"{file}: there is no replay")

    def _report(self, problem: str | OSError) -> None:
        self._problems += 1
        errors.complain(problem)

    def summary(self) -> str:
        accepted = self.replays - self._rejected
        return f"{self.replays:,} replays: {accepted:,} ok, {self._rejected:,} rejected"

    def status(self) -> Status:
        if self._problems:
            return Status.WRONG_CALL
        return Status.REJECTED if self._rejected else Status.OK
