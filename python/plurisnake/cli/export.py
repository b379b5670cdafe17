"""`plurisnake export`."""

from typing import Annotated

import typer

from plurisnake.cli import options, output
from plurisnake.cli.errors import CommandError, Status, complain
from plurisnake.cli.flag_groups import with_flag_groups
from plurisnake.replay.atomic import write_whole
from plurisnake.replay.overwriting import check_overwrite

# The options that each kind of file has a use for.
_OPTIONS = {
    "html": ("--solver",),
    "svg": ("--move", "--width"),
    "png": ("--move", "--width"),
    "gif": ("--move", "--width", "--speed"),
}


@with_flag_groups
def export(
    file: options.ReplayFile,
    target: Annotated[str, typer.Argument(metavar="OUT", help="A .html, .svg, .png or .gif file.")],
    move: Annotated[
        int | None,
        typer.Option(metavar="N", help="The move to show, or that a GIF stops at: 0 is the start."),
    ] = None,
    width: Annotated[
        int | None, typer.Option(metavar="PIXELS", help="480 by default, or 960 for a PNG.")
    ] = None,
    speed: Annotated[
        float | None, typer.Option(metavar="TIMES", help="How fast a GIF runs; 1 by default.")
    ] = None,
    solver: Annotated[
        bool, typer.Option("--solver", help="Put the solver in the page, for reviews and hints.")
    ] = False,
    index: options.Index = None,
    force: options.Force = False,
    *,
    expect: options.ExpectedFlags,
) -> None:
    """Make a web page, a picture or an animation of a replay.

    The page is the whole viewer in one file, with the engine, and works offline. It leaves out the
    replay's meta, ticket and unknown keys. An SVG or a PNG shows the last position, and a GIF the
    whole game. A rejected replay is drawn up to its fault.

    Examples:
      plurisnake export game.msgpack game.html
      plurisnake export game.msgpack game.gif --speed 2
      plurisnake export game.msgpack start.png --move 0
    """
    from plurisnake.render.story import Story, verdict_for
    from plurisnake.render.words import verdict_line

    given = {"--move": move, "--width": width, "--speed": speed, "--solver": solver or None}
    kind = _kind_of(target, given)
    check_overwrite(target, force=force)
    expected = expect.puzzle()
    replay = options.load(file, index)
    verdict = verdict_for(replay, expected)
    if kind == "html":
        from plurisnake.render.html import viewer_html
        from plurisnake.replay.privacy import without_private_keys

        page = viewer_html(without_private_keys(replay), expect=expected, solver=solver)
        write_whole(target, page.encode())
    else:
        from plurisnake.render.export import picture

        story = Story(verdict)
        number = story.last if move is None else story.number(move)
        speed = 1 if speed is None else speed
        write_whole(target, picture(story, kind, number, width, speed, warn=complain))
    output.note(f"wrote {target}")
    if not verdict.ok:
        raise CommandError(verdict_line(verdict), Status.REJECTED)


def _kind_of(target: str, given: dict[str, float | None]) -> str:
    from plurisnake.render.export import kind_of

    kind = kind_of(target)
    for name, value in given.items():
        if value is not None and name not in _OPTIONS[kind]:
            advice = f"; link to {target}#{value} instead" if name == "--move" else ""
            raise CommandError(f"{name} does not apply to a .{kind} file{advice}")
    return kind
