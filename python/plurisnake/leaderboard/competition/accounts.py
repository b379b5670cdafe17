"""Who a player is: sign-up, tokens, a backend's own users, and erasure."""

import hashlib
import hmac
import re
import secrets
from dataclasses import dataclass
from typing import NamedTuple

from plurisnake.leaderboard.competition import names
from plurisnake.leaderboard.competition.allowances import Allowance
from plurisnake.leaderboard.competition.context import Competition, keyed_hash
from plurisnake.leaderboard.competition.refusals import Refusal
from plurisnake.store import Transaction, moderation, players
from plurisnake.store.players import Player

TOKEN_BYTES = 32
MAX_USER_ID = 255
_TOKEN = re.compile(r"([0-9]{1,15})\.[\w-]+", re.ASCII)
_SUFFIX_BYTES = 3


@dataclass(frozen=True)
class User:
    """One of a backend's own users. Without a `name`, a new player is named after the `id`."""

    id: str | int
    name: str | None = None


class Credential(NamedTuple):
    """A claim to be a player. Without a token's hash, a backend has vouched for it."""

    player: int
    token_hash: bytes | None = None


class Account(NamedTuple):
    id: int
    name: str
    token: str


def unknown_token() -> Refusal:
    return Refusal("bad_token", "this token is unknown: it was mistyped, replaced or erased")


def credential_of(token: str) -> Credential:
    # A token starts with its player's id, so no look-up is ever made by a secret.
    if not (parts := _TOKEN.fullmatch(token)):
        raise unknown_token()
    return Credential(int(parts[1]), _hash(token))


def confirm(credential: Credential, player: Player | None) -> Player:
    claimed = credential.token_hash
    if player is None or (claimed and not hmac.compare_digest(claimed, player.token_hash or b"")):
        raise unknown_token()
    return player


def authenticate(tx: Transaction, credential: Credential) -> Player:
    return confirm(credential, players.with_id(tx, credential.player))


def refuse_if_banned(player: Player) -> None:
    if player.banned:
        raise Refusal("banned", "this player is banned")


def identify(competition: Competition, credential: Credential) -> Player:
    with competition.database.read() as tx:
        return authenticate(tx, credential)


def sign_up(competition: Competition, name: str, address: str) -> Account:
    name = names.clean(name)
    key = names.key(name)
    with competition.database.write() as tx:
        if players.with_name(tx, key):
            raise Refusal("name_taken", "that name, or one that looks the same, is taken")
        # Hashed, so that the database holds nobody's address.
        origin = keyed_hash(tx, "address", address).hex()
        allowance = Allowance(competition, tx, "signups", [origin])
        allowance.take(origin)
        allowance.save()
        return issue_token(tx, players.add(tx, name, key, now=competition.clock()))


def issue_token(tx: Transaction, player: Player) -> Account:
    """Makes a token that takes the place of the player's last."""
    token = f"{player.id}.{secrets.token_urlsafe(TOKEN_BYTES)}"
    players.set_token_hash(tx, player.id, _hash(token))
    return Account(player.id, player.name, token)


def token_for_user(competition: Competition, user: User) -> Account:
    with competition.database.write() as tx:
        return issue_token(tx, _enrol(competition, tx, user))


def vouch_for(competition: Competition, user: User) -> Credential:
    """The player behind a backend's user, made on first sight."""
    with competition.database.read() as tx:
        player = players.with_user_id(tx, _user_id(user))
    if player is None or _has_new_name(user, player):
        with competition.database.write() as tx:
            player = _enrol(competition, tx, user)
    return Credential(player.id)


def erase(competition: Competition, credential: Credential) -> None:
    with competition.database.write() as tx:
        player = authenticate(tx, credential)
        decision = moderation.Decision(competition.clock(), "player", "their own request")
        moderation.erase(tx, player.id, decision)


def user_hash(tx: Transaction, user_id: str) -> str:
    return keyed_hash(tx, "user", user_id).hex()


def _hash(token: str) -> bytes:
    # A token is 256 random bits, so a slow hash would add nothing.
    return hashlib.sha256(token.encode()).digest()


def _user_id(user: User) -> str:
    user_id = str(user.id)
    if not 1 <= len(user_id) <= MAX_USER_ID or names.UNSTORABLE.search(user_id):
        raise Refusal("bad_request", f"a user id has 1 to {MAX_USER_ID} characters, and no NUL")
    return user_id


def _enrol(competition: Competition, tx: Transaction, user: User) -> Player:
    user_id = _user_id(user)
    player = players.with_user_id(tx, user_id)
    if player is None:
        if players.user_is_banned(tx, user_hash(tx, user_id)):
            raise Refusal("banned", "this user is banned")
        name = _free_name(tx, user, None)
        return players.add(tx, name, names.key(name), now=competition.clock(), user_id=user_id)
    if _has_new_name(user, player):
        player = player._replace(name=_free_name(tx, user, player.id))
        players.rename(tx, player.id, player.name, names.key(player.name))
    return player


def _wanted_name(user: User) -> str:
    """A backend's names follow its own rules, so they are cut to fit and never refused."""
    name = names.UNSTORABLE.sub("", user.name or str(user.id)).strip()[: names.MAX_LENGTH].strip()
    return name if names.key(name) else "player"


def _stem(name: str) -> str:
    return name[: names.MAX_LENGTH - 1 - 2 * _SUFFIX_BYTES] + "#"


def _has_new_name(user: User, player: Player) -> bool:
    wanted = _wanted_name(user)
    return bool(user.name) and player.name != wanted and not player.name.startswith(_stem(wanted))


def _free_name(tx: Transaction, user: User, own_id: int | None) -> str:
    name = wanted = _wanted_name(user)
    while (holder := players.with_name(tx, names.key(name))) and holder.id != own_id:
        name = _stem(wanted) + secrets.token_hex(_SUFFIX_BYTES)
    return name
