"""Adds what screening found to the rows that verifying wrote."""

import json
from collections.abc import Sequence
from typing import Any

from plurisnake.audit.games import Mark
from plurisnake.audit.job import RowForm

_VERIFIED = "source,index,offset,ok,code,score,move,rule,message,player,stored_score"
_SCREENED = ("group", "copy_of", "shared", "overlap", "flags")
CSV_HEADER = ",".join([_VERIFIED, *_SCREENED]) + "\n"
_EMPTY_CSV_CELLS = b"," * len(_SCREENED)


def marked(rows: bytes, marks: Sequence[Mark], form: RowForm) -> bytes:
    """No row has a line break within it."""
    if form == "csv":
        rows = rows.replace(b"\n", _EMPTY_CSV_CELLS + b"\n")
    if not marks:
        return rows
    lines = rows.split(b"\n")
    for mark in marks:
        line, cells = lines[mark.row], _cells(mark)
        if form == "csv":
            text = "".join(f",{cells.get(key, '')}" for key in _SCREENED)
            lines[mark.row] = line.removesuffix(_EMPTY_CSV_CELLS) + text.encode()
        else:
            lines[mark.row] = line[:-1] + b", " + json.dumps(cells)[1:].encode()
    return b"\n".join(lines)


def _cells(mark: Mark) -> dict[str, Any]:
    cells: dict[str, Any] = {}
    if kinds := mark.other_kinds:
        cells["flags"] = " ".join(kinds)
    if mark.group:
        cells["group"] = mark.group
    if copy := mark.flags.get("copy"):
        cells |= {"copy_of": copy["earlier"], "shared": copy["shared"], "overlap": copy["overlap"]}
    return cells
