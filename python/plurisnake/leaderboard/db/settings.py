"""Single values: the secret, named settings, and the counters that ids come from."""

import hmac

from sqlalchemy import Connection, bindparam, select, text

from plurisnake.leaderboard.db.bulk import Insert, Query
from plurisnake.leaderboard.db.schema import settings

_GET = select(settings.c.value).where(settings.c.name == bindparam("name"))
_PUT = Insert(settings, "DO UPDATE SET value = excluded.value")
_COUNT = Query(
    text(
        "INSERT INTO counters (name, last) VALUES (:name, :count) "
        "ON CONFLICT (name) DO UPDATE SET last = counters.last + excluded.last RETURNING last"
    )
)


def get(tx: Connection, name: str) -> str | None:
    return tx.execute(_GET, {"name": name}).scalar()


def put(tx: Connection, name: str, value: str) -> None:
    _PUT(tx, [(name, value)])


def secret(tx: Connection) -> bytes:
    return bytes.fromhex(tx.execute(_GET, {"name": "secret"}).scalar_one())


class KeyedHash:
    """Makes hashes that cannot be computed or guessed without the database's secret."""

    def __init__(self, tx: Connection) -> None:
        self._secret = secret(tx)

    def __call__(self, purpose: str, text: str) -> bytes:
        return hmac.digest(self._secret, f"{purpose}\n{text}".encode(), "sha256")


def keyed_hash(tx: Connection, purpose: str, text: str) -> bytes:
    return KeyedHash(tx)(purpose, text)


def next_ids(tx: Connection, kind: str, count: int) -> range:
    ((last,),) = _COUNT(tx, name=kind, count=count)
    return range(last - count + 1, last + 1)
