"""`plurisnake audit`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from plurisnake.cli import errors, options, output
from plurisnake.cli.errors import CommandError, Status
from plurisnake.cli.flag_groups import with_flag_groups

if TYPE_CHECKING:
    from rich.progress import Progress

    from plurisnake.audit.findings import Findings
    from plurisnake.audit.outputs import Outputs

_WHERE = "Where it runs"
_DATABASE = "Changing a database"


@with_flag_groups
def audit(
    sources: Annotated[
        list[str],
        typer.Argument(
            metavar="SOURCE...", help="Files, folders, globs, or a leaderboard's database."
        ),
    ],
    rows: Annotated[
        str | None,
        typer.Option(
            "--output",
            "-o",
            metavar="ROWS",
            help="Write a row for each replay: CSV for .csv, or else JSON Lines; - prints them.",
        ),
    ] = None,
    report: Annotated[
        str | None,
        typer.Option(
            metavar="FILE", help="Write the HTML report here, and not beside the rows; - prints it."
        ),
    ] = None,
    force: options.Force = False,
    groups: Annotated[
        int, typer.Option(min=0, metavar="N", help="How many groups of copies the report shows.")
    ] = 20,
    screen: Annotated[bool, typer.Option(help="Run screening's signals, or only verify.")] = True,
    *,
    expect: options.ExpectedFlags,
    workers: Annotated[
        int | None,
        typer.Option(
            min=1, metavar="N", help="Tasks at once; by default, the cores.", rich_help_panel=_WHERE
        ),
    ] = None,
    scheduler: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.", rich_help_panel=_WHERE),
    ] = None,
    work: Annotated[
        Path | None,
        typer.Option(
            metavar="FOLDER",
            help="Keep work files here. A cluster's machines must share it.",
            rich_help_panel=_WHERE,
        ),
    ] = None,
    restart: Annotated[
        bool,
        typer.Option("--restart", help="Do not resume an interrupted run.", rich_help_panel=_WHERE),
    ] = False,
    flag_copies: Annotated[
        bool,
        typer.Option("--flag-copies", help="Flag the copies found.", rich_help_panel=_DATABASE),
    ] = False,
    flag_all: Annotated[
        bool,
        typer.Option("--flag-all", help="Raise every signal's flags.", rich_help_panel=_DATABASE),
    ] = False,
    hide_rejected: Annotated[
        bool,
        typer.Option(
            "--hide-rejected", help="Hide the entries that fail.", rich_help_panel=_DATABASE
        ),
    ] = False,
) -> None:
    """Verify a whole archive again, and screen it for cheats.

    A database's entries are checked against their day's puzzle and their stored
    score. For files, name the puzzle that you expect, or say --any-puzzle. Nothing
    is changed unless you ask. After an interruption, run the same command again to
    resume.

    Examples:
      plurisnake audit season/ --game snake --seed 7 -o season.jsonl
      plurisnake audit 'days/*.msgpack.gz' --any-puzzle -o rows.csv
      plurisnake audit plurisnake.db --flag-copies
      plurisnake audit /mnt/season --any-puzzle --scheduler head:8786
    """
    from plurisnake.audit import run, summary
    from plurisnake.audit.job import AuditError

    if options.STANDARD_STREAM in sources:
        raise CommandError("an audit reads files, and not standard input")
    if scheduler is not None and workers is not None:
        raise CommandError("--workers is for this machine; a cluster has its own")
    if (flag_copies or flag_all) and not screen:
        raise CommandError(f"--flag-{'all' if flag_all else 'copies'} cannot go with --no-screen")
    outputs = _outputs(rows, report)
    request = run.Request(
        sources=sources,
        outputs=outputs,
        expect=expect.puzzle(),
        any_puzzle=expect.any_puzzle,
        screen=screen,
        groups=groups,
        workers=workers,
        scheduler=scheduler,
        work=work,
        restart=restart,
        flag_copies=flag_copies,
        flag_all=flag_all,
        hide_rejected=hide_rejected,
        force=force,
    )
    try:
        with output.progress() as bar:
            findings = run.audit(request, _Display(bar))
    except run.NoExpectedPuzzle:
        raise CommandError(options.NO_EXPECTED_PUZZLE) from None
    except AuditError as error:
        raise CommandError(str(error)) from None
    if findings.replays:
        for line in summary.lines(findings, outputs):
            (output.note if options.STANDARD_STREAM in (rows, report) else print)(
                output.escape(line)
            )
    raise typer.Exit(_status(findings))


def _outputs(rows: str | None, report: str | None) -> "Outputs":
    from plurisnake.audit.outputs import Outputs

    def file(name: str | None) -> Path | None:
        return None if name is None else Path(name)

    if rows == report == options.STANDARD_STREAM:
        raise CommandError("-o - and --report - would both write to standard output: choose one")
    if rows == options.STANDARD_STREAM:
        return Outputs(report=file(report), stream=output.write)
    if report == options.STANDARD_STREAM:
        return Outputs(rows=file(rows), report_stream=output.write)
    return Outputs.beside(file(rows), file(report))


class _Display:
    def __init__(self, bar: "Progress") -> None:
        self._bar = bar
        self._task = bar.add_task("Finding replays", total=None)
        self._stage = ""

    def progress(self, stage: str, done: float, total: float) -> None:
        if stage != self._stage:
            self._stage = stage
            self._bar.reset(self._task, description=stage, total=total)
        self._bar.update(self._task, completed=done)

    def note(self, text: str) -> None:
        self._bar.console.print(output.escape(text))


def _status(findings: "Findings") -> Status:
    """A damaged record has a verdict, and is a rejection. A copy is only a suspicion."""
    unopened = [problem for problem in findings.problems if problem.offset is None]
    for problem in unopened:
        errors.complain(str(problem))
    if unopened or not findings.replays:
        return Status.WRONG_CALL
    return Status.REJECTED if findings.rejected else Status.OK
