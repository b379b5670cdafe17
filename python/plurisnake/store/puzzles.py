"""Each day's puzzle, whether the day has closed, and its par."""

import json
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from sqlalchemy import Connection, select, update

from plurisnake._native import Puzzle
from plurisnake.store.boards import Board
from plurisnake.store.bulk import Insert, among
from plurisnake.store.schema import puzzles

CACHED_PUZZLES = 1024


class DailyPuzzle(NamedTuple):
    board: Board
    puzzle: Puzzle
    closes_at: float | None
    closed: bool

    @property
    def fixed(self) -> bool:
        """Whether it has had a ticket or an entry, after which it never changes."""
        return self.closes_at is not None


_ON_BOARDS = select(
    puzzles.c.board, puzzles.c.definition, puzzles.c.closes_at, puzzles.c.closed
).where(among(puzzles.c.board, "boards"))
_PUT = Insert(
    puzzles,
    "DO UPDATE SET definition = excluded.definition, start = excluded.start, par = NULL",
)


@lru_cache(CACHED_PUZZLES)
def parse(definition: str) -> Puzzle:
    return Puzzle(**json.loads(definition))


def on_boards(tx: Connection, boards: Collection[Board]) -> dict[Board, DailyPuzzle]:
    return {
        board: DailyPuzzle(board, parse(definition), closes_at, closed)
        for board, definition, closes_at, closed in tx.execute(_ON_BOARDS, {"boards": boards})
    }


def on_board(tx: Connection, board: Board) -> DailyPuzzle | None:
    return on_boards(tx, [board]).get(board)


def put(tx: Connection, board: Board, puzzle: Puzzle) -> None:
    _PUT(tx, [(board, json.dumps(puzzle.to_dict()), puzzle.board, None, False, None)])


def fix(tx: Connection, board: Board, closes_at: float) -> None:
    _change(tx, board, closes_at=closes_at)


def close(tx: Connection, board: Board) -> None:
    _change(tx, board, closed=True)


def par(tx: Connection, board: Board) -> bytes | None:
    """The solver's replay of the day's puzzle, once it has been found."""
    return tx.execute(select(puzzles.c.par).where(puzzles.c.board == board)).scalar()


def set_par(tx: Connection, board: Board, replay: bytes) -> None:
    _change(tx, board, par=replay)


def _change(tx: Connection, board: Board, **values: object) -> None:
    tx.execute(update(puzzles).where(puzzles.c.board == board).values(values))
