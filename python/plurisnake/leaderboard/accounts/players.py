"""Players, their names and their bans."""

import secrets
from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, delete, select, update

from plurisnake import api
from plurisnake.api.times import to_time
from plurisnake.leaderboard.accounts import names
from plurisnake.leaderboard.db import Transaction, settings
from plurisnake.leaderboard.db.bulk import Insert, Query, among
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
_WITH_IDS = Query(_PLAYERS.where(among(players.c.id, "ids")))
_NAMED = select(players.c.name_key, players.c.id).where(among(players.c.name_key, "keys"))
_BANNED_NAMES = select(bans.c.name_hash, bans.c.player).where(among(bans.c.name_hash, "hashes"))
_ADD = Insert(players)
_BAN = Insert(bans)


def with_ids(tx: Transaction, ids: Collection[int]) -> dict[int, Player]:
    return {row[0]: Player._make(row) for row in _WITH_IDS(tx, ids=ids)}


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


def add(tx: Transaction, name: str | None, *, now: float, user_id: str | None = None) -> Player:
    return add_all(tx, [name], now, user_id)[0]


def add_all(
    tx: Transaction, wanted: Sequence[str | None], now: float, user_id: str | None = None
) -> list[Player]:
    """The names must be free. A player with none is called `Player N`, by their id if possible."""
    chosen = dict(zip(settings.next_ids(tx, "players", len(wanted)), wanted, strict=True))
    keys = {id: names.key(name) for id, name in chosen.items() if name}
    trying = {id: f"Player {id}" for id, name in chosen.items() if name is None}
    while trying:
        taken = {*name_holders(tx, trying.values()), *keys.values()}
        for id, name in trying.items():
            if (key := names.key(name)) not in taken:
                chosen[id], keys[id] = name, key
                taken.add(key)
        trying = {id: f"Player {secrets.randbelow(10**9)}" for id in trying.keys() - keys.keys()}
    _ADD(tx, [(id, name, keys[id], user_id, now) for id, name in chosen.items()])
    return [Player(id, str(name), user_id, now, banned=False) for id, name in chosen.items()]


def rename(tx: Transaction, player: Player, name: str) -> Player:
    query = update(players).where(players.c.id == player.id)
    tx.execute(query.values(name=name, name_key=names.key(name)))
    return player._replace(name=name)


def set_user_id(tx: Transaction, player: int, user_id: str) -> None:
    tx.execute(update(players).where(players.c.id == player).values(user_id=user_id))


def name_holders(tx: Transaction, wanted: Collection[str]) -> dict[str, int]:
    """By the keys of these names: who has each, or had it when they were banned."""
    if not wanted:
        return {}
    hash = settings.KeyedHash(tx)
    keys = {hash("name", key).hex(): key for key in map(names.key, wanted)}
    banned = {keys[it]: id for it, id in tx.execute(_BANNED_NAMES, {"hashes": keys}).all()}
    return banned | dict(tx.execute(_NAMED, {"keys": keys.values()}).all())


def is_name_taken(tx: Transaction, name: str, own_id: int | None) -> bool:
    return name_holders(tx, [name]).get(names.key(name), own_id) != own_id


def ban(tx: Transaction, *banned: Player) -> None:
    """If they were not banned before, `holds.recount` must follow."""
    lift_ban(tx, *(player.id for player in banned))
    hash = settings.KeyedHash(tx)
    rows = [
        (
            player.id,
            player.user_id and user_hash(tx, player.user_id),
            hash("name", names.key(player.name)).hex(),
        )
        for player in banned
    ]
    _BAN(tx, rows)


def lift_ban(tx: Transaction, *ids: int) -> bool:
    return tx.execute(delete(bans).where(among(bans.c.player, "ids")), {"ids": ids}).rowcount > 0


def banned_among(tx: Transaction, ids: Collection[int]) -> set[int]:
    return set(tx.scalars(select(bans.c.player).where(among(bans.c.player, "ids")), {"ids": ids}))


def is_user_banned(tx: Transaction, user_hash: str) -> bool:
    return tx.execute(select(bans).where(bans.c.user_hash == user_hash)).first() is not None


def user_hash(tx: Transaction, user_id: str) -> str:
    return settings.keyed_hash(tx, "user", user_id).hex()


def _one(tx: Transaction, condition: ColumnElement[bool]) -> Player | None:
    row = tx.execute(_PLAYERS.where(condition)).first()
    return None if row is None else Player._make(row)
