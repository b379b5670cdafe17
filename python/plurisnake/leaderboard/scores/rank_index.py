"""Ranks at a cost that does not grow with the ranking.

A rank is one more than the number of players with a higher score. `tallies` counts the players at
each score (level 0), in each band of 1,024 scores (level 1), and in each band of 1,024 such bands
(level 2). So the players above any score are the sum of three short runs of rows, even in a
series where no two totals are alike.
"""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import Any

from sqlalchemy import ColumnElement, Connection, bindparam, delete, func, literal_column, select

from plurisnake.leaderboard.db.bulk import Insert, among
from plurisnake.leaderboard.db.schema import tallies

LEVELS = 3
BAND_BITS = 10

_ADJUST = Insert(tallies, "DO UPDATE SET players = tallies.players + excluded.players")
_AT_SCORES = (
    tallies.c.ranking == bindparam("on"),
    tallies.c.level == literal_column("0"),
    among(tallies.c.band, "scores"),
)
_DROP_VACANT = delete(tallies).where(*_AT_SCORES, tallies.c.players == 0)


def _players_above(level: int) -> ColumnElement[Any]:
    others = tallies.alias()
    band = tallies.c.band.bitwise_rshift(literal_column(str(level * BAND_BITS)))
    query = select(func.coalesce(func.sum(others.c.players), literal_column("0"))).where(
        others.c.ranking == tallies.c.ranking,
        others.c.level == literal_column(str(level)),
        others.c.band > band,
    )
    if level < LEVELS - 1:
        last_in_wider_band = band.bitwise_or(literal_column(str(2**BAND_BITS - 1)))
        query = query.where(others.c.band <= last_in_wider_band)
    return query.scalar_subquery()


_ABOVE = select(tallies.c.band, *map(_players_above, range(LEVELS))).where(*_AT_SCORES)


def of_scores(tx: Connection, ranking: str, scores: Collection[int]) -> dict[int, int]:
    """The rank of each of these scores, which must all stand in the ranking."""
    rows = tx.execute(_ABOVE, {"on": ranking, "scores": scores}).all()
    return {score: 1 + int(sum(above)) for score, *above in rows}


def of_score(tx: Connection, ranking: str, score: int) -> int:
    return of_scores(tx, ranking, [score])[score]


def population(tx: Connection, ranking: str) -> int:
    query = select(func.sum(tallies.c.players)).where(
        tallies.c.ranking == ranking, tallies.c.level == LEVELS - 1
    )
    return int(tx.execute(query).scalar() or 0)


def spread(tx: Connection, ranking: str) -> dict[int, int]:
    """How many players stand at each score."""
    query = select(tallies.c.band, tallies.c.players).where(
        tallies.c.ranking == ranking, tallies.c.level == 0
    )
    return dict(tx.execute(query).all())


def forget(tx: Connection, ranking: str) -> None:
    tx.execute(delete(tallies).where(tallies.c.ranking == ranking))


def adjust(tx: Connection, changes: Mapping[tuple[str, int], int]) -> None:
    """Records how many players have come to, or left, each score of each ranking."""
    bands: Counter[tuple[str, int, int]] = Counter()
    vacated: dict[str, list[int]] = {}
    for (ranking, score), change in changes.items():
        for level in range(LEVELS):
            bands[ranking, level, score >> level * BAND_BITS] += change
        if change < 0:
            vacated.setdefault(ranking, []).append(score)
    _ADJUST(tx, [(*band, change) for band, change in bands.items() if change])
    for ranking, scores in vacated.items():
        tx.execute(_DROP_VACANT, {"on": ranking, "scores": scores})
