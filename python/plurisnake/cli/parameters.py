"""Has every command read its arguments with `values`, and keeps Python's types out of its help.

A parameter's type picks its reader, and so does its metavar: GAME, SECONDS, MINUTES, or for a
whole number the name of an id, such as PLAYER.
"""

from collections.abc import Callable
from copy import copy
from enum import Enum
from functools import partial, wraps
from inspect import Parameter, signature
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup
from typer.models import ParameterInfo

from plurisnake import values

_Value = TypeVar("_Value")

_IDS = ("ID", "PLAYER", "ENTRY", "FLAG", "REPORT")
_SECONDS_IN = {"SECONDS": 1, "MINUTES": 60}


def parser(read: Callable[[Any], _Value]) -> Callable[[Any], _Value]:
    """Makes a function of `values` a Typer `parser`, whose refusal names the flag."""

    def parse(text: Any) -> _Value:
        try:
            return read(text)
        except ValueError as error:
            raise typer.BadParameter(str(error)) from None

    return parse


def without_types(parameters: list[Any]) -> list[Any]:
    """Typer's help would show Python's types, such as `<bool>` and `<list[str]>`."""
    for each in parameters:
        if isinstance(each, TyperArgument) or each.is_flag:
            vars(each)["display_type_rich"] = lambda ctx: None
    return parameters


class Command(TyperCommand):
    def get_params(self, ctx: Any) -> list[Any]:
        return without_types(super().get_params(ctx))


class Group(TyperGroup):
    def get_params(self, ctx: Any) -> list[Any]:
        return without_types(super().get_params(ctx))


def install(app: typer.Typer) -> None:
    """Give our parsers and our help to the commands of an application, and of its groups."""
    for command in app.registered_commands:
        if command.callback and command.cls is not Command:
            command.callback, command.cls = _with_parsers(command.callback), Command
    for group in app.registered_groups:
        if group.typer_instance:
            group.cls = Group
            install(group.typer_instance)


def _with_parsers(function: Callable[..., None]) -> Callable[..., None]:
    declared = signature(function, eval_str=True)

    @wraps(function)
    def command(**arguments: Any) -> None:
        function(**arguments)

    # Typer prefers the annotations to the signature.
    command.__annotations__ = {}
    parameters = [_with_parser(each) for each in declared.parameters.values()]
    vars(command)["__signature__"] = declared.replace(parameters=parameters)
    return command


def _with_parser(parameter: Parameter) -> Parameter:
    if get_origin(parameter.annotation) is not Annotated:
        return parameter
    kind, info = get_args(parameter.annotation)
    read = None if info.parser else reader(kind, info)
    if read is None:
        return parameter
    info = copy(info)
    info.parser, info.min, info.max = parser(read), None, None
    return parameter.replace(annotation=Annotated[kind, info])


def _item_type(kind: Any) -> Any:
    """The `int` of `list[int] | None`."""
    while get_origin(kind) in (Union, UnionType, list):
        kind = next(each for each in get_args(kind) if each is not NoneType)
    return kind


def reader(declared: Any, info: ParameterInfo) -> Callable[[Any], object] | None:
    """What reads a parameter of this type, or None for one that Typer reads itself."""
    kind, name = _item_type(declared), (info.metavar or "").strip("[].")
    if kind is str and name == "GAME":
        return values.parse_game
    if kind is int and name in _IDS:
        return values.parse_id
    if kind in (int, float):
        read = values.parse_int if kind is int else values.parse_number
        in_range = partial(read, minimum=info.min, maximum=info.max)
        if name in _SECONDS_IN:
            unit = _SECONDS_IN[name]
            return lambda text: in_range(values.parse_duration(text, unit=unit) / unit)
        return in_range
    if get_origin(kind) is Literal:
        return partial(values.parse_choice, choices=get_args(kind))
    if isinstance(kind, type) and issubclass(kind, Enum):
        return lambda text: kind(values.parse_choice(text, [each.value for each in kind]))
    return None
