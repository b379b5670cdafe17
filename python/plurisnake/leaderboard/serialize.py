"""Records as JSON, for responses and for `admin --json`."""

from collections.abc import Callable
from functools import cache
from typing import Any

from pydantic import TypeAdapter

_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


def to_bytes(record: object) -> bytes:
    return _adapter(type(record)).dump_json(record, by_alias=True, exclude_defaults=True)


def to_dict(record: object) -> dict[str, Any]:
    adapter = _adapter(type(record))
    return dict(adapter.dump_python(record, mode="json", by_alias=True, exclude_defaults=True))
