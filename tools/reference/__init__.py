"""Writes the manual's tables from the code. The pages call these through cog: see `make docs`."""

from reference.cli import command, command_list, flags
from reference.declarations import exports, interface
from reference.docstrings import arguments, fields, members, names
from reference.server import error_codes, limits, metrics, records, routes, signals

__all__ = [
    "arguments",
    "command",
    "command_list",
    "error_codes",
    "exports",
    "fields",
    "flags",
    "interface",
    "limits",
    "members",
    "metrics",
    "names",
    "records",
    "routes",
    "signals",
]
