"""`plurisnake play`."""

from __future__ import annotations

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from plurisnake import Puzzle
from plurisnake._plurals import counted
from plurisnake.cli import browsing, options, output
from plurisnake.cli.errors import CommandError, Status, complain
from plurisnake.cli.flag_groups import with_flag_groups
from plurisnake.replay import files
from plurisnake.replay.parts import is_archive

if TYPE_CHECKING:
    from plurisnake.local.session import PlaySession


@with_flag_groups
def play(
    game: Annotated[str | None, typer.Argument(metavar="GAME", help=f"{options.ANY_GAME}.")] = None,
    *,
    flags: options.PuzzleFlags,
    target: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="By default, GAME-SEED.msgpack."),
    ] = None,
    player: options.Player = None,
    resume: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Continue the game in this replay.")
    ] = None,
    terminal: browsing.Terminal = False,
    port: browsing.Port = 0,
    no_browser: browsing.NoBrowser = False,
    force: Annotated[bool, typer.Option("--force", help="Let -o replace a file.")] = False,
) -> None:
    """Play a game in a browser, and record it.

    The replay is saved after every move, and not over another file. With no seed or board,
    a fresh one is dealt.

    Examples:
      plurisnake play wipeout
      plurisnake play snake --seed 7 --player ada -o ada.msgpack
      plurisnake play --resume ada.msgpack --terminal
    """
    from plurisnake.local.session import PlaySession, check_writable, is_taken

    if target is not None:
        if str(target) == options.STANDARD_STREAM:
            raise CommandError("play saves after every move, so -o needs a file, and not -")
        if target != resume and is_taken(target) and not force:
            raise CommandError(
                f"{target} exists: go on with it by --resume, choose another name, or pass --force"
            )
    if resume is None:
        if game is None:
            raise CommandError(f"name the game, {options.ANY_GAME}, or a replay to --resume")
        puzzle = flags.puzzle(game, random_seed=True)
        if target is not None and force:
            check_writable(target)
            session = PlaySession(puzzle, target, player=player, replace=True)
        else:
            session = _new_session(puzzle, target, player)
    elif game is not None or flags:
        raise CommandError("--resume takes the game and the puzzle from its replay: name neither")
    else:
        if target in (None, resume) and is_archive(resume):
            raise CommandError(f"{resume} is an archive, which saving would replace: add -o FILE")
        check_writable(target or resume)
        session = PlaySession.resumed(files.load(resume), target or resume, player=player)

    if terminal:
        _play_in_terminal(session)
    else:
        session = _play_in_browser(session, target, port, no_browser, resumed=resume is not None)
    if session.save_error:
        raise typer.Exit(Status.WRONG_CALL)


def _new_session(puzzle: Puzzle, target: Path | None, player: str | None) -> PlaySession:
    from plurisnake.local.session import PlaySession, check_writable, unused_path

    name = puzzle.game if puzzle.seed is None else f"{puzzle.game}-{puzzle.seed}"
    wanted = target or Path(f"{name}.msgpack")
    check_writable(wanted)
    return PlaySession(puzzle, unused_path(wanted), player=player)


def _play_in_terminal(session: PlaySession) -> None:
    from plurisnake.tui.player import play_in_terminal

    play_in_terminal(session)
    session.close()
    _report(session)


def _play_in_browser(
    first: PlaySession, target: Path | None, port: int, no_browser: bool, *, resumed: bool
) -> PlaySession:
    from plurisnake.local import kept_secrets
    from plurisnake.local.playing import PlayHost
    from plurisnake.local.server import LoopbackServer

    def follow(same: Puzzle | None) -> PlaySession:
        keys = first.puzzle.to_dict()
        keys.update(seed=options.fresh_seed(), board=None)
        return _new_session(same or Puzzle(**keys), target, first.player)

    host = PlayHost(first, follow, _report)
    secret = kept_secrets.recall(port) if resumed else None
    with LoopbackServer(host.site(), port, secret) as server:
        kept_secrets.keep(server.port, server.secret)
        browsing.serve(server, no_browser=no_browser)
    last = host.close()
    if last.finished or not last.game.moves:
        kept_secrets.forget(server.port)
    return last


def _report(session: PlaySession) -> None:
    """Say what became of a game. One that could not be saved is printed, so that it is not lost."""
    moves = len(session.game.moves)
    if session.save_error:
        complain(f"{session.save_error}; here it is as JSON")
        print(session.replay().to_json(), flush=True)
    elif not (moves or session.finished):
        output.note("No move was made, so nothing was saved.")
    else:
        result = f"score {session.game.score} in {counted(moves, 'move')}"
        print(output.escape(f"{session.path}: {result}"), flush=True)
        if ending := session.frame()["ending"]:
            output.note(f"The game is over: {ending}.")
        elif not session.finished:
            output.note(f"To go on: plurisnake play --resume {shlex.quote(str(session.path))}")
