"""Writes msgpack with every encoder's habits: any width of any header, and floats for integers."""

import math
import struct

from tests.support.model.wire import (
    CONSTANTS,
    FIXED_EXT_SIZES,
    NUMBERS,
    SHORT,
    SIZED,
    UNDEFINED,
    Ext,
    Map,
    Str,
)


def pack(value, choose=lambda spellings: spellings[0]):
    """`choose` picks one of the ways to spell each header; the first is the shortest."""
    if isinstance(value, str):
        value = Str(value.encode())
    if isinstance(value, dict):
        value = Map(list(value.items()))
    match value:
        case None:
            return choose([b"\xc0", UNDEFINED])
        case bool():
            return next(bytes([marker]) for marker, known in CONSTANTS.items() if known is value)
        case int() | float():
            return choose(_numbers(value))
        case bytes():
            return choose(_headers("bin", len(value))) + value
        case Str(raw):
            return choose(_headers("str", len(raw))) + raw
        case Ext(raw):
            fixed = [bytes([m]) for m, size in FIXED_EXT_SIZES.items() if size == len(raw) - 1]
            return choose(fixed + _headers("ext", len(raw) - 1)) + raw
        case list():
            return choose(_headers("array", len(value))) + b"".join(pack(v, choose) for v in value)
        case Map(pairs):
            items = (pack(item, choose) for pair in pairs for item in pair)
            return choose(_headers("map", len(pairs))) + b"".join(items)
    raise TypeError(value)


def _spellings(layouts, number):
    """The markers whose layout holds this number exactly, each with the number after it."""
    for marker, layout in layouts.items():
        try:
            packed = struct.pack(f">{layout}", number)
        except (struct.error, OverflowError):
            continue
        if struct.unpack(f">{layout}", packed)[0] == number or math.isnan(number):
            yield bytes([marker]) + packed


def _numbers(number):
    tiny = [struct.pack("b", number)] if type(number) is int and -32 <= number < 128 else []
    is_float = (0xCA, 0xCB).__contains__
    return tiny + sorted(_spellings(NUMBERS, number), key=lambda s: (is_float(s[0]), len(s)))


def _headers(kind, size):
    short = SHORT.get(kind, ())
    return [bytes([marker]) for marker in short[size : size + 1]] + [*_spellings(SIZED[kind], size)]
