"""Players and their bans."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from plurisnake.store import settings
from plurisnake.store.bulk import Insert, among
from plurisnake.store.schema import bans, players


class Player(NamedTuple):
    id: int
    name: str
    user_id: str | None
    joined_at: float
    banned: bool


_PLAYERS = select(
    players.c.id,
    players.c.name,
    players.c.user_id,
    players.c.joined_at,
    bans.c.player.is_not(None),
).outerjoin(bans, bans.c.player == players.c.id)
_WITH_IDS = _PLAYERS.where(among(players.c.id, "ids"))
_ADD = Insert(players)


def with_ids(tx: Connection, ids: Collection[int]) -> dict[int, Player]:
    return {row[0]: Player._make(row) for row in tx.execute(_WITH_IDS, {"ids": ids}).all()}


def with_id(tx: Connection, player: int) -> Player | None:
    return with_ids(tx, [player]).get(player)


def with_name(tx: Connection, name_key: str) -> Player | None:
    return _one(tx, players.c.name_key == name_key)


def with_user_id(tx: Connection, user_id: str) -> Player | None:
    return _one(tx, players.c.user_id == user_id)


def _one(tx: Connection, condition: ColumnElement[bool]) -> Player | None:
    row = tx.execute(_PLAYERS.where(condition)).first()
    return None if row is None else Player._make(row)


def add(
    tx: Connection, name: str, name_key: str, *, now: float, user_id: str | None = None
) -> Player:
    (player,) = settings.next_ids(tx, "players", 1)
    _ADD(tx, [(player, name, name_key, user_id, now)])
    return Player(player, name, user_id, now, banned=False)


def rename(tx: Connection, player: int, name: str, name_key: str) -> None:
    tx.execute(update(players).where(players.c.id == player).values(name=name, name_key=name_key))


def set_user_id(tx: Connection, player: int, user_id: str) -> None:
    tx.execute(update(players).where(players.c.id == player).values(user_id=user_id))


def put_ban(tx: Connection, player: int, user_hash: str | None, name_hash: str) -> None:
    lift_ban(tx, player)
    tx.execute(insert(bans).values(player=player, user_hash=user_hash, name_hash=name_hash))


def lift_ban(tx: Connection, player: int) -> bool:
    return tx.execute(delete(bans).where(bans.c.player == player)).rowcount > 0


def banned_under_name(tx: Connection, name_hash: str) -> int | None:
    return tx.execute(select(bans.c.player).where(bans.c.name_hash == name_hash)).scalar()


def user_is_banned(tx: Connection, user_hash: str) -> bool:
    return tx.execute(select(bans).where(bans.c.user_hash == user_hash)).first() is not None
