"""Puts the commands together, and runs the one that was called."""

import copy
import importlib
import inspect
import re
import sys
from collections.abc import Iterable, Sequence
from typing import Annotated, Any, NoReturn

import typer

from plurisnake import __version__
from plurisnake.cli import errors, output, parameters

# Each names a module that holds a function of the same name, or a Typer group called `app`.
COMMANDS = (
    "deal",
    "record",
    "verify",
    "show",
    "convert",
    "infer-rules",
    "view",
    "export",
    "play",
    "solve",
    "serve",
    "submit",
    "admin",
    "audit",
)

_EXAMPLES_HEADING = "Examples:"
# Rich would keep a docstring's line breaks, whatever the terminal's width.
_WRAPPED_LINE = re.compile(r"(?<=\S)\n(?=\S)")


class _ReportingGroup(parameters.Group):
    """Reports errors before Typer can, which would give a closed pipe the status of a rejection."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        with errors.reported():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        with errors.reported():
            return super().invoke(ctx)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"plurisnake {__version__}", flush=True)
        raise typer.Exit


def _root(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Play, record and verify PluriSnake and Tile Wipeout. An unofficial engine.

    Exit status: 0 on success, 1 when a replay is rejected,
    2 for a usage error or a file that cannot be opened.

    Examples:
      plurisnake deal wipeout --seed 7
      plurisnake record wipeout --seed 7 -o game.msgpack 3R cU
      plurisnake verify game.msgpack --game wipeout --seed 7
    """


def help_of(function: object) -> dict[str, Any]:
    """Split a docstring, so that its examples stand below the options."""
    text, heading, examples = (inspect.getdoc(function) or "").partition(_EXAMPLES_HEADING)
    return {"help": _WRAPPED_LINE.sub(" ", text.strip()), "epilog": heading + examples}


def build(commands: Iterable[str] = COMMANDS, subcommand: str | None = None) -> typer.Typer:
    """Make the application, importing only these commands. A group gets only its `subcommand`."""
    app = typer.Typer(
        cls=_ReportingGroup,
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(**help_of(_root))(_root)
    for name in commands:
        identifier = name.replace("-", "_")
        module = importlib.import_module(f"plurisnake.cli.{identifier}")
        if hasattr(module, "app"):
            app.add_typer(_narrowed(module.app, subcommand), name=name)
        else:
            function = getattr(module, identifier)
            app.command(name, **help_of(function))(function)
    parameters.install(app)
    return app


def _narrowed(group: typer.Typer, name: str | None) -> typer.Typer:
    """Typer prepares every command that it is given, which takes a millisecond for each."""
    narrow = copy.copy(group)
    named = [command for command in group.registered_commands if command.name == name]
    narrow.registered_commands = named or group.registered_commands
    return narrow


def run(arguments: Sequence[str] | None) -> NoReturn:
    """Run these arguments, or the process's own."""
    output.prepare_streams()
    first, second, *_ = [*(sys.argv[1:] if arguments is None else arguments), "", ""]
    app = build([first] if first in COMMANDS else COMMANDS, second)
    app(args=arguments, prog_name="plurisnake")
    sys.exit(errors.Status.OK)
