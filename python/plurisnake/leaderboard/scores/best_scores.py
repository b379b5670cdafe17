"""Keeps each player's bests in rounds, and their totals in series, in step with their entries."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from sqlalchemy import ColumnElement, Connection, bindparam, delete, exists, select

from plurisnake.leaderboard.db.bulk import Insert, among
from plurisnake.leaderboard.db.schema import bans, early_entries, entries, series_rounds, standings
from plurisnake.leaderboard.rounds import series
from plurisnake.leaderboard.scores import rank_index


class Standing(NamedTuple):
    score: int
    entry: int
    """The entry that reached this score. Among equal scores, the earlier is listed first."""


PlayerRanking: TypeAlias = tuple[int, str]
"""A player, and the id of a round or a series."""
Result: TypeAlias = tuple[int, str, int, int]
"""An entry's player, round, score and id."""

_OF_PLAYERS = select(standings).where(among(standings.c.player, "players"))
_IN_RANKINGS = _OF_PLAYERS.where(among(standings.c.ranking, "rankings"))
_PUT = Insert(standings, "DO UPDATE SET score = excluded.score, entry = excluded.entry")
_REMOVE = delete(standings).where(
    among(standings.c.player, "players"), standings.c.ranking == bindparam("id")
)
_RESULTS = (
    select(entries.c.player, entries.c.round, entries.c.score, entries.c.id)
    .where(among(entries.c.player, "players"), entries.c.state == "ranked")
    .where(~exists().where(bans.c.player == entries.c.player))
    .where(~exists().where(early_entries.c.entry == entries.c.id))
)


def of(
    tx: Connection, players: Collection[int], rankings: Collection[str]
) -> dict[PlayerRanking, Standing]:
    return _by_player_ranking(
        tx.execute(_IN_RANKINGS, {"players": players, "rankings": rankings}).all()
    )


def rankings_of(tx: Connection, player: int) -> list[str]:
    query = select(standings.c.ranking).where(standings.c.player == player)
    return list(tx.execute(query).scalars())


def record(tx: Connection, results: Sequence[Result]) -> None:
    """Adds new entries, given in order of arrival."""
    rounds = {round for _, round, _, _ in results}
    series_of = series.containing(tx, rounds)
    before = of(tx, {player for player, *_ in results}, rounds.union(*series_of.values()))
    _replace(tx, before, _advance(before, results, series_of))


def recount(tx: Connection, *players: int) -> set[str]:
    """Recomputes players' standings, and gives the rankings in which they have changed."""
    rows = tx.execute(_RESULTS, {"players": players}).all()
    results = sorted(map(tuple, rows), key=lambda result: result[-1])
    series_of = series.containing(tx, {round for _, round, _, _ in results})
    before = _by_player_ranking(tx.execute(_OF_PLAYERS, {"players": players}).all())
    after = _advance({}, results, series_of)
    _replace(tx, before, after)
    return {ranking for (_, ranking), _ in before.items() ^ after.items()}


def players_in_series(tx: Connection, id: str, *, after: int, limit: int) -> list[int]:
    """The next players who stand in a series or in its rounds. It may read the whole table."""
    query = select(standings.c.player).where(standings.c.player > after, _is_in_series(id))
    return list(tx.execute(query.distinct().order_by(standings.c.player).limit(limit)).scalars())


def recount_series(tx: Connection, id: str, players: Collection[int]) -> None:
    """Recomputes players' totals in one series, from their bests."""
    rows = tx.execute(_OF_PLAYERS.where(_is_in_series(id)), {"players": players}).all()
    totals = _by_player_ranking(row for row in rows if row.ranking == id)
    bests = sorted((tuple(row) for row in rows if row.ranking != id), key=lambda best: best[-1])
    after = _advance({}, bests, defaultdict(lambda: [id]))
    _replace(tx, totals, {key: total for key, total in after.items() if key[1] == id})


def _is_in_series(series_id: str) -> ColumnElement[bool]:
    # As an expression it is a filter. As a column, each player would be sought in every round.
    ranking = standings.c.ranking.concat("")
    members = select(series_rounds.c.round).where(series_rounds.c.series == series_id)
    return (ranking == series_id) | ranking.in_(members)


def _by_player_ranking(rows: Iterable[Sequence[Any]]) -> dict[PlayerRanking, Standing]:
    return {(player, ranking): Standing(score, entry) for player, ranking, score, entry in rows}


def _advance(
    before: Mapping[PlayerRanking, Standing],
    results: Iterable[Result],
    series_of: Mapping[str, list[str]],
) -> dict[PlayerRanking, Standing]:
    after = dict(before)
    for player, round, score, entry in results:
        best = after.get((player, round))
        if best is not None and score <= best.score:
            continue
        after[player, round] = Standing(score, entry)
        gain = score - (best.score if best else 0)
        for id in series_of[round]:
            total = after.get((player, id))
            if total is None or gain:
                after[player, id] = Standing(gain + (total.score if total else 0), entry)
    return after


def _replace(
    tx: Connection,
    before: Mapping[PlayerRanking, Standing],
    after: Mapping[PlayerRanking, Standing],
) -> None:
    changes = Counter((ranking, new.score) for (_, ranking), new in after.items())
    leaving = defaultdict(list)
    for (player, ranking), old in before.items():
        changes[ranking, old.score] -= 1
        if (player, ranking) not in after:
            leaving[ranking].append(player)
    for ranking, players in leaving.items():
        tx.execute(_REMOVE, {"id": ranking, "players": players})
    _PUT(tx, [(*key, *new) for key, new in after.items() if new != before.get(key)])
    rank_index.adjust(tx, {score: change for score, change in changes.items() if change})
