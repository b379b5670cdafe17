"""What is public: Python names, commands' flags, routes, JSON keys, verdict codes and rules."""

import importlib
import inspect
import tempfile
from pathlib import Path

import gymnasium
import typer

from plurisnake import _native
from plurisnake.cli.app import build
from plurisnake.leaderboard import create_app
from tests.release import answers

LISTED = Path(__file__).with_name("public.txt")
MODULES = (
    "plurisnake",
    "plurisnake.client",
    "plurisnake.envs",
    "plurisnake.leaderboard",
    "plurisnake.screening",
    "plurisnake.solver",
)
_LITERALS = (bool, int, float, str, type(None))


def listed():
    """For each entry of the list, its parameters or None."""
    lines = (line.partition("(") for line in LISTED.read_text(encoding="utf-8").splitlines())
    return {name: bracket + rest or None for name, bracket, rest in lines if name[:1] not in "#"}


def present():
    """The same, for the code as it is."""
    entries = dict(_python())
    others = [*_commands(typer.main.get_command(build()), "command plurisnake"), *_routes()]
    others += [f"environment {name}" for name in gymnasium.registry if "plurisnake/" in name]
    others += [f"verdict code {code}" for code in _native.VERDICT_CODES]
    others += [
        f"verdict key {key}" for key in _native.verify(b"", expect=_native.ANY_PUZZLE).to_dict()
    ]
    others += [f"rule {name}" for name in _native.RULE_NAMES]
    others += answers.of_commands()
    return entries | dict.fromkeys(others)


def _python():
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            value = getattr(module, name)
            yield f"python {module.__name__}.{name}", _parameters(value)
            for member in _members(value) if inspect.isclass(value) else ():
                found = getattr(value, member, None)
                yield f"python {module.__name__}.{name}.{member}", _parameters(found)


def _members(kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("plurisnake")]
    names = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    return sorted(name for name in names if not name.startswith("_"))


def _parameters(value):
    """A signature without `self` and annotations. A default that is no literal is `...`."""
    try:
        parameters = inspect.signature(value).parameters.values()
    except (TypeError, ValueError):
        return None

    def plain(parameter):
        is_plain = parameter.default is parameter.empty or type(parameter.default) in _LITERALS
        default = parameter.default if is_plain else ...
        return parameter.replace(annotation=parameter.empty, default=default)

    signature = inspect.Signature([plain(each) for each in parameters if each.name != "self"])
    return str(signature).replace("=Ellipsis", "=...")


def _commands(command, name):
    yield name
    for parameter in command.params:
        if parameter.param_type_name == "option" and not parameter.hidden:
            yield from (f"{name} {flag}" for flag in parameter.opts + parameter.secondary_opts)
    for word, subcommand in getattr(command, "commands", {}).items():
        yield from _commands(subcommand, f"{name} {word}")


def _routes():
    with tempfile.TemporaryDirectory() as folder:
        document = create_app(db=f"sqlite:///{folder}/unused.db").openapi()
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            route = f"route {method.upper()} {path}"
            yield route
            yield from answers.of_route(route, operation, document["components"]["schemas"])
            for parameter in operation.get("parameters", ()):
                if parameter["in"] != "path":
                    yield f"{route} {parameter['in']} {parameter['name']}"


def still_takes(old, new):
    """Whether every call that suited the `old` parameters means the same with the `new`."""
    if old in (None, new) or new is None:
        return old in (None, new)
    before, after = (inspect.signature(eval(f"lambda {text[1:-1]}: 0")) for text in (old, new))
    places = list(after.parameters.values())
    matched = set()
    for place, was in enumerate(before.parameters.values()):
        by_name = after.parameters.get(was.name)
        by_place = places[place] if place < len(places) else None
        now = by_place if was.kind in (was.POSITIONAL_ONLY, was.VAR_POSITIONAL) else by_name
        if now is None or now.kind not in _widenings(was.kind):
            return False
        moved = was.kind == was.POSITIONAL_OR_KEYWORD and now is not by_place
        if moved or was.default not in (was.empty, now.default):
            return False
        matched.add(now.name)
    added = [each for each in places if each.name not in matched]
    return all(each.default is not each.empty or str(each).startswith("*") for each in added)


def _widenings(kind):
    is_single = kind not in (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)
    return {kind, inspect.Parameter.POSITIONAL_OR_KEYWORD} if is_single else {kind}
