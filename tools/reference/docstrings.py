"""Tables of Python's functions, classes and attributes."""

import ast
import inspect
import re
import textwrap
from collections.abc import Iterator
from dataclasses import is_dataclass
from itertools import pairwise
from pkgutil import resolve_name
from typing import Any

from plurisnake import Verdict
from plurisnake.api.records import ABSENT
from reference.markdown import code, table

_ARGUMENT = re.compile(r"^([a-z_]+): (.*(?:\n +.*)*)", re.MULTILINE)


def names(module: str, *wanted: str) -> None:
    """These names of a module, or all that it exports."""
    found = resolve_name(module)
    items = ((name, getattr(found, name)) for name in wanted or found.__all__ if name[0] != "_")
    table(("Name", "Meaning"), (_describe(name, item) for name, item in items))


def members(path: str, *, besides: str | None = None) -> None:
    """A class's public attributes and methods, less those that it inherits from `besides`."""
    kind, base = resolve_name(path), resolve_name(besides) if besides else object
    rows = [(code(name), text) for name, text in attribute_docs(kind).items()]
    for name in dir(kind):
        if not name.startswith("_") and not hasattr(base, name):
            item = getattr(kind, name)
            if inspect.isroutine(item) or inspect.isdatadescriptor(item):
                rows += [] if code(name) in dict(rows) else [_describe(name, item)]
    table(("Member", "Meaning"), rows)


def fields(module: str, *kinds: str) -> None:
    """A row for each of these records, with its attributes."""

    def row(name: str) -> tuple[str, str]:
        kind = resolve_name(f"{module}:{name}")

        return code(name), listed(attribute_docs(kind))

    table(("Class", "Attributes"), map(row, kinds))


def arguments(path: str) -> None:
    """A function whose docstring has a line for each argument."""
    function = resolve_name(path)
    texts = dict(_ARGUMENT.findall(inspect.getdoc(function) or ""))
    rows = (
        (code(name), code(_default(each.default)), texts[name][0].upper() + texts[name][1:])
        for name, each in inspect.signature(function).parameters.items()
    )
    table(("Argument", "Default", "Meaning"), rows)


def listed(described: dict[str, str]) -> str:
    """The keys that need no explanation on one line, and each of the others on its own."""
    plain = ", ".join(code(name) for name, text in described.items() if not text)
    others = [f"{code(name)}: {text}" for name, text in described.items() if text]
    return "<br>".join(filter(None, [plain, *others]))


def attribute_docs(kind: type) -> dict[str, str]:
    """The fields of a dataclass or a named tuple, each with the string or `#:` comment at it."""
    if not (is_dataclass(kind) or hasattr(kind, "_fields")):
        return {}
    source = textwrap.dedent(inspect.getsource(kind))
    return dict(_attributes(ast.parse(source).body[0], source.splitlines()))


def summary(item: object) -> str:
    """A docstring, without its examples or its list of arguments."""
    text = (inspect.getdoc(item) or "").partition(">>>")[0]
    return _ARGUMENT.sub("", text).strip()


def _attributes(definition: Any, lines: list[str]) -> Iterator[tuple[str, str]]:
    for node, following in pairwise([*definition.body, None]):
        if isinstance(node, ast.AnnAssign):
            comment = lines[node.lineno - 2].partition("#: ")[2]
            has_string = isinstance(following, ast.Expr)
            yield ast.unparse(node.target), following.value.value if has_string else comment


def _describe(name: str, item: Any) -> tuple[str, str]:
    if isinstance(item, int | tuple):
        return code(name), code(item)
    if not (text := summary(item)):
        raise ValueError(f"{name} needs a docstring")
    # Callers never make an exception or a verdict.
    is_made = not (isinstance(item, type) and issubclass(item, BaseException | Verdict))
    text = text.removeprefix(f"The type of `{name}`. ")
    return code(name + _signature(item) if callable(item) and is_made else name), text


def _signature(function: Any) -> str:
    """Without annotations, and without the `self` and `/` that a caller never writes."""
    parts, is_keyword_only = [], False
    for name, each in inspect.signature(function).parameters.items():
        if each.kind is each.KEYWORD_ONLY and not is_keyword_only:
            parts.append("*")
        is_keyword_only = each.kind in (each.KEYWORD_ONLY, each.VAR_POSITIONAL)
        stars = {each.VAR_POSITIONAL: "*", each.VAR_KEYWORD: "**"}.get(each.kind, "")
        default = "" if each.default is each.empty else f"={_default(each.default)}"
        parts += [] if name == "self" else [f"{stars}{name}{default}"]
    return f"({', '.join(parts)})"


def _default(value: Any) -> str:
    if value is ABSENT or value is Ellipsis:
        return "..."
    if inspect.isroutine(value):
        return f"{value.__module__}.{value.__name__}"
    is_plain = value is None or isinstance(value, str | float | int | tuple)
    return repr(value) if is_plain else f"{type(value).__name__}()"
