"""`plurisnake record`."""

import os
import sys
from typing import Annotated

import typer

from plurisnake._native import MAX_REPLAY_BYTES, Timekeeper, read_typed_moves
from plurisnake._plurals import counted
from plurisnake.cli import destination, options, output
from plurisnake.cli.errors import CommandError
from plurisnake.cli.flag_groups import with_flag_groups


@with_flag_groups
def record(
    game: options.Game,
    file: Annotated[
        str,
        typer.Option(
            "--output", "-o", metavar="FILE", help="The file to write; its name picks the form."
        ),
    ],
    moves: Annotated[
        list[str] | None,
        typer.Argument(metavar="MOVE", help="The moves; without any, standard input's."),
    ] = None,
    *,
    flags: options.PuzzleFlags,
    player: options.Player = None,
    ticket: Annotated[
        str | None, typer.Option(metavar="TEXT", help="A leaderboard's ticket for this attempt.")
    ] = None,
    checks: Annotated[
        bool, typer.Option("--checks", help="Add a checksum of the position after each move.")
    ] = False,
    form: destination.To = None,
    force: options.Force = False,
) -> None:
    """Play moves, and write their replay.

    If any move is illegal, nothing is written. A game of no moves replaces no file.

    Examples:
      plurisnake record wipeout --seed 7 -o game.msgpack 3R cU 3L
      plurisnake record snake --seed 7 --player ada -o game.json d1+e1 e1-f1-f2
      plurisnake record wipeout --seed 7 -o game.txt < moves.txt
    """
    puzzle = flags.puzzle(game)
    out = destination.Destination(file, form, force=force)
    if moves and moves != [options.STANDARD_STREAM]:
        typed = os.fsencode("\n".join(moves))
    else:
        if sys.stdin.isatty():
            output.note("Type the moves, then Ctrl-D (on Windows, Ctrl-Z and Enter).")
        typed = sys.stdin.buffer.read(MAX_REPLAY_BYTES + 1)
    codes = read_typed_moves(puzzle.game, typed)
    if not codes and file != options.STANDARD_STREAM and os.path.isfile(file):
        raise CommandError(f"no moves were given, so {file} is left as it is")
    played = puzzle.start()
    played.play_all(codes)
    replay = played.replay(player=player, ticket=ticket)
    if checks:
        replay = Timekeeper(played).replay(played, replay).replace(times=None)
    out.write([replay])
    if file != options.STANDARD_STREAM:
        print(output.escape(f"{file}: {counted(len(played.moves), 'move')}, score {played.score}"))
