"""Holds keep a suspect player out of the top of a round until a moderator has looked.

A hold belongs to the flag that began it, and is in force while that flag is not dismissed. All of
the player's entries in its round are then `held`, unless they are hidden.
"""

from collections.abc import Collection, Sequence

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Connection,
    Text,
    bindparam,
    case,
    cast,
    exists,
    func,
    select,
    update,
)

from plurisnake import api
from plurisnake.leaderboard.db.bulk import Insert, Query, among
from plurisnake.leaderboard.db.schema import (
    IN_RANKING,
    NOT_FINAL,
    bans,
    entries,
    flags,
    holds,
    rounds,
)
from plurisnake.leaderboard.db.schema import standings as ranking
from plurisnake.leaderboard.events import log as events
from plurisnake.leaderboard.scores import best_scores
from plurisnake.leaderboard.scores.best_scores import PlayerRanking

HOLDING_KINDS = ("copy", "solver_like")

_ADD = Insert(holds)
_ACTIVE = (
    select(holds.c.player, holds.c.round)
    .where(among(holds.c.player, "players"), holds.c.flag == flags.c.id, ~flags.c.dismissed)
    .distinct()
)
_ACTIVE_ANYWHERE = Query(_ACTIVE)
_ACTIVE_IN_ROUNDS = Query(_ACTIVE.where(among(holds.c.round, "rounds")))
# As a subquery, this would read all of a player's holds for each of their entries.
_IS_HELD = among(cast(entries.c.player, Text).concat(" ").concat(entries.c.round), "held")
_THEIR_ENTRIES = update(entries).where(among(entries.c.player, "players"))
_HOLD = _THEIR_ENTRIES.where(entries.c.state == "ranked", _IS_HELD).values(state="held")
_RELEASE = _THEIR_ENTRIES.where(entries.c.state == "held", ~_IS_HELD).values(state="ranked")
_CHANGE_STATES = [statement.returning(entries.c.id) for statement in (_HOLD, _RELEASE)]
_TOPS = select(rounds.c.id, rounds.c.hold_top).where(
    among(rounds.c.id, "ids"), rounds.c.hold_top > 0
)
_IN_ROUND = (ranking.c.ranking == bindparam("round"), IN_RANKING)
# Each is a score, with its moves if they break ties.
_RESULTS = (
    select(ranking.c.score, case((ranking.c.penalty > 0, ranking.c.moves)))
    .where(*_IN_ROUND)
    .order_by(ranking.c.score.desc(), ranking.c.penalty)
)


def _is_as_good(
    score: ColumnElement[int], moves: ColumnElement[int], edge: str
) -> ColumnElement[bool]:
    least, most = (bindparam(f"{edge}_{name}", type_=BigInteger) for name in ("score", "moves"))
    return (score >= least) & ((score > least) | (func.coalesce(moves, 0) <= most))


_LEADERS = select(ranking.c.player).where(
    *_IN_ROUND, _is_as_good(ranking.c.score, ranking.c.moves, "last_in")
)
_SUSPECTS = (
    select(flags.c.id, flags.c.player)
    .join_from(flags, entries, entries.c.id == flags.c.entry)
    .where(flags.c.player.in_(_LEADERS), flags.c.kind.in_(HOLDING_KINDS), ~flags.c.dismissed)
    .where(entries.c.round == bindparam("round"), entries.c.state == "ranked")
    .where(~flags.c.in_large_group)
    .where(_is_as_good(entries.c.score, entries.c.moves, "first_out"))
)
# A ban closes a case, so nothing more will be decided about a banned player's held entries.
ROUNDS_AWAITING_REVIEW = select(holds.c.round).where(
    holds.c.round.in_(select(rounds.c.id).where(NOT_FINAL).correlate(None)),
    ~exists().where(bans.c.player == holds.c.player),
    exists().where(
        entries.c.player == holds.c.player,
        # As an expression it is a filter. As a column, the whole round might be read.
        entries.c.round.concat("") == holds.c.round,
        entries.c.state == "held",
    ),
)


def in_force(
    tx: Connection, players: Collection[int], round_ids: Collection[str] | None = None
) -> set[PlayerRanking]:
    query = _ACTIVE_ANYWHERE if round_ids is None else _ACTIVE_IN_ROUNDS
    rows = query(tx, players=players, rounds=round_ids)
    return {(player, round) for player, round in rows}


def recount(tx: Connection, players: Collection[int], also_in: Collection[str] = ()) -> None:
    """Follows up a change to players' entries, flags or bans: their holds, then their standings.

    Holds are then enforced wherever that moved them, and in the rounds `also_in`.
    """
    enforce(tx, {*_update_states(tx, players), *also_in})


def enforce(tx: Connection, round_ids: Collection[str]) -> None:
    """Holds whoever has a suspect entry in the top, and then whoever that lets into the top."""
    for round, top in tx.execute(_TOPS, {"ids": round_ids}).all():
        while suspects := _suspects(tx, round, top):
            _ADD(tx, suspects)
            _update_states(tx, {player for _, player, _ in suspects})


def _suspects(tx: Connection, round: str, top: int) -> Sequence[tuple[int, int, str]]:
    # A player's lesser entry is ranked as if it were their best, so one more rival can be ahead.
    found = tx.execute(_RESULTS.offset(top - 1).limit(2), {"round": round}).all()
    bounds: dict[str, object] = {"round": round}
    for edge, (score, moves) in zip(
        ("last_in", "first_out"), [*found, (0, None), (0, None)], strict=False
    ):
        bounds |= {
            f"{edge}_score": score,
            f"{edge}_moves": api.MAX_TERM if moves is None else moves,
        }
    return [(flag, player, round) for flag, player in tx.execute(_SUSPECTS, bounds)]


def _update_states(tx: Connection, players: Collection[int]) -> set[str]:
    held = [f"{player} {round}" for player, round in in_force(tx, players)]
    for statement in _CHANGE_STATES:
        changed = tx.execute(statement, {"players": players, "held": held}).scalars().all()
        events.entries_changed(tx, changed)
    return best_scores.recount(tx, *players)
