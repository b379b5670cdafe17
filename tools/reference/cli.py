"""Tables of the commands and their flags, from the same declarations as `--help`."""

from collections.abc import Iterable
from functools import cache
from typing import Any

import typer

from plurisnake.cli.app import build
from plurisnake.cli.options import ExpectedFlags, PuzzleFlags
from reference.markdown import code, paragraph, table

# Many commands take these, so the page lists them once.
_GROUPS = {
    "[the puzzle flags](commands.md#puzzle-flags)": {each.name for each in PuzzleFlags.FLAGS},
    "[the flags for an expected puzzle](commands.md#the-expected-puzzle)": {
        "expect",
        "any_puzzle",
        "game",
    },
}
_OF_ADMIN = {"db", "as_json", "reason", "by"}


def command(name: str) -> None:
    """Its usage, its help and its flags."""
    found = _find(name)
    paragraph(f"{code(f'plurisnake {_usage(name, found)}')}\n\n{found.help}")
    links, own = _split_groups(found.params)
    shared = (("…", f"Also {link}.") for link in links)
    table(("Argument", "Meaning"), [*map(_row, own), *shared])


def command_list(group: str, *wanted: str) -> None:
    """A row for each of a group's commands, with the flags that only it has."""
    commands = _find(group).commands
    rows = (_command_row(name, commands[name]) for name in wanted or commands)
    table(("Command", "What it does"), rows)


def flags(name: str, *wanted: str) -> None:
    """Some of a command's flags; by default, the puzzle flags."""
    chosen = wanted or {each.name for each in PuzzleFlags.FLAGS}
    table(("Flag", "Meaning"), (_row(each) for each in _find(name).params if each.name in chosen))


@cache
def _find(name: str) -> Any:
    if not name:
        return typer.main.get_command(build())
    group, _, last = name.rpartition(" ")
    return _find(group).commands[last]


def _command_row(name: str, found: Any) -> tuple[str, str]:
    links, own = _split_groups(found.params)
    options = [each for each in own if _is_option(each) and not _is_shared(each)]
    lines = [found.help, *(": ".join(_row(each)) for each in options)]
    lines += [f"Also {link}." for link in links]
    return code(_usage(name, found)), "<br>".join(lines)


def _is_shared(option: Any) -> bool:
    """`log --by` filters, where every other `--by` signs."""
    return option.name in _OF_ADMIN and not option.help.startswith("Only")


def _split_groups(parameters: Iterable[Any]) -> tuple[list[str], list[Any]]:
    own = {each.name: each for each in parameters}
    has_expected = own.keys() >= {each.name for each in ExpectedFlags.FLAGS}
    links = [link for link, names in _GROUPS.items() if own.keys() >= names]
    grouped = set().union(*(_GROUPS[link] for link in links))
    rest = [each for name, each in own.items() if name not in grouped]
    return links[-1:] if has_expected else links, rest


def _is_option(parameter: Any) -> bool:
    return bool(parameter.opts[0].startswith("-"))


def _usage(name: str, found: Any) -> str:
    required = (each for each in found.params if each.required or not _is_option(each))
    return " ".join([name, *map(_spelling, required)])


def _spelling(parameter: Any) -> str:
    if not _is_option(parameter):
        name = parameter.metavar
        name += "..." if parameter.nargs < 0 and name.isalpha() else ""
        return str(name if parameter.required or "[" in name else f"[{name}]")
    names = "/".join([*parameter.opts, *parameter.secondary_opts])
    return names if parameter.is_flag else f"{names} {parameter.metavar}"


def _row(parameter: Any) -> tuple[str, str]:
    notes = [parameter.help]
    if _is_option(parameter) and parameter.default and parameter.default is not True:
        notes.append(f"Default: {code(parameter.default)}.")
    if parameter.envvar:
        notes.append(f"Or set {code(parameter.envvar)}.")
    return code(_spelling(parameter)), " ".join(notes)
