"""Keeps other people's text from steering a terminal."""

import re

# Control characters, line separators, the marks that reorder text, and the lone surrogates that
# stand for undecodable bytes in a file name.
_UNSAFE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
)


def escape(text: str) -> str:
    r"""Spell out control characters, and leave every script as it is.

    >>> print(escape("Zoë\x1b[2J\n"))
    Zoë\x1b[2J\n
    """
    return _UNSAFE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def printable(name: str) -> str:
    """A file's name, with any bytes that are not UTF-8 spelt out."""
    return name.encode(errors="backslashreplace").decode()
