"""Reads a board in order, a page at a time, from any standing on it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from sqlalchemy import BigInteger, ColumnElement, Connection, Select, bindparam, select

from plurisnake.store import ranks, standings
from plurisnake.store.boards import Board
from plurisnake.store.schema import IN_RANKING, players
from plurisnake.store.schema import standings as table
from plurisnake.store.standings import Standing

EXPORT_PAGE = 1000
ABOVE_EVERYONE = Standing(score=2**63 - 1, entry=0)


class Row(NamedTuple):
    rank: int
    player: int
    name: str
    score: int
    entry: int


class Page(NamedTuple):
    rows: list[Row]
    next: Standing | None
    """Where the next page starts from, when there is one."""


def _rows(*conditions: ColumnElement[bool], upwards: bool) -> Select[Any]:
    name = select(players.c.name).where(players.c.id == table.c.player).scalar_subquery()
    score, entry = table.c.score, table.c.entry
    return (
        select(table.c.player, name, score, entry)
        .where(table.c.board == bindparam("board"), IN_RANKING, *conditions)
        .order_by(*((score, entry.desc()) if upwards else (score.desc(), entry)))
        .limit(bindparam("limit"))
    )


# The index runs down by score and up by entry, so no single range starts at a standing. Two do:
# the rest of its tie, then the other scores.
_SCORE, _ENTRY = bindparam("score", type_=BigInteger), bindparam("entry", type_=BigInteger)
_BELOW = (
    _rows(table.c.score == _SCORE, table.c.entry > _ENTRY, upwards=False),
    _rows(table.c.score < _SCORE, upwards=False),
)
_ABOVE = (
    _rows(table.c.score == _SCORE, table.c.entry < _ENTRY, upwards=True),
    _rows(table.c.score > _SCORE, upwards=True),
)


def page(tx: Connection, board: Board, limit: int, after: Standing | None = None) -> Page:
    return _ranked(tx, board, _walk(tx, _BELOW, board, after or ABOVE_EVERYONE, limit + 1), limit)


def page_around(tx: Connection, board: Board, limit: int, player: int) -> Page | None:
    """The page with this player in its middle, or None when they are not on the board."""
    own = standings.of(tx, [player], [board]).get((player, board))
    if own is None:
        return None
    from_own = _walk(tx, _BELOW, board, Standing(own.score, own.entry - 1), limit + 1)
    wanted_above = max((limit - 1) // 2, limit - len(from_own))
    above = _walk(tx, _ABOVE, board, own, wanted_above)
    return _ranked(tx, board, above[::-1] + from_own, limit)


def all_pages(tx: Connection, board: Board) -> Iterator[list[Row]]:
    after: Standing | None = ABOVE_EVERYONE
    while after:
        rows, after = page(tx, board, EXPORT_PAGE, after)
        yield rows


def _walk(
    tx: Connection, queries: tuple[Select[Any], ...], board: Board, start: Standing, count: int
) -> list[Any]:
    rows: list[Any] = []
    for query in queries:
        if len(rows) < count:
            rows += tx.execute(
                query, {"board": board, "limit": count - len(rows), **start._asdict()}
            )
    return rows


def _ranked(tx: Connection, board: Board, found: list[Any], limit: int) -> Page:
    shown = found[:limit]
    rank = ranks.of_scores(tx, board, {row.score for row in shown})
    rows = [Row(rank[row.score], *row) for row in shown]
    return Page(rows, Standing(rows[-1].score, rows[-1].entry) if len(found) > limit else None)
