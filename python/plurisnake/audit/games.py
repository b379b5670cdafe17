"""Accepted games, as the stages of an audit hand them on in msgpack files."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import msgpack

from plurisnake import Replay
from plurisnake.screening.flag import Flag, as_stored

#: Each puzzle belongs to one bucket, and each bucket is one task.
BUCKETS = 128
#: How many games the screening driver is given at once.
BATCH = 256


class Game(NamedTuple):
    #: Its number among its segment's rows.
    row: int
    #: The source, index and offset.
    place: tuple[str, int, int | None]
    #: The first bits of the puzzle's id.
    puzzle: int
    #: For an entry, its database's number and its player's id. A name in a file proves nothing.
    owner: tuple[int, int] | None
    #: By kind. Only an entry's flags keep their evidence, since only they can be stored.
    flags: dict[str, dict[str, Any] | None]
    data: bytes

    @property
    def replay(self) -> Replay:
        return Replay.from_bytes(self.data)

    def add_flag(self, flag: Flag) -> None:
        self.flags[flag.kind] = as_stored(flag) if self.owner else None


class Mark(NamedTuple):
    """What screening found about one row. Groups are numbered from 1 within a bucket."""

    row: int
    place: tuple[str, int, int | None]
    group: int | None
    flags: dict[str, dict[str, Any] | None]

    @property
    def other_kinds(self) -> list[str]:
        """A copy shows as its group, and not as a flag."""
        return [kind for kind in self.flags if kind != "copy"]


def pack(record: object) -> bytes:
    packed: bytes = msgpack.packb(record)
    return packed


def unpack_game(packed: bytes) -> Game:
    return Game(*msgpack.unpackb(packed, use_list=False))


def read_records(path: Path) -> Iterator[tuple[Any, ...]]:
    with path.open("rb") as file:
        yield from msgpack.Unpacker(file, use_list=False)
