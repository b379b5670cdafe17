"""Uses an install without extras. check_installs.sh runs this in each clean environment."""

import subprocess
import sys
from pathlib import Path

import plurisnake as ps

ROOT = Path(__file__).resolve().parents[2]
SAMPLE = ROOT / "replays" / "samples" / "wipeout.msgpack"


def command(*arguments, status=0):
    script = Path(sys.executable).with_name("plurisnake")
    done = subprocess.run([script, *arguments], capture_output=True, text=True, timeout=120)
    assert done.returncode == status and "Traceback" not in done.stderr, done
    return done.stdout + done.stderr


def files_in(package):
    paths = (path for path in package.rglob("*") if path.is_file())
    return {path.relative_to(package) for path in paths if path.suffix not in (".pyc", ".so")}


installed = Path(ps.__file__).parent
assert installed.is_relative_to(sys.prefix), installed
assert not (missing := files_in(ROOT / "python" / "plurisnake") - files_in(installed)), missing

assert ps.verify(SAMPLE.read_bytes(), expect=ps.Puzzle("wipeout", seed=7)).ok
assert ps.verify(ps.solve(ps.Snake(seed=7), effort=0.02).replay, expect=ps.ANY_PUZZLE).ok

assert ps.__version__ in command("--version")
command("--help")
command("verify", "--any-puzzle", SAMPLE.parent)
command(
    "verify", "--any-puzzle", ROOT / "replays" / "rejected" / "score_mismatch.msgpack", status=1
)
command("show", SAMPLE)
for name in ("game.html", "game.png"):
    command("export", SAMPLE, name)
    assert Path(name).stat().st_size

assert "plurisnake[server]" in command("serve", "--port", "0", status=2)
try:
    ps.WipeoutBatch([7])
except ImportError as error:
    assert "rl extra" in str(error), error
else:
    raise AssertionError("a batch was made without NumPy")
