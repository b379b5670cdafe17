"""Where `record`, `convert` and `solve` put replays."""

from collections.abc import Iterable
from typing import Annotated

import typer

from plurisnake import Replay
from plurisnake.cli import options, output
from plurisnake.replay import files, forms
from plurisnake.replay.overwriting import check_overwrite

To = Annotated[
    forms.Form | None,
    typer.Option(
        "--to",
        metavar="FORM",
        help="msgpack, json, jsonl or txt, whatever the file's name.",
    ),
]


class Destination:
    """A file, or for `-` standard output, where the form is JSON unless named.

    Make it before the work: it refuses a file that must not be replaced.
    """

    def __init__(self, file: str, form: forms.Form | None, *, force: bool) -> None:
        self._file = None if file == options.STANDARD_STREAM else file
        self._form = form or (forms.form_to_save(file) if self._file is not None else "jsonl")
        if self._file is not None:
            check_overwrite(file, force=force)

    def write(self, replays: Iterable[Replay]) -> None:
        if self._file is None:
            for piece in forms.encode(replays, self._form):
                output.write(piece)
        else:
            files.save_all(replays, self._file, self._form)
