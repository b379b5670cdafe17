"""A backend's own users, each of whom has one player."""

import secrets
from dataclasses import dataclass

from plurisnake.leaderboard.competition import accounts, codes, names, sessions
from plurisnake.leaderboard.competition.context import Competition
from plurisnake.leaderboard.competition.refusals import Refusal
from plurisnake.leaderboard.competition.sessions import Account, Credential
from plurisnake.store import Transaction, erasure, players
from plurisnake.store import sessions as stored_sessions
from plurisnake.store.players import Player

MAX_USER_ID = 255
_SUFFIX_BYTES = 3


@dataclass(frozen=True)
class User:
    """One of a backend's own users. Without a `name`, a new player is named after the `id`."""

    id: str | int
    name: str | None = None


def issue_token(
    competition: Competition, user: User, *, keep_others: bool = False, code: str | None = None
) -> Account:
    """With a link `code`, its player becomes this user's."""
    with competition.database.write() as tx:
        now = competition.clock()
        if code is not None:
            _tie(tx, _user_id(user), code, now)
        start = sessions.start if keep_others else sessions.start_afresh
        return start(tx, _enrol(tx, user, now), "operator", now)


def player_of(competition: Competition, user: User) -> Player | None:
    with competition.database.read() as tx:
        return players.with_user_id(tx, _user_id(user))


def vouch_for(competition: Competition, user: User) -> Credential:
    """The player behind a backend's user, made on first sight."""
    return credential_for(competition, user, player_of(competition, user))


def credential_for(competition: Competition, user: User, player: Player | None) -> Credential:
    """The same, for a caller who has just asked `player_of`."""
    if player is None or _has_new_name(user, player):
        with competition.database.write() as tx:
            player = _enrol(tx, user, competition.clock())
    return Credential(player.id)


def _user_id(user: User) -> str:
    user_id = str(user.id)
    if not 1 <= len(user_id) <= MAX_USER_ID or names.UNSTORABLE.search(user_id):
        raise Refusal("bad_request", f"a user id has 1 to {MAX_USER_ID} characters, and no NUL")
    return user_id


def _tie(tx: Transaction, user_id: str, typed: str, now: float) -> None:
    code = codes.find(tx, typed, now)
    player = players.with_id(tx, code.player) if code and code.kind == "link" else None
    if player is None:
        raise codes.wrong_code()
    if players.with_user_id(tx, user_id):
        raise Refusal("user_taken", "this user has a player already: erase that one first")
    _welcome(tx, user_id, player.id)
    players.set_user_id(tx, player.id, user_id)
    stored_sessions.end_codes(tx, player.id, "link", "recovery", "signup")
    if player.banned:
        accounts.ban(tx, player._replace(user_id=user_id))


def _enrol(tx: Transaction, user: User, now: float) -> Player:
    user_id = _user_id(user)
    player = players.with_user_id(tx, user_id)
    if player is None:
        name = _free_name(tx, user, None)
        player = players.add(tx, name, names.key(name), now=now, user_id=user_id)
        _welcome(tx, user_id, player.id)
    elif _has_new_name(user, player):
        player = player._replace(name=_free_name(tx, user, player.id))
        players.rename(tx, player.id, player.name, names.key(player.name))
    return player


def _welcome(tx: Transaction, user_id: str, player: int) -> None:
    """A user who was erased finds their ban, their open flags and their spent attempts."""
    user_hash = accounts.user_hash(tx, user_id)
    if players.user_is_banned(tx, user_hash):
        raise Refusal("banned", "this user is banned")
    erasure.hand_back(tx, user_hash, player)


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
    while accounts.is_taken(tx, name, own_id):
        name = _stem(wanted) + secrets.token_hex(_SUFFIX_BYTES)
    return name
