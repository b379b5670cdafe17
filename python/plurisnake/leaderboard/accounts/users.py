"""A backend's own users, each of whom has one player."""

import secrets
from dataclasses import dataclass
from typing import get_args

from plurisnake import api
from plurisnake.leaderboard.accounts import codes, names, players, sessions
from plurisnake.leaderboard.accounts.players import Player
from plurisnake.leaderboard.accounts.sessions import Credential
from plurisnake.leaderboard.context import Competition
from plurisnake.leaderboard.db import Transaction
from plurisnake.leaderboard.db.values import UNSTORABLE
from plurisnake.leaderboard.refusals import Refusal

_SUFFIX_BYTES = 3


@dataclass(frozen=True)
class User:
    """One of a backend's own users. The `id` stays private; with no `name`, they are `Player N`."""

    id: str | int
    name: str | None = None

    def __post_init__(self) -> None:
        # If None or True passed for an id, many people would be one player.
        if isinstance(self.id, bool) or not isinstance(self.id, str | int):
            raise TypeError(f"a user's id is a string or an integer, not {type(self.id).__name__}")
        if self.id == "":
            raise ValueError("a user's id cannot be empty")


def issue_token(competition: Competition, request: api.TokenRequest) -> api.Account:
    user = User(request.user, request.name)
    with competition.database.write() as tx:
        now = competition.clock()
        if request.code is not None:
            _adopt_player(competition, tx, _user_id(user), request.code)
        player = _enrol(competition, tx, user)
        if not request.keep_others:
            sessions.end_all(tx, player.id)
        return sessions.start(tx, player, "operator", now)


def player_of(competition: Competition, user: User) -> Player | None:
    with competition.database.read() as tx:
        return players.with_user_id(tx, _user_id(user))


def vouch_for(competition: Competition, user: User) -> Credential:
    """The player behind a backend's user, made on first sight."""
    return credential_for(competition, user, player_of(competition, user))


def credential_for(competition: Competition, user: User, player: Player | None) -> Credential:
    """The same, for a caller who has just asked `player_of`."""
    if player is None or _new_name(user, player):
        with competition.database.write() as tx:
            player = _enrol(competition, tx, user)
    return Credential(player.id)


def _user_id(user: User) -> str:
    user_id = str(user.id)
    if not 1 <= len(user_id) <= api.MAX_USER_ID or UNSTORABLE.search(user_id):
        raise Refusal("bad_request", f"a user id has 1 to {api.MAX_USER_ID} characters, and no NUL")
    return user_id


def _adopt_player(competition: Competition, tx: Transaction, user_id: str, typed: str) -> None:
    """Gives the user the player whose link code this is."""
    code = codes.find(tx, typed, competition.clock())
    player = players.with_id(tx, code.player) if code and code.kind == "link" else None
    if player is None:
        raise codes.wrong_code()
    if players.with_user_id(tx, user_id):
        raise Refusal("user_taken", "this user has a player already: erase that one first")
    _apply_past(competition, tx, user_id, player.id)
    players.set_user_id(tx, player.id, user_id)
    codes.revoke(tx, player.id, *get_args(codes.Kind))
    if player.banned:
        players.ban(tx, player._replace(user_id=user_id))


def _enrol(competition: Competition, tx: Transaction, user: User) -> Player:
    user_id = _user_id(user)
    player = players.with_user_id(tx, user_id)
    if player is None:
        name = (wanted := _wanted_name(user)) and _free_name(tx, wanted, None)
        player = players.add(tx, name, now=competition.clock(), user_id=user_id)
        _apply_past(competition, tx, user_id, player.id)
    elif wanted := _new_name(user, player):
        player = players.rename(tx, player, _free_name(tx, wanted, player.id))
    return player


def _apply_past(competition: Competition, tx: Transaction, user_id: str, player: int) -> None:
    """A user who was erased gets back their ban, their open flags and their spent attempts."""
    user_hash = players.user_hash(tx, user_id)
    if players.is_user_banned(tx, user_hash):
        raise Refusal("banned", "this user is banned")
    competition.hooks.user_enrolled(tx, user_hash, player)


def _wanted_name(user: User) -> str | None:
    """A backend's names follow its own rules, so they are cut to fit and never refused."""
    name = UNSTORABLE.sub("", user.name or "").strip()[: names.MAX_LENGTH].strip()
    return name if names.key(name) else None


def _stem(name: str) -> str:
    return name[: names.MAX_LENGTH - 1 - 2 * _SUFFIX_BYTES] + "#"


def _new_name(user: User, player: Player) -> str | None:
    wanted = _wanted_name(user)
    is_new = wanted and player.name != wanted and not player.name.startswith(_stem(wanted))
    return wanted if is_new else None


def _free_name(tx: Transaction, wanted: str, own_id: int | None) -> str:
    name = wanted
    while players.is_name_taken(tx, name, own_id):
        name = _stem(wanted) + secrets.token_hex(_SUFFIX_BYTES)
    return name
