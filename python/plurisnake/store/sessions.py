"""Each player's sessions, and the codes that open new ones. Both are kept as hashes."""

from collections.abc import Collection
from typing import Literal, NamedTuple, TypeAlias

from sqlalchemy import Connection, delete, insert, select

from plurisnake.store import settings
from plurisnake.store.bulk import among
from plurisnake.store.schema import codes, sessions

Via: TypeAlias = Literal["signup", "link", "recovery", "operator", "reset"]
CodeKind: TypeAlias = Literal["link", "recovery", "signup"]


class Session(NamedTuple):
    id: int
    player: int
    token_hash: str
    started_at: float
    via: Via


class Code(NamedTuple):
    hash: str
    player: int
    kind: CodeKind
    expires_at: float | None


_HOLDERS = select(sessions.c.token_hash, sessions.c.player).where(
    among(sessions.c.token_hash, "hashes")
)


def holders(tx: Connection, token_hashes: Collection[str]) -> dict[str, int]:
    return dict(tx.execute(_HOLDERS, {"hashes": token_hashes}).all())


def of_player(tx: Connection, player: int) -> list[Session]:
    """The newest first."""
    query = select(sessions).where(sessions.c.player == player).order_by(sessions.c.id.desc())
    return [Session._make(row) for row in tx.execute(query)]


def add(tx: Connection, player: int, token_hash: str, now: float, via: Via) -> None:
    (id,) = settings.next_ids(tx, "sessions", 1)
    tx.execute(insert(sessions).values(Session(id, player, token_hash, now, via)._asdict()))


def end(tx: Connection, ids: Collection[int]) -> None:
    tx.execute(delete(sessions).where(among(sessions.c.id, "ids")), {"ids": ids})


def end_all(tx: Connection, player: int) -> None:
    """Leaves no way into an account."""
    for table in (sessions, codes):
        tx.execute(delete(table).where(table.c.player == player))


def code_with_hash(tx: Connection, hash: str, now: float) -> Code | None:
    alive = codes.c.expires_at.is_(None) | (codes.c.expires_at > now)
    row = tx.execute(select(codes).where(codes.c.hash == hash, alive)).first()
    return None if row is None else Code._make(row)


def add_code(tx: Connection, code: Code, now: float) -> None:
    tx.execute(delete(codes).where(codes.c.expires_at <= now))
    tx.execute(insert(codes).values(code._asdict()))


def end_code(tx: Connection, code: Code) -> None:
    tx.execute(delete(codes).where(codes.c.hash == code.hash))


def end_codes(tx: Connection, player: int, *kinds: CodeKind) -> None:
    tx.execute(delete(codes).where(codes.c.player == player, codes.c.kind.in_(kinds)))
