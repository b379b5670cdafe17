"""Reads a ranking in order, a page at a time, from any standing in it."""

from bisect import bisect_right
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from sqlalchemy import BigInteger, ColumnElement, Connection, bindparam, select, tuple_

from plurisnake import api
from plurisnake.leaderboard.accounts.players import with_ids
from plurisnake.leaderboard.db.bulk import Query
from plurisnake.leaderboard.db.schema import IN_RANKING, players
from plurisnake.leaderboard.db.schema import standings as table
from plurisnake.leaderboard.scores import best_scores, rank_index
from plurisnake.leaderboard.scores.best_scores import Standing

EXPORT_PAGE = 1000
ABOVE_EVERYONE = Standing(score=2**63 - 1, entry=0)


class Page(NamedTuple):
    rows: list[api.Row]
    next: Standing | None
    """Where the next page starts from, when there is one."""


def _rows(*conditions: ColumnElement[bool], upwards: bool) -> Query:
    """Each row is a score and its penalty, then the entry, its moves, its player and their name."""
    name = select(players.c.name).where(players.c.id == table.c.player).scalar_subquery()
    score, penalty, entry = table.c.score, table.c.penalty, table.c.entry
    order = (score, penalty.desc(), entry.desc()) if upwards else (score.desc(), penalty, entry)
    return Query(
        select(score, penalty, entry, table.c.moves, table.c.player, name)
        .where(table.c.ranking == bindparam("ranking"), IN_RANKING, *conditions)
        .order_by(*order)
        .limit(bindparam("limit"))
    )


# The index runs down by score and up by the rest, so no single range starts at a standing. Two
# do: the rest of its score, then the other scores.
_SCORE, _PENALTY, _ENTRY = (bindparam(it, type_=BigInteger) for it in ("score", "penalty", "entry"))
_PLACE_IN_SCORE = tuple_(table.c.penalty, table.c.entry)
_BELOW = (
    _rows(table.c.score == _SCORE, tuple_(_PENALTY, _ENTRY) < _PLACE_IN_SCORE, upwards=False),
    _rows(table.c.score < _SCORE, upwards=False),
)
_ABOVE = (
    _rows(table.c.score == _SCORE, tuple_(_PENALTY, _ENTRY) > _PLACE_IN_SCORE, upwards=True),
    _rows(table.c.score > _SCORE, upwards=True),
)


def page(tx: Connection, ranking: str, limit: int, after: Standing | None = None) -> Page:
    return _ranked(
        tx, ranking, _walk(tx, _BELOW, ranking, after or ABOVE_EVERYONE, limit + 1), limit
    )


def page_around(tx: Connection, ranking: str, limit: int, player: int) -> Page | None:
    """The page with this player in its middle, or None when they are not in the ranking."""
    own = best_scores.of(tx, [player], [ranking]).get((player, ranking))
    if own is None:
        return None
    from_own = _walk(tx, _BELOW, ranking, own._replace(entry=own.entry - 1), limit + 1)
    wanted_above = max((limit - 1) // 2, limit - len(from_own))
    above = _walk(tx, _ABOVE, ranking, own, wanted_above)
    return _ranked(tx, ranking, above[::-1] + from_own, limit)


def page_among(
    tx: Connection,
    ranking: str,
    player_ids: Collection[int],
    limit: int,
    after: Standing | None,
    around: int | None,
) -> Page | None:
    """A page of the ranking as it would be if these were its only players."""
    found = best_scores.of(tx, player_ids, [ranking])
    people = with_ids(tx, [player for player, _ in found])
    in_order = sorted((best.order, player, best) for (player, _), best in found.items())
    rank: dict[tuple[int, int], int] = {}
    rows = [
        _row(
            rank.setdefault(order[:2], place),
            id,
            people[id].name,
            best.score,
            best.entry,
            best.moves,
        )
        for place, (order, id, best) in enumerate(in_order, 1)
    ]
    start = 0
    if after:
        start = bisect_right(in_order, after.order, key=lambda seat: seat[0])
    elif around is not None:
        if around not in people:
            return None
        place = [row.player for row in rows].index(around)
        start = max(min(place - (limit - 1) // 2, len(rows) - limit), 0)
    end = start + limit
    return Page(rows[start:end], found[rows[end - 1].player, ranking] if end < len(rows) else None)


def all_pages(tx: Connection, ranking: str) -> Iterator[list[api.Row]]:
    after: Standing | None = ABOVE_EVERYONE
    while after:
        rows, after = page(tx, ranking, EXPORT_PAGE, after)
        yield rows


def _row(rank: int, player: int, name: str, score: int, entry: int, moves: int | None) -> api.Row:
    """A series' total, which has no moves, is not one entry's."""
    return api.Row(rank, player, name, score, None if moves is None else entry, moves)


def _walk(
    tx: Connection, queries: tuple[Query, ...], ranking: str, start: Standing, count: int
) -> list[Any]:
    rows: list[Any] = []
    for query in queries:
        if len(rows) < count:
            rows += query(tx, ranking=ranking, limit=count - len(rows), **start._asdict())
    return rows


def _ranked(tx: Connection, ranking: str, found: list[Any], limit: int) -> Page:
    shown = found[:limit]
    places: dict[rank_index.Result, int] = {}
    for place, row in enumerate(shown):
        places.setdefault(row[:2], place)
    # The first result's tie may have begun before the page. From the second on, rows are counted.
    results = list(places)
    rank = rank_index.ranks(tx, ranking, results[:2])
    for result in results[2:]:
        rank[result] = rank[results[1]] + places[result] - places[results[1]]
    rows = [
        _row(rank[score, penalty], player, name, score, entry, moves)
        for score, penalty, entry, moves, player, name in shown
    ]
    if len(found) <= limit:
        return Page(rows, None)
    score, penalty, entry, *_ = shown[-1]
    return Page(rows, Standing(score, entry, penalty))
