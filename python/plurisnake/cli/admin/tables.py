"""Prints records as JSON or as tables. Every cell is escaped text."""

import json
from collections.abc import Callable, Sequence
from typing import Any

from plurisnake.api.records import Record
from plurisnake.cli import output


def show(record: Record, layout: Callable[[Record], None] | None = None, *, as_json: bool) -> None:
    """Without a `layout`, each key gets a row."""
    if as_json:
        print(json_line(record))
    elif layout:
        layout(record)
    else:
        print_table(*((_heading(key), value) for key, value in _keys(record).items()))


def show_all(
    records: Sequence[Record],
    layout: Callable[[Sequence[Record]], None] | None = None,
    *,
    as_json: bool,
    or_else: str | None = None,
    without: str | None = None,
    last: str | None = None,
) -> None:
    """Without a `layout`, each key gets a column. One that can be very wide should be `last`."""
    rows = [_keys(record, without) for record in records]
    if as_json:
        for row in rows:
            print(json.dumps(row))
    elif rows and layout:
        layout(records)
    elif rows:
        keys = sorted(rows[0], key=lambda key: key == last)
        print_table(list(map(_heading, keys)), *([row.get(key) for key in keys] for row in rows))
    elif or_else:
        output.note(or_else)


def json_line(record: object) -> str:
    return json.dumps(_keys(record))


def print_table(*rows: Sequence[object]) -> None:
    """Pads the columns and never wraps or cuts them, so that the output suits grep too."""
    from rich.cells import cell_len

    cells = [[output.escape(_as_text(cell)) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = (
            cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)
        )
        print("  ".join(padded).rstrip())


def _keys(record: object, without: str | None = None) -> dict[str, Any]:
    from plurisnake.leaderboard import serialize

    return {key: value for key, value in serialize.to_dict(record).items() if key != without}


def _heading(key: str) -> str:
    return key.replace("_", " ").capitalize()


def _as_text(cell: object) -> str:
    if isinstance(cell, dict):
        return json.dumps(cell)
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    return (
        " ".join(map(str, cell)) if isinstance(cell, list) else "-" if cell is None else str(cell)
    )
