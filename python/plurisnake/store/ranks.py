"""Ranks at a cost that does not grow with the board.

A rank is one more than the number of players with a higher score. `tallies` counts the players at
each score (level 0), in each band of 1,024 scores (level 1), and in each band of 1,024 such bands
(level 2). So the players above any score are the sum of three short runs of rows, even on an
all-time board where no two totals are alike.
"""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import Any

from sqlalchemy import ColumnElement, Connection, bindparam, delete, func, literal_column, select

from plurisnake.store.boards import Board
from plurisnake.store.bulk import Insert, among
from plurisnake.store.schema import tallies

LEVELS = 3
BAND_BITS = 10

_ADJUST = Insert(tallies, "DO UPDATE SET players = tallies.players + excluded.players")
_AT_SCORES = (
    tallies.c.board == bindparam("on"),
    tallies.c.level == literal_column("0"),
    among(tallies.c.band, "scores"),
)
_DROP_VACANT = delete(tallies).where(*_AT_SCORES, tallies.c.players == 0)


def _players_above(level: int) -> ColumnElement[Any]:
    others = tallies.alias()
    band = tallies.c.band.bitwise_rshift(literal_column(str(level * BAND_BITS)))
    query = select(func.coalesce(func.sum(others.c.players), literal_column("0"))).where(
        others.c.board == tallies.c.board,
        others.c.level == literal_column(str(level)),
        others.c.band > band,
    )
    if level < LEVELS - 1:
        last_in_wider_band = band.bitwise_or(literal_column(str(2**BAND_BITS - 1)))
        query = query.where(others.c.band <= last_in_wider_band)
    return query.scalar_subquery()


_ABOVE = select(tallies.c.band, *map(_players_above, range(LEVELS))).where(*_AT_SCORES)


def of_scores(tx: Connection, board: Board, scores: Collection[int]) -> dict[int, int]:
    """The rank of each of these scores, which must all stand on the board."""
    rows = tx.execute(_ABOVE, {"on": board, "scores": scores}).all()
    return {score: 1 + int(sum(above)) for score, *above in rows}


def population(tx: Connection, board: Board) -> int:
    query = select(func.sum(tallies.c.players)).where(
        tallies.c.board == board, tallies.c.level == LEVELS - 1
    )
    return int(tx.execute(query).scalar() or 0)


def adjust(tx: Connection, changes: Mapping[tuple[Board, int], int]) -> None:
    """Notes how many players have come to, or left, each score of each board."""
    bands: Counter[tuple[Board, int, int]] = Counter()
    vacated: dict[Board, list[int]] = {}
    for (board, score), change in changes.items():
        for level in range(LEVELS):
            bands[board, level, score >> level * BAND_BITS] += change
        if change < 0:
            vacated.setdefault(board, []).append(score)
    _ADJUST(tx, [(*band, change) for band, change in bands.items() if change])
    for board, scores in vacated.items():
        tx.execute(_DROP_VACANT, {"on": board, "scores": scores})
