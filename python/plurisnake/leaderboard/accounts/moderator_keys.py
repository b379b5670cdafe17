"""Each moderator's own key. It opens the cases, and none of the operator's other routes."""

import secrets

from sqlalchemy import delete, insert, select

from plurisnake import api
from plurisnake.leaderboard import action_log
from plurisnake.leaderboard.accounts import names
from plurisnake.leaderboard.accounts.sessions import TOKEN_BYTES, hash_of
from plurisnake.leaderboard.action_log import Decision
from plurisnake.leaderboard.context import Competition, paginate
from plurisnake.leaderboard.db import Transaction
from plurisnake.leaderboard.db.schema import moderators
from plurisnake.leaderboard.db.values import as_time, storable
from plurisnake.leaderboard.refusals import Refusal

PREFIX = "mod."
# The log's other authors.
RESERVED = (action_log.OPERATOR, "player", "audit")


def issue(competition: Competition, name: str, decision: Decision) -> api.ModeratorKey:
    """It replaces any key that they had, and the log keeps their name as it was first spelt."""
    name = names.clean(name)
    if names.key(name) in RESERVED:
        raise Refusal("bad_name", f"in the log, {names.key(name)} means someone else")
    key = PREFIX + secrets.token_urlsafe(TOKEN_BYTES)
    with competition.database.write() as tx:
        name = _remove(tx, name) or name
        tx.execute(insert(moderators).values((names.key(name), name, hash_of(key), decision.at)))
        action_log.add(tx, decision, "issue-key", f"moderator {name}")
    return api.ModeratorKey(name, key)


def revoke(competition: Competition, name: str, decision: Decision) -> None:
    with competition.database.write() as tx:
        if (known := _remove(tx, names.clean(name))) is None:
            raise Refusal("not_found", "no moderator with a key has that name")
        action_log.add(tx, decision, "revoke-key", f"moderator {known}")


def listed(competition: Competition, limit: int, cursor: str = "") -> api.KeyHolders:
    query = select(moderators.c.name, as_time(moderators.c.issued_at))
    query = query.where(moderators.c.name_key > names.key(storable(cursor)))
    with competition.database.read() as tx:
        found = [api.KeyHolder(*row) for row in tx.execute(query.order_by(moderators.c.name_key))]
    return api.KeyHolders(*paginate(found, limit, lambda last: last.name))


def holder(competition: Competition, key: str) -> str | None:
    """The name of the moderator whose key this is."""
    if not key.startswith(PREFIX):
        return None
    with competition.database.read() as tx:
        query = select(moderators.c.name).where(moderators.c.key_hash == hash_of(key))
        return tx.execute(query).scalar()


def _remove(tx: Transaction, name: str) -> str | None:
    query = delete(moderators).where(moderators.c.name_key == names.key(name))
    return tx.execute(query.returning(moderators.c.name)).scalar()
