"""Turns replays into a flat table, for pandas and Polars."""

import os
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import Any, NoReturn

from plurisnake._native import Verdict
from plurisnake.replay.escaping import printable
from plurisnake.replay.expect import Expect, checks_expect
from plurisnake.replay.files import read_blocks
from plurisnake.replay.folders import find_files
from plurisnake.replay.parts import Source, read_parts

COLUMNS = (
    *("source", "index", "verdict", "message", "score"),
    *("game", "puzzle", "seed", "player", "claimed_score", "moves", "duration"),
)


@checks_expect
def read_table(sources: Source | Iterable[Source], *, expect: Expect) -> dict[str, list[Any]]:
    """Verify the replays in files, folders and archives, and give a table with a row for each.

    It maps each column's name to its values, as `pandas.DataFrame` and `polars.DataFrame` take it.
    `expect` is the `Puzzle` that the replays must be on, or `ANY_PUZZLE`.

    >>> table = read_table("replays/samples/wipeout.msgpack", expect=ps.Puzzle("wipeout", seed=7))
    >>> table["player"], table["verdict"]
    (['ada'], ['ok'])
    """
    # Columns and not a dict for each row, whose types Polars would guess from the first hundred.
    table: dict[str, list[Any]] = {column: [] for column in COLUMNS}
    for file in _files(sources):
        for row in _rows(file, expect):
            for column, values in table.items():
                values.append(row.get(column))
    return table


def _files(sources: Any) -> Iterator[Source]:
    if isinstance(sources, str | os.PathLike):
        yield from find_files(sources, _raise)
    elif (
        hasattr(sources, "read") or isinstance(sources, bytes) or not isinstance(sources, Iterable)
    ):
        yield sources
    else:
        for source in sources:
            yield from _files(source)


def _raise(error: OSError) -> NoReturn:
    raise error


def _rows(file: Source, expect: Expect) -> Iterator[dict[str, Any]]:
    with closing(read_parts(file)) as parts:
        for part in parts:
            source, is_empty = printable(part.name), True
            for block in read_blocks(part, expect):
                is_empty = is_empty and not len(block)
                yield from (_row(source, verdict) for verdict in block.verdicts())
            if is_empty:
                yield {"source": source, "verdict": "malformed", "message": "there is no replay"}


def _row(source: str, verdict: Verdict) -> dict[str, Any]:
    row = {
        "source": source,
        "index": verdict.index,
        "verdict": verdict.code,
        "message": None if verdict.ok else verdict.message,
        "score": verdict.score,
    }
    if (replay := verdict.replay) is None:
        return row
    puzzle, times = replay.puzzle, replay.times
    return row | {
        "game": puzzle.game,
        "puzzle": puzzle.id,
        "seed": puzzle.seed,
        "player": replay.player,
        "claimed_score": replay.score,
        "moves": len(replay.moves),
        "duration": times[-1] / 1000 if times else None,
    }
