"""A replay's `meta`, between Python values and msgpack."""

import contextlib
from collections.abc import Mapping
from typing import Any

import msgpack

_TIMESTAMP = -1


def pack(meta: Mapping[str, Any]) -> bytes:
    """Refuses what a plain `msgpack.unpackb` would not read back, such as a number for a key."""
    if not isinstance(meta, Mapping):
        raise TypeError(f"meta must be a dict, not {type(meta).__name__}")
    try:
        packed: bytes = msgpack.packb(meta, default=_plain)
        msgpack.unpackb(packed)
    except (OverflowError, TypeError, ValueError) as error:
        kind = TypeError if isinstance(error, TypeError) else ValueError
        raise kind(f"meta cannot be stored: {error}") from None
    return packed


def extension(kind: int, data: bytes) -> object:
    """What `msgpack` makes of an extension. One that it would refuse stays an `ExtType`."""
    if kind == _TIMESTAMP:
        with contextlib.suppress(ValueError):
            return msgpack.Timestamp.from_bytes(data)
    # The constructor refuses the negative types, which msgpack reserves.
    return msgpack.ExtType._make((kind, data))


def _plain(value: object) -> object:
    """Other mappings, and NumPy's numbers and arrays, as the values that they stand for."""
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, int):
        raise OverflowError(f"{value} is beyond 64 bits")
    raise TypeError(f"msgpack has no type for {type(value).__name__}")
