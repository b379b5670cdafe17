"""Keeps each player's daily bests and all-time totals in step with their entries."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from sqlalchemy import Connection, delete, exists, select

from plurisnake.store import ranks
from plurisnake.store.boards import Board
from plurisnake.store.bulk import Insert, among
from plurisnake.store.schema import bans, entries, standings


class Standing(NamedTuple):
    score: int
    entry: int
    """The entry that reached this score. Among equal scores, the earlier is listed first."""


Seat: TypeAlias = tuple[int, Board]
Result: TypeAlias = tuple[int, Board, int, int]
"""An entry's player, board, score and id."""

_OF_PLAYERS = select(standings).where(among(standings.c.player, "players"))
_ON_BOARDS = _OF_PLAYERS.where(among(standings.c.board, "boards"))
_PUT = Insert(standings, "DO UPDATE SET score = excluded.score, entry = excluded.entry")


def of(tx: Connection, players: Collection[int], boards: Collection[Board]) -> dict[Seat, Standing]:
    return _by_seat(tx.execute(_ON_BOARDS, {"players": players, "boards": boards}).all())


def record(tx: Connection, results: Sequence[Result]) -> None:
    """Takes in new entries, given in order of arrival."""
    days = {board for _, board, _, _ in results}
    before = of(tx, {player for player, *_ in results}, days | {day.all_time for day in days})
    _replace(tx, before, _advance(before, results))


def recount(tx: Connection, player: int) -> None:
    """Works a player's standings out afresh, after their entries or their ban have changed."""
    ranked = select(entries.c.player, entries.c.board, entries.c.score, entries.c.id).where(
        entries.c.player == player, ~entries.c.hidden, ~exists().where(bans.c.player == player)
    )
    before = _by_seat(tx.execute(_OF_PLAYERS, {"players": [player]}).all())
    _replace(tx, before, _advance({}, map(tuple, tx.execute(ranked.order_by(entries.c.id)))))


def _by_seat(rows: Iterable[Sequence[Any]]) -> dict[Seat, Standing]:
    return {(player, board): Standing(score, entry) for player, board, score, entry in rows}


def _advance(before: Mapping[Seat, Standing], results: Iterable[Result]) -> dict[Seat, Standing]:
    after = dict(before)
    for player, day, score, entry in results:
        best = after.get((player, day))
        if best is not None and score <= best.score:
            continue
        after[player, day] = Standing(score, entry)
        gain = score - (best.score if best else 0)
        all_time = (player, day.all_time)
        total = after.get(all_time)
        if total is None or gain:
            after[all_time] = Standing(gain + (total.score if total else 0), entry)
    return after


def _replace(
    tx: Connection, before: Mapping[Seat, Standing], after: Mapping[Seat, Standing]
) -> None:
    changes: Counter[tuple[Board, int]] = Counter()
    for (player, board), old in before.items():
        changes[board, old.score] -= 1
        if (player, board) not in after:
            seat = (standings.c.player == player) & (standings.c.board == board)
            tx.execute(delete(standings).where(seat))
    for (_, board), new in after.items():
        changes[board, new.score] += 1
    _PUT(tx, [(*seat, *new) for seat, new in after.items() if new != before.get(seat)])
    ranks.adjust(tx, {score: change for score, change in changes.items() if change})
