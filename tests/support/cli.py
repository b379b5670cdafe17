"""Runs the command line: quickly in this process, or as a user's shell would."""

import contextlib
import io
import json
import os
import subprocess
import sys
from dataclasses import dataclass

import pytest

from plurisnake.cli import main

COMMAND = (sys.executable, "-m", "plurisnake")
_COLOUR_SETTINGS = ("NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE")


@dataclass
class Result:
    status: int
    raw: bytes
    err: str

    @property
    def out(self):
        return self.raw.decode()

    @property
    def rows(self):
        return [json.loads(line) for line in self.raw.splitlines()]


def environment(**changes):
    """The environment, without the developer's own choice of colours."""
    kept = {name: value for name, value in os.environ.items() if name not in _COLOUR_SETTINGS}
    return kept | changes


def _as_bytes(data):
    return data.encode() if isinstance(data, str) else data


def run(*arguments, stdin=b"", cwd=None, env=None):
    """Run a command in this process. What would be a traceback is raised."""
    streams = {
        "stdin": io.TextIOWrapper(io.BytesIO(_as_bytes(stdin)), encoding="utf-8"),
        "stdout": io.TextIOWrapper(io.BytesIO(), encoding="utf-8", write_through=True),
        "stderr": io.TextIOWrapper(io.BytesIO(), encoding="utf-8", write_through=True),
    }
    with pytest.MonkeyPatch.context() as patch, contextlib.chdir(cwd or "."):
        for name, stream in streams.items():
            patch.setattr(sys, name, stream)
        for name in _COLOUR_SETTINGS:
            patch.delenv(name, raising=False)
        for name, value in (env or {}).items():
            patch.setenv(name, value)
        with pytest.raises(SystemExit) as exited:
            main([str(argument) for argument in arguments])
    out, err = (streams[name].buffer.getvalue() for name in ("stdout", "stderr"))
    return Result(int(exited.value.code or 0), out, err.decode())


def spawn(*arguments, stdin=b"", cwd=None, env=None, command=COMMAND, timeout=120):
    """Run a command in a process of its own, which must show no traceback."""
    done = subprocess.run(
        [*command, *map(str, arguments)],
        input=_as_bytes(stdin),
        cwd=cwd,
        env=environment(**env or {}),
        capture_output=True,
        timeout=timeout,
    )
    result = Result(done.returncode, done.stdout, done.stderr.decode(errors="replace"))
    assert "Traceback" not in result.err, result.err
    return result


def without(*packages):
    """A `command` for `spawn`, on which these packages are not installed."""
    hide = f"import sys; sys.modules.update(dict.fromkeys({packages!r}))"
    return (sys.executable, "-c", f"{hide}; from plurisnake.cli import main; main()")
