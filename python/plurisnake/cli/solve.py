"""`plurisnake solve`."""

import json
import os
import shutil
import textwrap
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated

import typer

from plurisnake import ANY_PUZZLE, Puzzle, Replay, move_text, solver, verify
from plurisnake._plurals import counted
from plurisnake.cli import destination, options, output
from plurisnake.cli.errors import CommandError, Status
from plurisnake.cli.flag_groups import with_flag_groups


@with_flag_groups
def solve(
    subject: Annotated[
        str,
        typer.Argument(metavar="GAME|FILE", help=f"{options.ANY_GAME}, or a replay to review."),
    ],
    *,
    flags: options.PuzzleFlags,
    effort: Annotated[
        float,
        typer.Option(metavar="E", help="How much to search. 1 is about a second of one core."),
    ] = 1.0,
    threads: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="One for each core by default. Same answer on any."),
    ] = None,
    file: Annotated[
        str | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="Write the solver's game to this file."
        ),
    ] = None,
    form: destination.To = None,
    force: options.Force = False,
    player: options.Player = None,
    index: options.Index = None,
    mistakes: Annotated[
        int, typer.Option(metavar="N", min=0, help="In a review: how many moves to name.")
    ] = 3,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Find a strong game, or review a replay.

    A review gives the puzzle's par and the moves that cost most, each with a better line and why.
    Ctrl-C ends a search early, and keeps its best so far.

    Examples:
      plurisnake solve wipeout --seed 7
      plurisnake solve snake --seed 7 --effort 10 -o best.msgpack
      plurisnake solve game.msgpack
    """
    if as_json and file == options.STANDARD_STREAM:
        raise CommandError("--json and -o - would both write to standard output: choose one")
    out = None if file is None else destination.Destination(file, form, force=force)

    def show(text: str, data: object, replay: Replay | None) -> None:
        # Printed first, so that a file which cannot be written does not lose a long search.
        if file != options.STANDARD_STREAM:
            print(json.dumps(data) if as_json else text, flush=True)
        if out and replay is not None:
            out.write([replay.replace(player=player)])

    if options.is_game(subject) or (flags and not os.path.exists(subject)):
        if index is not None:
            raise CommandError("--index is for a file of replays")
        _find(flags.puzzle(subject), effort, threads, show)
    elif flags:
        raise CommandError(f"a replay names its own puzzle: leave out {flags}")
    else:
        _review(options.load(subject, index), effort, threads, mistakes, show)


_Show = Callable[[str, object, Replay | None], None]


def _find(puzzle: Puzzle, effort: float, threads: int | None, show: _Show) -> None:
    interruption = None
    try:
        with _progress_bar("Solving") as progress:
            found = solver.solve(puzzle, effort, threads=threads, progress=progress)
    except solver.Interrupted as error:
        found, interruption = error.solution, error

    line = [move_text(move) for move in found.moves]
    if found.optimal:
        quality = "optimal"
    elif interruption:
        quality = "the best found before Ctrl-C"
    else:
        quality = f"the best found at effort {effort:g}"
    outcome = "cleared" if found.cleared else "not cleared"
    summary = f"Score {found.score} in {counted(len(line), 'move')}, {outcome}: {quality}."
    data = {
        "puzzle": puzzle.to_dict(),
        "score": found.score,
        "moves": line,
        "cleared": found.cleared,
        "optimal": found.optimal,
        "effort": effort,
        "interrupted": interruption is not None,
    }
    show("\n".join([summary, *_wrapped(line)]), data, found.replay)
    if interruption:
        raise interruption


def _review(replay: Replay, effort: float, threads: int | None, limit: int, show: _Show) -> None:
    with _progress_bar("Reviewing") as progress:
        found = solver.review(replay, effort, threads=threads, progress=progress, limit=limit)
    best = replay.puzzle.start()
    best.play_all(found.par_line)
    show("\n".join(_described(found, effort)), found.to_dict(), best.replay())
    if not (verdict := verify(replay, expect=ANY_PUZZLE)):
        raise CommandError(f"the replay is rejected: {verdict.message}", Status.REJECTED)


def _described(found: solver.Review, effort: float) -> Iterator[str]:
    lead = found.score - found.par
    standing = f"{abs(lead)} {'more' if lead > 0 else 'less'}" if lead else "the same"
    name = "Par" if effort == 1 else f"The best found at effort {effort:g}"
    yield f"{name} is {found.par}, in {counted(len(found.par_line), 'move')}."
    yield f"This game scores {found.score}, which is {standing}."
    for mistake in found.mistakes:
        if mistake.played is None:
            what = f"Stopping after {counted(mistake.move - 1, 'move')}"
        else:
            what = f"Move {mistake.move} ({mistake.played})"
        instead = "This line scores" if mistake.line else "Stopping before it scores"
        yield ""
        yield f"{what} cost {mistake.cost}. {instead} {mistake.score}{':' if mistake.line else '.'}"
        yield from _wrapped(mistake.line, indent="  ")
        first = [f"Why {move}?" for move in mistake.line[:1]]
        yield from _wrapped([*first, mistake.reason])
    if found.outlook[0] == found.score:
        yield "No better line was found from any of its positions."


def _wrapped(line: Sequence[str], indent: str = "") -> list[str]:
    return textwrap.wrap(
        " ".join(line),
        shutil.get_terminal_size().columns,
        initial_indent=indent,
        subsequent_indent=indent,
        break_long_words=False,
        break_on_hyphens=False,
    )


@contextmanager
def _progress_bar(doing: str) -> Iterator[Callable[[float, int], None]]:
    from rich.progress import BarColumn, TaskProgressColumn, TimeRemainingColumn

    columns = (BarColumn(), TaskProgressColumn(), TimeRemainingColumn())
    with output.progress(doing, *columns, "best {task.fields[best]}") as bar:
        task = bar.add_task(doing, total=1.0, best=0)
        yield lambda fraction, best: bar.update(task, completed=fraction, best=best)
