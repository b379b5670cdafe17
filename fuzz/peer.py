"""What Python makes of the bytes that the `against_python` target has read."""

import msgpack

from tests.support.model import judge

UNDEFINED = msgpack.ExtType(0, b"\0")
# Python's msgpack adds 1 to this length in 32 bits, and so takes the value to be empty.
LONGEST_EXTENSION = b"\xc9\xff\xff\xff\xff"


def compare(data, length, canonical, outcome):
    """`length` is that of the first value, and `canonical` that value as the core writes it."""
    if LONGEST_EXTENSION in data:
        return
    unpacker = msgpack.Unpacker()
    unpacker.feed(data)
    try:
        unpacker.skip()
    except msgpack.StackError:
        return
    except (msgpack.OutOfData, msgpack.FormatError):
        assert length is None
    else:
        assert length == unpacker.tell()
        assert read(data[:length]) == read(canonical)

    if not data.removeprefix(b"\xef\xbb\xbf").lstrip(b" \t\r\n").startswith(b"{"):
        assert tuple(judge(data)) == outcome


def read(value):
    """The value as text, in which NaN equals itself, or why msgpack refuses it."""
    try:
        return repr(
            msgpack.unpackb(
                value,
                strict_map_key=False,
                unicode_errors="surrogateescape",
                object_pairs_hook=lambda pairs: ("map", list(pairs)),
                ext_hook=lambda *extension: None if extension == UNDEFINED else extension,
            )
        )
    except (ValueError, RecursionError) as error:
        return type(error)
