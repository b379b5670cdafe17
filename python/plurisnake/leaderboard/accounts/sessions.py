"""A session is one device's token, stored as a hash. A player may have many."""

import hashlib
import re
import secrets
from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, delete, select

from plurisnake import api
from plurisnake.leaderboard.accounts import players
from plurisnake.leaderboard.accounts.players import Player
from plurisnake.leaderboard.context import Competition, paginate
from plurisnake.leaderboard.db import Transaction, settings
from plurisnake.leaderboard.db.bulk import Insert, Query, among
from plurisnake.leaderboard.db.schema import codes, sessions
from plurisnake.leaderboard.db.values import as_time
from plurisnake.leaderboard.refusals import Refusal

TOKEN_BYTES = 32
MAX_SESSIONS = 100
_TOKEN = re.compile(r"([0-9]{1,15})\.[\w-]+", re.ASCII)
_ADD = Insert(sessions)
_OWNERS = Query(
    select(sessions.c.token_hash, sessions.c.player).where(among(sessions.c.token_hash, "hashes"))
)


class Credential(NamedTuple):
    """A claim to be a player. Without a token's hash, a backend has vouched for it."""

    player: int
    token_hash: str | None = None


class Claims:
    """Checks many credentials with two queries."""

    def __init__(self, tx: Transaction, credentials: Collection[Credential]) -> None:
        self.players = players.with_ids(tx, {credential.player for credential in credentials})
        hashes = {hash for _, hash in credentials if hash}
        self._owners: dict[str, int] = dict(_OWNERS(tx, hashes=hashes))

    def confirm(self, credential: Credential) -> Player:
        id, hash = credential
        if id not in self.players or (hash and self._owners.get(hash) != id):
            raise _unknown_token()
        return self.players[id]


def credential_of(token: str) -> Credential:
    if not (parts := _TOKEN.fullmatch(token)):
        raise _unknown_token()
    return Credential(int(parts[1]), hash_of(token))


def hash_of(token: str) -> str:
    # A token is 256 random bits, so a slow hash would add nothing.
    return hashlib.sha256(token.encode()).hexdigest()


def authenticate(tx: Transaction, credential: Credential) -> Player:
    return Claims(tx, [credential]).confirm(credential)


def identify(competition: Competition, credential: Credential) -> Player:
    with competition.database.read() as tx:
        return authenticate(tx, credential)


def start(
    tx: Transaction, player: Player, via: api.Via, now: float, recovery_code: str | None = None
) -> api.Account:
    """Opens a session beside the player's others. Above `MAX_SESSIONS`, the oldest ends."""
    (token,) = add_all(tx, [player.id], via, now)
    own = select(sessions.c.id).where(sessions.c.player == player.id)
    excess = own.order_by(sessions.c.id.desc()).offset(MAX_SESSIONS)
    tx.execute(delete(sessions).where(sessions.c.id.in_(excess)))
    return api.Account(player.id, player.name, token, recovery_code)


def add_all(tx: Transaction, player_ids: Sequence[int], via: api.Via, now: float) -> list[str]:
    """Opens a session for each player, and gives the tokens."""
    tokens = [f"{player}.{secrets.token_urlsafe(TOKEN_BYTES)}" for player in player_ids]
    rows = zip(settings.next_ids(tx, "sessions", len(tokens)), player_ids, tokens, strict=True)
    _ADD(tx, [(id, player, hash_of(token), now, via) for id, player, token in rows])
    return tokens


def listed(
    competition: Competition, credential: Credential, limit: int, before: int | None
) -> api.Sessions:
    query = select(
        sessions.c.id, as_time(sessions.c.started_at), sessions.c.via, _is_current(credential)
    ).order_by(sessions.c.id.desc())
    if before is not None:
        query = query.where(sessions.c.id < before)
    with competition.database.read() as tx:
        rows = tx.execute(query.where(sessions.c.player == authenticate(tx, credential).id))
        found = [api.Session(*row) for row in rows]
    return api.Sessions(*paginate(found, limit, lambda session: session.id))


def end(competition: Competition, credential: Credential, id: int | None) -> bool:
    """Ends one of the player's sessions, or with None this one. Gives whether it was this one."""
    which = _is_current(credential) if id is None else sessions.c.id == id
    with competition.database.write() as tx:
        query = delete(sessions).where(sessions.c.player == authenticate(tx, credential).id, which)
        if (ended := tx.execute(query.returning(sessions.c.token_hash)).scalar()) is None:
            raise Refusal("not_found", "this player has no such session")
    return bool(ended == credential.token_hash)


def end_others(competition: Competition, credential: Credential) -> None:
    """Also ends the short-lived codes, with which another device could come back."""
    with competition.database.write() as tx:
        id = authenticate(tx, credential).id
        tx.execute(delete(sessions).where(sessions.c.player == id, ~_is_current(credential)))
        tx.execute(delete(codes).where(codes.c.player == id, codes.c.expires_at.is_not(None)))


def end_all(tx: Transaction, player: int) -> None:
    """Ends every session and code, which leaves no way into the account."""
    for table in (sessions, codes):
        tx.execute(delete(table).where(table.c.player == player))


def _is_current(credential: Credential) -> ColumnElement[bool]:
    return sessions.c.token_hash == (credential.token_hash or "")


def _unknown_token() -> Refusal:
    return Refusal("bad_token", "this token is unknown: it was mistyped, ended or erased")
