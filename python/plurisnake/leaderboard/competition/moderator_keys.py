"""Each moderator's own key. It opens the cases, and none of the operator's other routes."""

import secrets

from plurisnake.leaderboard.competition import names
from plurisnake.leaderboard.competition.context import Competition
from plurisnake.leaderboard.competition.refusals import Refusal
from plurisnake.leaderboard.competition.sessions import TOKEN_BYTES, hash_of
from plurisnake.store import moderation, moderators
from plurisnake.store.moderation import Decision
from plurisnake.store.moderators import KeyHolder

PREFIX = "mod."
OPERATOR = "operator"
# Who else the log names.
RESERVED = (OPERATOR, "player", "audit")


def issue(competition: Competition, name: str, decision: Decision) -> tuple[str, str]:
    """Gives the name as the log will have it, and the key. It replaces any that they had."""
    name = names.clean(name)
    if names.key(name) in RESERVED:
        raise Refusal("bad_name", f"in the log, {names.key(name)} means someone else")
    key = PREFIX + secrets.token_urlsafe(TOKEN_BYTES)
    with competition.database.write() as tx:
        name = moderators.remove(tx, names.key(name)) or name
        moderators.add(tx, name, names.key(name), hash_of(key), decision.at)
        moderation.log(tx, decision, "issue-key", f"moderator {name}", None)
    return name, key


def revoke(competition: Competition, name: str, decision: Decision) -> None:
    with competition.database.write() as tx:
        if (known := moderators.remove(tx, names.key(names.clean(name)))) is None:
            raise Refusal("not_found", "no moderator with a key has that name")
        moderation.log(tx, decision, "revoke-key", f"moderator {known}", None)


def listed(competition: Competition) -> list[KeyHolder]:
    with competition.database.read() as tx:
        return moderators.listed(tx)


def holder(competition: Competition, key: str) -> str | None:
    """The name of the moderator whose key this is."""
    if not key.startswith(PREFIX):
        return None
    with competition.database.read() as tx:
        return moderators.name_with_key(tx, hash_of(key))
