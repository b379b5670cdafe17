"""Reads msgpack without hiding what a library hides: a key twice, or text that is not UTF-8."""

import struct
from dataclasses import dataclass

MAX_DEPTH = 32


class Refused(Exception):
    def __init__(self, code):
        self.code = code


@dataclass(frozen=True)
class Str:
    raw: bytes


@dataclass(frozen=True)
class Ext:
    raw: bytes  # the type, then the data


@dataclass(frozen=True)
class Map:
    pairs: list


UNDEFINED = b"\xd4\x00\x00"
CONSTANTS = {0xC0: None, 0xC2: False, 0xC3: True}
NUMBERS = dict(zip(range(0xCA, 0xD4), "fdBHIQbhiq", strict=True))
FIXED_EXT_SIZES = dict(zip(range(0xD4, 0xD9), (1, 2, 4, 8, 16), strict=True))
# The markers that a length follows, and that length's format.
SIZED = {
    "bin": {0xC4: "B", 0xC5: "H", 0xC6: "I"},
    "ext": {0xC7: "B", 0xC8: "H", 0xC9: "I"},
    "str": {0xD9: "B", 0xDA: "H", 0xDB: "I"},
    "array": {0xDC: "H", 0xDD: "I"},
    "map": {0xDE: "H", 0xDF: "I"},
}
# The markers that hold their own length.
SHORT = {"map": range(0x80, 0x90), "array": range(0x90, 0xA0), "str": range(0xA0, 0xC0)}


class Reader:
    def __init__(self, data):
        self.data = data
        self.offset = 0

    def take(self, size):
        if self.offset + size > len(self.data):
            raise Refused("malformed")
        self.offset += size
        return self.data[self.offset - size : self.offset]

    def number(self, layout):
        return struct.unpack(f">{layout}", self.take(struct.calcsize(layout)))[0]

    def value(self, level=1):
        marker = self.number("B")
        if marker < 0x80 or marker >= 0xE0:
            return marker if marker < 0x80 else marker - 256
        if marker in CONSTANTS:
            return CONSTANTS[marker]
        if marker in NUMBERS:
            return self.number(NUMBERS[marker])
        if marker in FIXED_EXT_SIZES:
            raw = self.take(1 + FIXED_EXT_SIZES[marker])
            return None if bytes([marker]) + raw == UNDEFINED else Ext(raw)

        kind, size = self._header(marker)
        if kind in ("array", "map") and level > MAX_DEPTH:
            raise Refused("too_large")
        if kind == "array":
            return [self.value(level + 1) for _ in range(size)]
        if kind == "map":
            return Map([(self.value(level + 1), self.value(level + 1)) for _ in range(size)])
        if kind == "ext":
            return Ext(self.take(1 + size))
        return Str(self.take(size)) if kind == "str" else self.take(size)

    def _header(self, marker):
        for kind, markers in SHORT.items():
            if marker in markers:
                return kind, markers.index(marker)
        for kind, layouts in SIZED.items():
            if marker in layouts:
                return kind, self.number(layouts[marker])
        raise Refused("malformed")


def read_msgpack(data):
    reader = Reader(data)
    value = reader.value()
    if reader.offset != len(data):
        raise Refused("malformed")
    return value
