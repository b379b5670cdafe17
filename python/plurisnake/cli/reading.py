"""Reads all the replays that a command's paths hold."""

from collections.abc import Iterator
from typing import Annotated

import typer

from plurisnake._native import Block
from plurisnake.cli import errors, options
from plurisnake.cli.errors import Status
from plurisnake.replay.expect import Expect
from plurisnake.replay.files import read_blocks
from plurisnake.replay.folders import find_files
from plurisnake.replay.parts import read_parts

Paths = Annotated[
    list[str],
    typer.Argument(
        metavar="PATH", help="Files, folders, zip or tar archives, or - for standard input."
    ),
]


class Reading:
    """Reads on past whatever cannot be read, and keeps count."""

    def __init__(self, expect: Expect) -> None:
        self._expect = expect
        self.replays = 0
        self._rejected = 0
        self.problems = 0

    def blocks(self, path: str) -> Iterator[tuple[str, Block]]:
        before = self.replays, self.problems
        is_stream = path == options.STANDARD_STREAM
        for file in [path] if is_stream else find_files(path, self._report):
            yield from self._blocks_of_file(file)
        if (self.replays, self.problems) == before:
            self._report(f"{path}: there is no replay")

    def _blocks_of_file(self, file: str) -> Iterator[tuple[str, Block]]:
        try:
            for part in read_parts(options.source(file), file):
                before = self.replays
                for block in read_blocks(part, self._expect):
                    self.replays += len(block)
                    self._rejected += block.rejected
                    yield part.name, block
                if self.replays == before:
                    self._report(f"{part.name}: there is no replay")
        except OSError as error:
            self._report(f"{file}: {error.strerror or error}")

    def _report(self, problem: str | OSError) -> None:
        self.problems += 1
        errors.complain(problem)

    def summary(self) -> str:
        accepted = self.replays - self._rejected
        return f"{self.replays:,} replays: {accepted:,} ok, {self._rejected:,} rejected"

    def status(self) -> Status:
        if self.problems:
            return Status.WRONG_CALL
        return Status.REJECTED if self._rejected else Status.OK
