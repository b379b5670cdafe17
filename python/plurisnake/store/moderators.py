"""The moderators who have a key."""

from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select

from plurisnake.store.schema import moderators


class KeyHolder(NamedTuple):
    name: str
    issued_at: float


def add(tx: Connection, name: str, name_key: str, key_hash: str, now: float) -> None:
    values = {"name_key": name_key, "name": name, "key_hash": key_hash, "issued_at": now}
    tx.execute(insert(moderators).values(values))


def remove(tx: Connection, name_key: str) -> str | None:
    """Gives the moderator's name, if there was one."""
    query = delete(moderators).where(moderators.c.name_key == name_key)
    return tx.execute(query.returning(moderators.c.name)).scalar()


def name_with_key(tx: Connection, key_hash: str) -> str | None:
    return tx.execute(select(moderators.c.name).where(moderators.c.key_hash == key_hash)).scalar()


def listed(tx: Connection) -> list[KeyHolder]:
    query = select(moderators.c.name, moderators.c.issued_at).order_by(moderators.c.name_key)
    return [KeyHolder._make(row) for row in tx.execute(query)]
