"""`plurisnake convert`."""

from itertools import chain
from typing import Annotated

import typer

from plurisnake.cli import destination, options
from plurisnake.cli.errors import CommandError
from plurisnake.replay import files, forms


def convert(
    source: Annotated[
        str, typer.Argument(metavar="IN", help="Replays in any form, or - for standard input.")
    ],
    target: Annotated[
        str,
        typer.Argument(
            metavar="OUT",
            help="A .msgpack, .json, .jsonl or .txt file, with .gz to pack it; or -.",
        ),
    ],
    form: destination.To = None,
    index: options.Index = None,
    force: options.Force = False,
) -> None:
    """Convert replays between msgpack, JSON and text.

    A conversion never changes a verdict, and writes its file whole or not at all.

    Examples:
      plurisnake convert game.txt game.msgpack
      plurisnake convert season.msgpack.gz season.jsonl
      plurisnake convert season.msgpack.gz - --index 41 --to txt
    """
    if target != options.STANDARD_STREAM and not (form or forms.form_of(target)):
        raise CommandError(
            f"{target}: the name tells no form; end it in .msgpack, .json, .jsonl or .txt, "
            "or pass --to"
        )
    out = destination.Destination(target, form, force=force)
    if index is not None:
        out.write([options.load(source, index)])
        return
    replays = files.iter_replays(options.source(source))
    first = next(replays, None)
    if first is None:
        raise CommandError(f"{source}: there is no replay")
    out.write(chain([first], replays))
