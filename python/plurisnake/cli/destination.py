"""Where `record` and `convert` put replays."""

from collections.abc import Iterable
from typing import Annotated

import typer

from plurisnake import Replay
from plurisnake.cli import options, output
from plurisnake.replay import files, forms

To = Annotated[
    forms.Form | None,
    typer.Option(
        "--to",
        metavar="FORM",
        case_sensitive=False,
        help="msgpack, json, jsonl or txt, whatever the file's name.",
    ),
]


def write(replays: Iterable[Replay], file: str, form: forms.Form | None) -> None:
    """Write to a file, or for `-` to standard output, where the form is JSON unless named."""
    if file == options.STANDARD_STREAM:
        for piece in forms.encode(replays, form or "jsonl"):
            output.write(piece)
    else:
        files.save_all(replays, file, form)
