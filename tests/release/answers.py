"""The keys of JSON answers: those that routes document, and those that commands print."""

import shutil
import tempfile
from dataclasses import fields

from plurisnake.client import Receipt
from tests.support.cli import run
from tests.support.paths import ROOT, SAMPLES

_DATABASE = ROOT / "tests" / "leaderboard" / "kept" / "0.1.0" / "sqlite.db"
_QUICK = ("--effort", 0.01, "--json")
_ADMIN = ("--json", "--db", _DATABASE.name)
_CALLS = {
    "verify": [("verify", "--any-puzzle", SAMPLES / "snake.json", "--json")],
    "infer-rules": [("infer-rules", SAMPLES / "many.msgpack.gz", "--json")],
    "solve GAME": [("solve", game, "--seed", 7, *_QUICK) for game in ("snake", "wipeout")],
    "solve FILE": [("solve", SAMPLES / "wipeout.json", *_QUICK)],
    "audit": [
        ("audit", "--any-puzzle", SAMPLES / "snake.json", _DATABASE.name, "-o", "-", "--work", ".")
    ],
    "admin flags": [("admin", "flags", *_ADMIN)],
    "admin show": [("admin", "show", entry, *_ADMIN) for entry in (1, 2, 9)],
    "admin player": [("admin", "player", player, *_ADMIN) for player in (1, 2, 3)],
    "admin log": [("admin", "log", *_ADMIN)],
    "admin export": [("admin", "export", "wipeout", "2026-03-11", *_ADMIN)],
}


def of_commands():
    with tempfile.TemporaryDirectory() as folder:
        shutil.copyfile(_DATABASE, f"{folder}/{_DATABASE.name}")
        for name, calls in _CALLS.items():
            rows = [row for call in calls for row in run(*call, cwd=folder).rows]
            assert rows, name
            yield from (f"command plurisnake {name} answers {key}" for key in _keys_in(rows))
    yield from (f"command plurisnake submit answers {field.name}" for field in fields(Receipt))


def _keys_in(value, path=""):
    if isinstance(value, list):
        for item in value:
            yield from _keys_in(item, path)
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield path + key
            yield from _keys_in(inner, f"{path}{key}.")


def of_route(route, operation, schemas):
    for status, response in operation["responses"].items():
        schema = response.get("content", {}).get("application/json", {}).get("schema", {})
        answerer = route if status.startswith("2") else "route error"
        yield from (f"{answerer} answers {key}" for key in _keys_of(schema, schemas))


def _keys_of(schema, schemas, path=""):
    if "$ref" in schema:
        schema = schemas[schema["$ref"].rpartition("/")[2]]
    inside = [each for kind in ("anyOf", "oneOf", "allOf") for each in schema.get(kind, ())]
    for each in [*inside, *filter(None, [schema.get("items")])]:
        yield from _keys_of(each, schemas, path)
    for key, inner in schema.get("properties", {}).items():
        yield path + key
        yield from _keys_of(inner, schemas, f"{path}{key}.")
