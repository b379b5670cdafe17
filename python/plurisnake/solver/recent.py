"""A small cache that threads can share."""

from collections import OrderedDict
from collections.abc import Hashable
from contextlib import suppress
from typing import Generic, TypeVar

Value = TypeVar("Value")


class Recent(Generic[Value]):
    """Keeps the values that were last stored.

    `functools.lru_cache` will not do: it keys on every argument, and cannot be told an answer. Each
    step here is atomic, so there is no lock for `fork` to copy while it is held.
    """

    def __init__(self, size: int) -> None:
        self._size = size
        self._values: OrderedDict[Hashable, Value] = OrderedDict()

    def get(self, key: Hashable) -> Value | None:
        return self._values.get(key)

    def put(self, key: Hashable, value: Value) -> None:
        self._values.pop(key, None)
        self._values[key] = value
        if len(self._values) > self._size:
            with suppress(KeyError):
                self._values.popitem(last=False)
