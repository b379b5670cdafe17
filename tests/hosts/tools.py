"""The compilers and runtimes that the hosts' tests need."""

import functools
import json
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.paths import ROOT

DRIVERS = Path(__file__).parent / "drivers"
FFI = ROOT / "rust" / "ffi"
PACKAGE = ROOT / "python" / "plurisnake" / "web" / "engine"


def run(tool, *arguments, **options):
    """What a command prints. It has to succeed, and the test is skipped if it is not installed."""
    if not isinstance(tool, Path) and shutil.which(tool) is None:
        pytest.skip(f"{tool} is not installed")
    done = subprocess.run([tool, *arguments], capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stdout[-4000:] + done.stderr
    return done.stdout


def in_node(body, given=None):
    """What a function's body returns. It has the engine as `ps`, `loadSolver`, and `input`."""
    program = f"""
        import {{ json }} from "node:stream/consumers";
        import {{ load }} from "plurisnake";
        import {{ loadSolver }} from "plurisnake/solver";
        const [ps, input] = [await load(), await json(process.stdin)];
        console.log(JSON.stringify(await (async () => {{ {body} }})()));
    """
    arguments = ("--input-type=module", "--eval", program)
    return json.loads(run("node", *arguments, input=json.dumps(given), cwd=PACKAGE))


@functools.cache
def library_folder():
    """Builds the C libraries, choosing as `make test` does, so that the rest is already built."""
    packages = (f"--package=plurisnake-{name}" for name in ("core", "solver", "ffi"))
    build = ("build", "--locked", "--profile=test", "--lib", "--test=engine", *packages)
    messages = map(json.loads, run("cargo", *build, "--message-format=json", cwd=ROOT).splitlines())
    files = (Path(name) for message in messages for name in message.get("filenames", ()))
    return next(file.parent for file in files if file.name == "libplurisnake.a")
