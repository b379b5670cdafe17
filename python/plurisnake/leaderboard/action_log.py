"""The log of what moderators and the operator did, and why."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import select

from plurisnake import api
from plurisnake.leaderboard.context import Competition
from plurisnake.leaderboard.db import Transaction, settings
from plurisnake.leaderboard.db.bulk import Insert
from plurisnake.leaderboard.db.schema import actions
from plurisnake.leaderboard.db.values import as_time, storable
from plurisnake.leaderboard.refusals import Refusal

OPERATOR = "operator"

_ADD = Insert(actions)
_ACTIONS = select(*(as_time(each) if each is actions.c.at else each for each in actions.c))


class Decision(NamedTuple):
    at: float
    moderator: str
    reason: str


def decide(competition: Competition, moderator: str, reason: str) -> Decision:
    if not reason.strip():
        raise Refusal("bad_request", "give a reason: it is kept in the log")
    return Decision(competition.clock(), storable(moderator), storable(reason))


def add(
    tx: Transaction, decision: Decision, verb: str, subject: str, player: int | None = None
) -> None:
    add_all(tx, decision, [(verb, subject, player)])


def add_all(
    tx: Transaction, decision: Decision, done: Sequence[tuple[str, str, int | None]]
) -> None:
    """Each is a verb, its subject and the subject's player."""
    at, moderator, reason = decision
    ids = settings.next_ids(tx, "actions", len(done))
    _ADD(tx, [(id, at, moderator, *each, reason) for id, each in zip(ids, done, strict=True)])


def latest(
    tx: Transaction,
    limit: int,
    *,
    player: int | None = None,
    moderator: str | None = None,
    before: int | None = None,
) -> list[api.Action]:
    """The newest first."""
    query = _ACTIONS.order_by(actions.c.id.desc()).limit(limit)
    if player is not None:
        query = query.where(actions.c.player == player)
    if moderator is not None:
        query = query.where(actions.c.moderator == storable(moderator))
    if before is not None:
        query = query.where(actions.c.id < before)
    return [api.Action(*row) for row in tx.execute(query)]
