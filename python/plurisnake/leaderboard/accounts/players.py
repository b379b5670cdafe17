"""Players, their names and their bans."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import ColumnElement, delete, insert, select, update

from plurisnake import api
from plurisnake.api.times import to_time
from plurisnake.leaderboard.accounts import names
from plurisnake.leaderboard.db import Transaction, settings
from plurisnake.leaderboard.db.bulk import Insert, among
from plurisnake.leaderboard.db.schema import bans, players
from plurisnake.leaderboard.refusals import Refusal


class Player(NamedTuple):
    id: int
    name: str
    user_id: str | None
    joined_at: float
    banned: bool

    def details(self) -> api.AccountDetails:
        return api.AccountDetails(self.id, self.name, self.user_id, to_time(self.joined_at))

    def refuse_if_banned(self) -> None:
        if self.banned:
            raise Refusal("banned", "this player is banned")

    def refuse_if_backend_user(self) -> None:
        if self.user_id is not None:
            message = "this player's name and logins belong to the game's backend"
            raise Refusal("backend_user", message)


_PLAYERS = select(
    players.c.id,
    players.c.name,
    players.c.user_id,
    players.c.joined_at,
    bans.c.player.is_not(None),
).outerjoin(bans, bans.c.player == players.c.id)
_WITH_IDS = _PLAYERS.where(among(players.c.id, "ids"))
_ADD = Insert(players)


def with_ids(tx: Transaction, ids: Collection[int]) -> dict[int, Player]:
    return {row[0]: Player._make(row) for row in tx.execute(_WITH_IDS, {"ids": ids}).all()}


def with_id(tx: Transaction, id: int) -> Player | None:
    return with_ids(tx, [id]).get(id)


def with_name(tx: Transaction, name: str) -> Player | None:
    return _one(tx, players.c.name_key == names.key(name))


def with_user_id(tx: Transaction, user_id: str) -> Player | None:
    return _one(tx, players.c.user_id == user_id)


def find(
    tx: Transaction, id: int | None = None, *, name: str | None = None, user: str | None = None
) -> Player:
    """By whichever is given."""
    if id is not None:
        player, missing = with_id(tx, id), f"there is no player {id}"
    elif name is not None:
        player, missing = with_name(tx, name), "no player has that name"
    else:
        player, missing = with_user_id(tx, user or ""), "no player has that user id"
    if player is None:
        raise Refusal("not_found", missing)
    return player


def add(tx: Transaction, name: str, *, now: float, user_id: str | None = None) -> Player:
    (id,) = settings.next_ids(tx, "players", 1)
    _ADD(tx, [(id, name, names.key(name), user_id, now)])
    return Player(id, name, user_id, now, banned=False)


def rename(tx: Transaction, player: Player, name: str) -> Player:
    query = update(players).where(players.c.id == player.id)
    tx.execute(query.values(name=name, name_key=names.key(name)))
    return player._replace(name=name)


def set_user_id(tx: Transaction, player: int, user_id: str) -> None:
    tx.execute(update(players).where(players.c.id == player).values(user_id=user_id))


def is_name_taken(tx: Transaction, name: str, own_id: int | None) -> bool:
    """Whether another player has the name, or had it when they were banned."""
    if holder := with_name(tx, name):
        return holder.id != own_id
    banned = select(bans.c.player).where(bans.c.name_hash == _name_hash(tx, name))
    return tx.execute(banned).scalar() not in (None, own_id)


def ban(tx: Transaction, player: Player) -> None:
    """If they were not banned before, `holds.recount` must follow."""
    lift_ban(tx, player.id)
    user, name = player.user_id and user_hash(tx, player.user_id), _name_hash(tx, player.name)
    tx.execute(insert(bans).values(player=player.id, user_hash=user, name_hash=name))


def lift_ban(tx: Transaction, player: int) -> bool:
    return tx.execute(delete(bans).where(bans.c.player == player)).rowcount > 0


def is_user_banned(tx: Transaction, user_hash: str) -> bool:
    return tx.execute(select(bans).where(bans.c.user_hash == user_hash)).first() is not None


def user_hash(tx: Transaction, user_id: str) -> str:
    return settings.keyed_hash(tx, "user", user_id).hex()


def _name_hash(tx: Transaction, name: str) -> str:
    return settings.keyed_hash(tx, "name", names.key(name)).hex()


def _one(tx: Transaction, condition: ColumnElement[bool]) -> Player | None:
    row = tx.execute(_PLAYERS.where(condition)).first()
    return None if row is None else Player._make(row)
