"""A player's tickets, scores and refused games, in one list."""

from collections.abc import Iterator
from typing import Any, TypeAlias

from sqlalchemy import Column, Select, select

from plurisnake import api
from plurisnake.api.support import NotKept
from plurisnake.api.times import to_time
from plurisnake.leaderboard.accounts import players
from plurisnake.leaderboard.accounts.players import Player
from plurisnake.leaderboard.context import Competition
from plurisnake.leaderboard.db import Transaction
from plurisnake.leaderboard.db.schema import entries, refused_games, tickets
from plurisnake.leaderboard.rounds import catalog
from plurisnake.leaderboard.support.refused_games import is_current

# The time of the page's last item, and how many items with that time have been shown.
CURSOR_PATTERN = r"^[0-9]{1,12}\.[0-9]{1,20}_[0-9]{1,6}$"

_Query: TypeAlias = "Select[*tuple[Any, ...]]"


def page(
    competition: Competition, player: int, limit: int, cursor: str | None = None
) -> api.Activities:
    time, _, count = (cursor or "inf_0").partition("_")
    until, shown = float(time), int(count)
    with competition.database.read() as tx:
        found = list(_latest(competition, tx, players.find(tx, player), until, shown + limit + 1))
    found.sort(key=lambda pair: pair[0], reverse=True)
    so_far, next_cursor = found[: shown + limit], None
    if len(found) > len(so_far):
        last = so_far[-1][0]
        next_cursor = f"{last!r}_{sum(at == last for at, _ in so_far)}"
    return api.Activities([item for _, item in so_far[shown:]], next_cursor)


def _latest(
    competition: Competition, tx: Transaction, player: Player, until: float, limit: int
) -> Iterator[tuple[float, api.Activity]]:
    """So many of each type, with their exact times. At one time, a score is taken to be last."""

    def newest(query: _Query, at: Column[float], tie: Column[Any]) -> list[Any]:
        query = query.add_columns(at.label("time"))
        query = query.where(at.table.c.player == player.id, at <= until)
        return list(tx.execute(query.order_by(at.desc(), tie.desc()).limit(limit)))

    scores = select(entries.c.round, entries.c.id, entries.c.score, entries.c.state)
    for round, id, score, state, at in newest(scores, entries.c.arrived_at, entries.c.id):
        yield at, api.Activity(to_time(at), "score", round, id, score, state, banned=player.banned)

    now = competition.clock()
    query = select(refused_games).where(is_current(now))
    refused = newest(query, refused_games.c.at, refused_games.c.id)
    rounds = catalog.with_ids(competition, tx, {row.round for row in refused if row.round})
    puzzles = {id: round.puzzle for id, round in rounds.items() if round.opens_at <= now}
    for row in refused:
        why = {"code": row.code, "message": row.message, "move": row.move}
        replay = NotKept() if row.data is None else row.data
        game: dict[str, Any] = {"puzzle": puzzles.get(row.round), "replay": replay}
        yield row.at, api.Activity(to_time(row.at), "refusal", row.round, **why, **game)

    for round, at in newest(select(tickets.c.round), tickets.c.issued_at, tickets.c.code):
        yield at, api.Activity(to_time(at), "ticket", round)
