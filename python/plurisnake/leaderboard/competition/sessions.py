"""A session is one device's token. A player may have many."""

import hashlib
import re
import secrets
from collections.abc import Collection
from typing import NamedTuple

from plurisnake.leaderboard.competition.context import Competition
from plurisnake.leaderboard.competition.refusals import Refusal
from plurisnake.store import Transaction, players, sessions
from plurisnake.store.players import Player
from plurisnake.store.sessions import Session, Via

TOKEN_BYTES = 32
MOST_SESSIONS = 100
_TOKEN = re.compile(r"([0-9]{1,15})\.[\w-]+", re.ASCII)


class Credential(NamedTuple):
    """A claim to be a player. Without a token's hash, a backend has vouched for it."""

    player: int
    token_hash: str | None = None


class Account(NamedTuple):
    id: int
    name: str
    token: str
    recovery_code: str | None = None


class Claims:
    """Checks many credentials, with one reading for them all."""

    def __init__(self, tx: Transaction, credentials: Collection[Credential]) -> None:
        self.players = players.with_ids(tx, {credential.player for credential in credentials})
        self._holders = sessions.holders(tx, {hash for _, hash in credentials if hash})

    def confirm(self, credential: Credential) -> Player:
        id, hash = credential
        if id not in self.players or (hash and self._holders.get(hash) != id):
            raise _unknown_token()
        return self.players[id]


def credential_of(token: str) -> Credential:
    if not (parts := _TOKEN.fullmatch(token)):
        raise _unknown_token()
    return Credential(int(parts[1]), hash_of(token))


def authenticate(tx: Transaction, credential: Credential) -> Player:
    return Claims(tx, [credential]).confirm(credential)


def start(tx: Transaction, player: Player, via: Via, now: float) -> Account:
    """Opens a session beside the player's others. Past the most, the oldest ends."""
    token = f"{player.id}.{secrets.token_urlsafe(TOKEN_BYTES)}"
    sessions.add(tx, player.id, hash_of(token), now, via)
    sessions.end(tx, [each.id for each in sessions.of_player(tx, player.id)[MOST_SESSIONS:]])
    return Account(player.id, player.name, token)


def start_afresh(tx: Transaction, player: Player, via: Via, now: float) -> Account:
    """Opens a session that is the only way into the account."""
    sessions.end_all(tx, player.id)
    return start(tx, player, via, now)


def listed(competition: Competition, credential: Credential) -> list[Session]:
    with competition.database.read() as tx:
        return sessions.of_player(tx, authenticate(tx, credential).id)


def end(competition: Competition, credential: Credential, id: int | None) -> bool:
    """Ends one of the player's sessions, or with None this one. Gives whether it was this one."""
    with competition.database.write() as tx:
        for session in sessions.of_player(tx, authenticate(tx, credential).id):
            is_current = session.token_hash == credential.token_hash
            if session.id == id or (id is None and is_current):
                sessions.end(tx, [session.id])
                return is_current
    raise Refusal("not_found", "this player has no such session")


def end_others(competition: Competition, credential: Credential) -> None:
    """Also ends the short-lived codes, with which another device could come back."""
    with competition.database.write() as tx:
        own = sessions.of_player(tx, authenticate(tx, credential).id)
        sessions.end(tx, [each.id for each in own if each.token_hash != credential.token_hash])
        sessions.end_codes(tx, credential.player, "link", "signup")


def _unknown_token() -> Refusal:
    return Refusal("bad_token", "this token is unknown: it was mistyped, ended or erased")


def hash_of(token: str) -> str:
    # A token is 256 random bits, so a slow hash would add nothing.
    return hashlib.sha256(token.encode()).hexdigest()
