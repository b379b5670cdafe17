"""Who a player is: sign-up, their name, their ban and their erasure."""

import re
from collections.abc import Callable

from plurisnake.leaderboard.competition import codes, names, sessions
from plurisnake.leaderboard.competition.allowances import Allowance
from plurisnake.leaderboard.competition.context import Competition, keyed_hash
from plurisnake.leaderboard.competition.pace import Pace
from plurisnake.leaderboard.competition.refusals import Refusal
from plurisnake.leaderboard.competition.sessions import Account, Credential
from plurisnake.store import Transaction, erasure, players
from plurisnake.store import sessions as stored_sessions
from plurisnake.store.moderation import Decision
from plurisnake.store.players import Player
from plurisnake.store.sessions import Code

RETRY_SECONDS = 600
# 128 bits take 22 characters of base 64, or 32 hexadecimal digits.
_TOO_SHORT_A_KEY = re.compile(".{0,21}|-*(?:[0-9a-f]-*){0,31}", re.IGNORECASE)


def refuse_if_banned(player: Player) -> None:
    if player.banned:
        raise Refusal("banned", "this player is banned")


def identify(competition: Competition, credential: Credential) -> Player:
    with competition.database.read() as tx:
        return sessions.authenticate(tx, credential)


def sign_up(
    competition: Competition, name: str, address: str, retry_key: str | None = None
) -> Account:
    """With the same name and `retry_key` again, it gives the same player and recovery code."""
    name = names.clean(name)
    if retry_key is not None and _TOO_SHORT_A_KEY.fullmatch(retry_key):
        message = "an Idempotency-Key needs 128 random bits, such as 32 hexadecimal digits"
        raise Refusal("bad_request", message)
    with competition.database.write() as tx:
        now = competition.clock()
        request = f"{names.key(name)}\n{retry_key}"
        request_hash = keyed_hash(tx, "signup", request).hex()
        earlier = stored_sessions.code_with_hash(tx, request_hash, now)
        if (player := earlier and players.with_id(tx, earlier.player)) is None:
            player = _add(competition, tx, name, address)
            if retry_key:
                retry = Code(request_hash, player.id, "signup", now + RETRY_SECONDS)
                stored_sessions.add_code(tx, retry, now)
        # Whichever answer arrives, its recovery code must be the one that works.
        randomness = keyed_hash(tx, "recovery", f"{player.id}\n{request}") if retry_key else None
        recovery_code = codes.set_recovery_code(tx, player.id, now, randomness)
        return sessions.start(tx, player, "signup", now)._replace(recovery_code=recovery_code)


def rename(competition: Competition, credential: Credential, name: str) -> Player:
    name = names.clean(name)
    with competition.database.write() as tx:
        player = sessions.authenticate(tx, credential)
        codes.refuse_if_backends(player)
        refuse_if_banned(player)
        _refuse_if_taken(tx, name, player.id)
        players.rename(tx, player.id, name, names.key(name))
    return player._replace(name=name)


def is_taken(tx: Transaction, name: str, own_id: int | None) -> bool:
    """Whether another player has the name, or had it when they were banned."""
    holder = players.with_name(tx, names.key(name))
    if holder:
        return holder.id != own_id
    return players.banned_under_name(tx, _name_hash(tx, name)) not in (None, own_id)


def ban(tx: Transaction, player: Player) -> None:
    """For one who was not banned before, `holds.recount` must follow."""
    user = player.user_id and user_hash(tx, player.user_id)
    players.put_ban(tx, player.id, user, _name_hash(tx, player.name))


def erase(
    competition: Competition, find: Callable[[Transaction], Player], decision: Decision
) -> None:
    """A long history goes in batches. If that is cut short, the player stays, with less of it.

    They are found only once. Otherwise they could log out half-way, and so keep their best entries
    without the rest.
    """
    with competition.database.read() as tx:
        id = find(tx).id
    # Several at once would leave the lock no time free.
    if competition.erasing.setdefault(id, claim := object()) is not claim:
        message = "this player is being erased already: ask again shortly"
        raise Refusal("rate_limited", message, retry_after=1)
    try:
        _erase_in_batches(competition, id, decision)
    finally:
        del competition.erasing[id]


def _erase_in_batches(competition: Competition, id: int, decision: Decision) -> None:
    pace = Pace(competition)
    while True:
        with pace.batch() as tx:
            if (player := players.with_id(tx, id)) is None:
                return
            if not erasure.thin_out(tx, id, pace.size, keep_open=bool(player.user_id)):
                user = player.user_id and user_hash(tx, player.user_id)
                erasure.erase(tx, id, user, decision)
                return


def erase_own(competition: Competition, credential: Credential) -> None:
    decision = Decision(competition.clock(), "player", "their own request")
    erase(competition, lambda tx: sessions.authenticate(tx, credential), decision)


def user_hash(tx: Transaction, user_id: str) -> str:
    return keyed_hash(tx, "user", user_id).hex()


def _name_hash(tx: Transaction, name: str) -> str:
    return keyed_hash(tx, "name", names.key(name)).hex()


def _refuse_if_taken(tx: Transaction, name: str, own_id: int | None) -> None:
    if is_taken(tx, name, own_id):
        raise Refusal("name_taken", "that name, or one that looks the same, is taken")


def _add(competition: Competition, tx: Transaction, name: str, address: str) -> Player:
    _refuse_if_taken(tx, name, None)
    # Hashed, so that the database holds nobody's address.
    origin = keyed_hash(tx, "address", address).hex()
    allowance = Allowance(competition, tx, "signups", [origin])
    allowance.take(origin)
    allowance.save()
    return players.add(tx, name, names.key(name), now=competition.clock())
