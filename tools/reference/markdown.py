"""Markdown for cog to insert."""

import re
from collections.abc import Iterable, Sequence

import cog


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Blank lines set it apart from the comments that mark it."""
    lines = [_row(headings), "|" + "---|" * len(headings), *map(_row, rows)]
    cog.outl("\n".join(["", *lines, ""]))


def paragraph(text: str) -> None:
    cog.outl(f"\n{text}")


def code(text: object) -> str:
    return f"`{text}`"


def codes(texts: Iterable[object]) -> str:
    return ", ".join(map(code, texts))


def one_line(text: str) -> str:
    return " ".join(text.split())


def _row(cells: Sequence[object]) -> str:
    escaped = (re.sub(r"\|", r"\\|", one_line(str(cell))) for cell in cells)
    return f"| {' | '.join(escaped)} |"
