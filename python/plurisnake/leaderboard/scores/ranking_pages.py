"""Reads a ranking in order, a page at a time, from any standing in it."""

from bisect import bisect_right
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from sqlalchemy import BigInteger, ColumnElement, Connection, Select, bindparam, select

from plurisnake import api
from plurisnake.leaderboard.accounts.players import with_ids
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


def _rows(*conditions: ColumnElement[bool], upwards: bool) -> Select[Any]:
    name = select(players.c.name).where(players.c.id == table.c.player).scalar_subquery()
    score, entry = table.c.score, table.c.entry
    return (
        select(table.c.player, name, score, entry)
        .where(table.c.ranking == bindparam("ranking"), IN_RANKING, *conditions)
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


def page(tx: Connection, ranking: str, limit: int, after: Standing | None = None) -> Page:
    return _ranked(
        tx, ranking, _walk(tx, _BELOW, ranking, after or ABOVE_EVERYONE, limit + 1), limit
    )


def page_around(tx: Connection, ranking: str, limit: int, player: int) -> Page | None:
    """The page with this player in its middle, or None when they are not in the ranking."""
    own = best_scores.of(tx, [player], [ranking]).get((player, ranking))
    if own is None:
        return None
    from_own = _walk(tx, _BELOW, ranking, Standing(own.score, own.entry - 1), limit + 1)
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
    in_order = sorted((-score, entry, player) for (player, _), (score, entry) in found.items())
    rank: dict[int, int] = {}
    rows = [
        api.Row(rank.setdefault(negated, place), player, people[player].name, -negated, entry)
        for place, (negated, entry, player) in enumerate(in_order, 1)
    ]
    start = 0
    if after:
        start = bisect_right(in_order, (-after.score, after.entry), key=lambda row: row[:2])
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


def _walk(
    tx: Connection, queries: tuple[Select[Any], ...], ranking: str, start: Standing, count: int
) -> list[Any]:
    rows: list[Any] = []
    for query in queries:
        if len(rows) < count:
            rows += tx.execute(
                query, {"ranking": ranking, "limit": count - len(rows), **start._asdict()}
            )
    return rows


def _ranked(tx: Connection, ranking: str, found: list[Any], limit: int) -> Page:
    shown = found[:limit]
    places: dict[int, int] = {}
    for place, row in enumerate(shown):
        places.setdefault(row.score, place)
    # The first score's tie may have begun before the page. From the second on, rows are counted.
    scores = list(places)
    rank = rank_index.of_scores(tx, ranking, scores[:2])
    for score in scores[2:]:
        rank[score] = rank[scores[1]] + places[score] - places[scores[1]]
    rows = [api.Row(rank[row.score], *row) for row in shown]
    return Page(rows, Standing(shown[-1].score, shown[-1].entry) if len(found) > limit else None)
