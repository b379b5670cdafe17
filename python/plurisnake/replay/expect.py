"""The argument `expect`, for the functions that are written in Python."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeAlias, TypeVar

from plurisnake._native import AnyPuzzle, Puzzle, check_expect

Expect: TypeAlias = Puzzle | AnyPuzzle

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


def checks_expect(function: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """Refuse a missing or wrong `expect` as `verify` does: at once, and showing both ways."""

    @wraps(function)
    def checked(*arguments: _Arguments.args, **keywords: _Arguments.kwargs) -> _Result:
        check_expect(keywords.get("expect", ...))
        return function(*arguments, **keywords)

    return checked
