"""A step's `info`, whose replays are made when they are first read.

A step of Tile Wipeout then takes 27 ns a game, and 39 if every replay is read.
"""

from collections.abc import Iterator, Mapping, MutableMapping
from typing import Any

from plurisnake._native import Transcripts


class Info(dict[str, Any]):
    """A dict in which `Transcripts` turn into their array of replays, however they are reached.

    Wrappers insist on a real dict that holds real arrays, so neither can be a stand-in.
    """

    __slots__ = ()

    def __getitem__(self, key: str) -> Any:
        value = super().__getitem__(key)
        if isinstance(value, Transcripts):
            value = self[key] = value.replays()
        return value

    def __iter__(self) -> Iterator[str]:
        # Overriding this makes `dict(info)`, `copy`, `update`, `|` and `**` call `__getitem__`.
        return super().__iter__()

    def __repr__(self) -> str:
        return repr(dict(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)

    # `dict`'s own versions of these would hand out what is stored.
    get = Mapping.get  # type: ignore[assignment]
    items = Mapping.items  # type: ignore[assignment]
    values = Mapping.values  # type: ignore[assignment]
    setdefault = MutableMapping.setdefault  # type: ignore[assignment, unused-ignore]

    def pop(self, key: str, /, *default: Any) -> Any:
        self.get(key)
        return super().pop(key, *default)

    def popitem(self) -> tuple[str, Any]:
        self.get("replay")
        return super().popitem()
