"""Ranks at a cost that does not grow with the ranking.

A rank is one more than the number of players with a higher score. `tallies` counts the players at
each score (level 0), in each band of 1,024 scores (level 1), and in each band of 1,024 such bands
(level 2). So the players above any score are the sum of three short runs of rows, even in a
series where no two totals are alike.

In a round with a tie-break, level -1 also counts the players at each score and penalty.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from typing import Any, TypeAlias

from sqlalchemy import (
    ColumnElement,
    Connection,
    bindparam,
    delete,
    func,
    literal_column,
    select,
)

from plurisnake.leaderboard.db.bulk import Insert, Query, among
from plurisnake.leaderboard.db.schema import tallies

LEVELS = 3
BAND_BITS = 10
TIE_LEVEL = -1
# A replay has at most 1 MiB, and so fewer moves than this holds.
PENALTY_BITS = 21

Result: TypeAlias = tuple[int, int]
"""A score and its penalty. Players share a rank when both are equal."""

_ADJUST = Insert(tallies, "DO UPDATE SET players = tallies.players + excluded.players")
_IN_BANDS = (tallies.c.ranking == bindparam("on"), among(tallies.c.band, "bands"))
_DROP_VACANT = Query(
    delete(tallies).where(*_IN_BANDS, tallies.c.level == bindparam("at"), tallies.c.players == 0)
)


def _is_at(level: int, table: Any = tallies) -> ColumnElement[bool]:
    is_at: ColumnElement[bool] = table.c.level == literal_column(str(level))
    return is_at


def _players(
    ranking: ColumnElement[str], level: int, bands: Callable[[Any], ColumnElement[bool]]
) -> ColumnElement[Any]:
    """Those in some bands of one level."""
    others = tallies.alias()
    query = select(func.coalesce(func.sum(others.c.players), literal_column("0")))
    same_ranking = others.c.ranking == ranking
    return query.where(same_ranking, _is_at(level, others), bands(others.c.band)).scalar_subquery()


def _players_above(
    ranking: ColumnElement[str], score: ColumnElement[int], level: int
) -> ColumnElement[Any]:
    own = score.bitwise_rshift(literal_column(str(level * BAND_BITS)))
    if level == LEVELS - 1:
        return _players(ranking, level, lambda band: band > own)
    last_in_wider_band = own.bitwise_or(literal_column(str(2**BAND_BITS - 1)))
    return _players(ranking, level, lambda band: (band > own) & (band <= last_in_wider_band))


def _players_ahead_in_tie(
    ranking: ColumnElement[str], own: ColumnElement[int]
) -> ColumnElement[Any]:
    first = own - own.bitwise_and(literal_column(str(2**PENALTY_BITS - 1)))
    return _players(ranking, TIE_LEVEL, lambda band: (band >= first) & (band < own))


_OWN = tallies.c.ranking, tallies.c.band
_ABOVE = Query(
    select(tallies.c.band, *(_players_above(*_OWN, level) for level in range(LEVELS))).where(
        *_IN_BANDS, _is_at(0)
    )
)
_AHEAD = Query(
    select(tallies.c.band, _players_ahead_in_tie(*_OWN)).where(*_IN_BANDS, _is_at(TIE_LEVEL))
)


def _tie_band(score: int, penalty: int) -> int:
    return score << PENALTY_BITS | penalty


def ranks(tx: Connection, ranking: str, results: Collection[Result]) -> dict[Result, int]:
    """The rank of each of these results, which must all stand in the ranking."""

    def count(query: Query, bands: Collection[int]) -> dict[int, int]:
        rows = query(tx, on=ranking, bands=bands) if bands else ()
        return {row[0]: int(sum(row[1:])) for row in rows}

    above = count(_ABOVE, {score for score, _ in results})
    ahead = count(_AHEAD, {_tie_band(score, penalty) for score, penalty in results if penalty})
    return {
        (score, penalty): 1 + above[score] + (penalty and ahead[_tie_band(score, penalty)])
        for score, penalty in results
    }


def rank(tx: Connection, ranking: str, score: int, penalty: int) -> int:
    return ranks(tx, ranking, [(score, penalty)])[score, penalty]


def rank_of_any(
    ranking: ColumnElement[str], score: ColumnElement[int], penalty: ColumnElement[int]
) -> ColumnElement[Any]:
    """As SQL, where a result would rank that need not stand, such as a held one."""
    tie_band = score * literal_column(str(2**PENALTY_BITS)) + penalty
    above = (_players_above(ranking, score, level) for level in range(LEVELS))
    return sum(above, _players_ahead_in_tie(ranking, tie_band) + literal_column("1"))


def population(tx: Connection, ranking: str) -> int:
    query = select(func.sum(tallies.c.players)).where(
        tallies.c.ranking == ranking, tallies.c.level == LEVELS - 1
    )
    return int(tx.execute(query).scalar() or 0)


def spread(tx: Connection, ranking: str) -> dict[int, int]:
    """How many players stand at each score."""
    query = select(tallies.c.band, tallies.c.players)
    return dict(tx.execute(query.where(tallies.c.ranking == ranking, _is_at(0))).all())


def forget(tx: Connection, ranking: str) -> None:
    tx.execute(delete(tallies).where(tallies.c.ranking == ranking))


def adjust(tx: Connection, changes: Mapping[tuple[str, int, int], int]) -> None:
    """Records how many players have come to, or left, each ranking, score and penalty."""
    bands: defaultdict[tuple[str, int, int], int] = defaultdict(int)
    for (ranking, score, penalty), change in changes.items():
        for level in range(LEVELS):
            bands[ranking, level, score >> level * BAND_BITS] += change
        if penalty:
            bands[ranking, TIE_LEVEL, _tie_band(score, penalty)] += change
    _ADJUST(tx, [(*band, change) for band, change in bands.items() if change])
    vacated = defaultdict(list)
    for (ranking, level, band), change in bands.items():
        if change < 0 and level <= 0:
            vacated[ranking, level].append(band)
    for (ranking, level), its_bands in vacated.items():
        _DROP_VACANT(tx, on=ranking, at=level, bands=its_bands)
