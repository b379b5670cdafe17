"""A replay's `meta`, between Python values and msgpack."""

from collections.abc import Mapping
from typing import Any

import msgpack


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


def unpack(packed: bytes) -> dict[Any, Any]:
    """Reads any map that a replay may hold, also one that `msgpack.unpackb` alone refuses."""
    unpacker = msgpack.Unpacker(
        strict_map_key=False,
        unicode_errors="replace",
        object_pairs_hook=lambda pairs: {_hashable(key): value for key, value in pairs},
        # `ExtType` itself refuses the negative types, which msgpack reserves.
        ext_hook=lambda *extension: msgpack.ExtType._make(extension),
    )
    unpacker.feed(packed)
    try:
        meta: dict[Any, Any] = unpacker.unpack()
    except ValueError as error:
        raise ValueError(f"meta holds a value that Python's msgpack refuses: {error}") from None
    return meta


def _plain(value: object) -> object:
    """Other mappings, and NumPy's numbers and arrays, as the values that they stand for."""
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, int):
        raise OverflowError(f"{value} is beyond 64 bits")
    raise TypeError(f"msgpack has no type for {type(value).__name__}")


def _hashable(key: object) -> object:
    if isinstance(key, dict):
        return tuple((name, _hashable(value)) for name, value in key.items())
    return tuple(map(_hashable, key)) if isinstance(key, list) else key
