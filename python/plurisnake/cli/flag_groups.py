"""Lets a command take many flags as one argument."""

from collections.abc import Callable
from functools import wraps
from inspect import signature
from typing import Any


def with_flag_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer the `FLAGS` of each argument whose class has some, and pass their values to it."""
    declared = signature(command, eval_str=True)
    parameters = [each.replace(kind=each.KEYWORD_ONLY) for each in declared.parameters.values()]
    groups = {it.name: it.annotation for it in parameters if hasattr(it.annotation, "FLAGS")}
    shown = [each for each in parameters if each.name not in groups]
    shown += [flag for group in groups.values() for flag in group.FLAGS]

    @wraps(command)
    def gathering(**arguments: Any) -> None:
        gathered = {
            name: group(**{flag.name: arguments.pop(flag.name) for flag in group.FLAGS})
            for name, group in groups.items()
        }
        command(**arguments, **gathered)

    # Typer prefers the annotations to the signature, and a flag may have a group's name.
    gathering.__annotations__ = {}
    vars(gathering)["__signature__"] = declared.replace(parameters=shown)
    return gathering
