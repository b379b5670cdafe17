"""Keeps each player's bests in rounds, and their totals in series, in step with their entries."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from sqlalchemy import Connection, bindparam, delete, exists, select

from plurisnake import Replay, ReplayError
from plurisnake.leaderboard.db.bulk import Insert, Query, among
from plurisnake.leaderboard.db.schema import bans, early_entries, entries, series_rounds, standings
from plurisnake.leaderboard.rounds import series
from plurisnake.leaderboard.rounds.series import Scoring, Series
from plurisnake.leaderboard.scores import rank_index


class Standing(NamedTuple):
    score: int
    entry: int
    """The entry that reached this score. Among those who share a rank, the earlier comes first."""
    penalty: int = 0
    """Among equal scores, the lower ranks higher. It is 0 unless there is a tie-break."""
    moves: int | None = None
    """None in a series."""

    @property
    def order(self) -> tuple[int, int, int]:
        """Sorts standings as their ranking lists them."""
        return -self.score, self.penalty, self.entry


class Part(NamedTuple):
    """What a player's best in a round is worth in a series."""

    points: int
    entry: int
    round: str


PlayerRanking: TypeAlias = tuple[int, str]
"""A player, and the id of a round or a series."""
Standings: TypeAlias = dict[PlayerRanking, Standing]
Result: TypeAlias = tuple[int, str, int, int, int | None]
"""An entry's player, round, score, id and moves."""

_OF_PLAYERS = select(standings).where(among(standings.c.player, "players"))
_IN_RANKINGS = Query(_OF_PLAYERS.where(among(standings.c.ranking, "rankings")))
# As an expression it is a filter. As a column, each player would be sought in every round.
_RANKING = standings.c.ranking.concat("")
# One look-up. With IN or EXISTS, the database may read all of the series' rounds.
_PLACE = select(series_rounds.c.place).where(
    series_rounds.c.round == _RANKING, series_rounds.c.series == bindparam("series")
)
_IS_IN_SERIES = (bindparam("series") == _RANKING) | _PLACE.scalar_subquery().is_not(None)
_IN_SERIES = Query(_OF_PLAYERS.where(_IS_IN_SERIES))
_PUT = Insert(
    standings,
    "DO UPDATE SET " + ", ".join(f"{name} = excluded.{name}" for name in Standing._fields),
)
_REMOVE = delete(standings).where(
    among(standings.c.player, "players"), standings.c.ranking == bindparam("id")
)
_RESULTS = (
    select(entries.c.player, entries.c.round, entries.c.score, entries.c.id, entries.c.moves)
    .where(among(entries.c.player, "players"), entries.c.state == "ranked")
    .where(~exists().where(bans.c.player == entries.c.player))
    .where(~exists().where(early_entries.c.entry == entries.c.id))
)


def penalty_of(tie_break: str | None, moves: int | None) -> int:
    return 1 + (moves or 0) if tie_break else 0


def of(tx: Connection, players: Collection[int], rankings: Collection[str]) -> Standings:
    return _by_player_ranking(_IN_RANKINGS(tx, players=players, rankings=rankings))


def rankings_of(tx: Connection, player: int) -> list[str]:
    query = select(standings.c.ranking).where(standings.c.player == player)
    return list(tx.execute(query).scalars())


def record(tx: Connection, results: Sequence[Result]) -> None:
    """Adds new entries, given in order of arrival."""
    scoring = series.scoring_of(tx, {result[1] for result in results})
    summing = {each.id: each for round in scoring.values() for each in round.series}
    before = of(tx, {result[0] for result in results}, [*scoring, *summing])
    improved = _improve(before, results, scoring)
    after = before | improved
    to_recount = defaultdict(set)
    for (player, round), new in improved.items():
        old = before.get((player, round))
        game, _, its_series = scoring[round]
        for each in its_series:
            total = after.get((player, each.id))
            if each.best or (total and not new.score):
                to_recount[each.id].add(player)
                continue
            # Adding the gain is the same as summing again, and needs none of the other rounds.
            gain = each.points(game, new.score) - (each.points(game, old.score) if old else 0)
            after[player, each.id] = (
                Standing(total.score + gain, max(total.entry, new.entry))
                if total
                else Standing(gain, new.entry)
            )
    _replace(tx, before, after)
    for id, players in to_recount.items():
        recount_series(tx, summing[id], players)


def recount(tx: Connection, *players: int) -> set[str]:
    """Recomputes players' standings, and gives the rankings in which they have changed."""
    results: list[Any] = list(tx.execute(_RESULTS, {"players": players}).all())
    scoring = series.scoring_of(tx, {result[1] for result in results})
    before = _by_player_ranking(tx.execute(_OF_PLAYERS, {"players": players}).all())
    after = _improve({}, results, scoring)
    for key, best in after.items():
        if best.moves is None:
            after[key] = _with_moves(tx, best, before.get(key))
    after |= _totals(after, scoring)
    _replace(tx, before, after)
    return {ranking for (_, ranking), _ in before.items() ^ after.items()}


def players_in_series(tx: Connection, id: str, *, after: int, limit: int) -> list[int]:
    """The next players who stand in a series or in its rounds. It may read the whole table."""
    query = select(standings.c.player).where(standings.c.player > after, _IS_IN_SERIES)
    query = query.distinct().order_by(standings.c.player).limit(limit)
    return list(tx.scalars(query, {"series": id}))


def recount_series(tx: Connection, summing: Series, players: Collection[int]) -> None:
    """Recomputes players' totals in one series, from their bests."""
    bests = in_series(tx, summing.id, players)
    totals = {key: bests.pop(key) for key in list(bests) if key[1] == summing.id}
    scoring = {
        round: each._replace(series=[summing])
        for round, each in series.scoring_of(tx, {round for _, round in bests}).items()
    }
    _replace(tx, totals, _totals(bests, scoring))


def in_series(tx: Connection, id: str, players: Collection[int]) -> Standings:
    """Players' totals in a series, and their bests in its rounds."""
    return _by_player_ranking(_IN_SERIES(tx, players=players, series=id))


def counted(parts: Iterable[Part], best: int | None) -> list[Part]:
    """The parts that make a total. Of equal ones, the earlier counts."""
    return sorted(parts, key=lambda part: (-part.points, part.entry))[:best]


def _by_player_ranking(rows: Iterable[Sequence[Any]]) -> Standings:
    return {(row[0], row[1]): Standing._make(row[2:]) for row in rows}


def _improve(
    bests: Standings, results: Iterable[Result], scoring: Mapping[str, Scoring]
) -> Standings:
    """The bests that these results replace or add."""
    improved: Standings = {}
    for player, round, score, entry, moves in results:
        new = Standing(score, entry, penalty_of(scoring[round].tie_break, moves), moves)
        best = improved.get(key := (player, round)) or bests.get(key)
        if best is None or new.order < best.order:
            improved[key] = new
    return improved


def _totals(bests: Standings, scoring: Mapping[str, Scoring]) -> Standings:
    parts = defaultdict(list)
    for (player, round), best in bests.items():
        game, _, its_series = scoring[round]
        for each in its_series:
            part = Part(each.points(game, best.score), best.entry, round)
            parts[player, each.id, each.best].append(part)
    return {(player, id): _total(counted(its, most)) for (player, id, most), its in parts.items()}


def _total(parts: Sequence[Part]) -> Standing:
    """It was reached by the last entry that added to it, or by the first if none did."""
    reached = max((part.entry for part in parts if part.points), default=parts[0].entry)
    return Standing(sum(part.points for part in parts), reached)


def _with_moves(tx: Connection, best: Standing, stored: Standing | None) -> Standing:
    """An entry from before 0.3.0 has its moves only in its replay."""
    if stored and stored.entry == best.entry:
        return stored
    data = tx.execute(select(entries.c.data).where(entries.c.id == best.entry)).scalar_one()
    try:
        return best._replace(moves=len(Replay.from_bytes(data).moves))
    except ReplayError:
        return best._replace(moves=0)


def _replace(tx: Connection, before: Standings, after: Standings) -> None:
    changed = [(*key, *new) for key, new in after.items() if new != before.get(key)]
    moved = Counter((ranking, score, penalty) for _, ranking, score, _, penalty, _ in changed)
    leaving = defaultdict(list)
    for (player, ranking), old in before.items():
        if (new := after.get((player, ranking))) != old:
            moved[ranking, old.score, old.penalty] -= 1
        if new is None:
            leaving[ranking].append(player)
    for ranking, players in leaving.items():
        tx.execute(_REMOVE, {"id": ranking, "players": players})
    _PUT(tx, changed)
    rank_index.adjust(tx, moved)
