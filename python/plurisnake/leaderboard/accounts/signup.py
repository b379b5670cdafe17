"""Signing up, and changing one's name."""

import re

from plurisnake import api
from plurisnake.leaderboard.accounts import codes, names, players, sessions
from plurisnake.leaderboard.accounts.players import Player
from plurisnake.leaderboard.accounts.sessions import Credential
from plurisnake.leaderboard.context import Competition
from plurisnake.leaderboard.db import Transaction
from plurisnake.leaderboard.db.settings import keyed_hash
from plurisnake.leaderboard.quotas import Quota
from plurisnake.leaderboard.refusals import Refusal

RETRY_SECONDS = 600
# 128 bits take 22 characters of Base64, or 32 hexadecimal digits.
_TOO_SHORT_A_KEY = re.compile(".{0,21}|-*(?:[0-9a-f]-*){0,31}", re.IGNORECASE)


def sign_up(
    competition: Competition, name: str, address: str, retry_key: str | None = None
) -> api.Account:
    """With the same name and `retry_key` again, it gives the same player and recovery code."""
    name = names.clean(name)
    if retry_key is not None and _TOO_SHORT_A_KEY.fullmatch(retry_key):
        message = "an Idempotency-Key needs 128 random bits, such as 32 hexadecimal digits"
        raise Refusal("bad_request", message)
    with competition.database.write() as tx:
        now = competition.clock()
        request = f"{names.key(name)}\n{retry_key}"
        request_hash = keyed_hash(tx, "signup", request).hex()
        earlier = codes.with_hash(tx, request_hash, now)
        if (player := earlier and players.with_id(tx, earlier.player)) is None:
            player = _add(competition, tx, name, address)
            if retry_key:
                retry = codes.Code(request_hash, player.id, "signup", now + RETRY_SECONDS)
                codes.add(tx, retry, now)
        # Whichever response arrives, its recovery code must be the one that works.
        randomness = keyed_hash(tx, "recovery", f"{player.id}\n{request}") if retry_key else None
        recovery_code = codes.set_recovery_code(tx, player.id, now, randomness)
        return sessions.start(tx, player, "signup", now, recovery_code)


def rename(competition: Competition, credential: Credential, name: str) -> Player:
    name = names.clean(name)
    with competition.database.write() as tx:
        player = sessions.authenticate(tx, credential)
        player.refuse_if_backend_user()
        player.refuse_if_banned()
        _refuse_if_taken(tx, name, player.id)
        return players.rename(tx, player, name)


def _refuse_if_taken(tx: Transaction, name: str, own_id: int | None) -> None:
    if players.is_name_taken(tx, name, own_id):
        raise Refusal("name_taken", "that name, or one that looks the same, is taken")


def _add(competition: Competition, tx: Transaction, name: str, address: str) -> Player:
    _refuse_if_taken(tx, name, None)
    # Hashed, so that the database holds nobody's address.
    origin = keyed_hash(tx, "address", address).hex()
    quota = Quota(competition, tx, "signups", [origin])
    quota.take(origin)
    quota.save()
    return players.add(tx, name, now=competition.clock())
