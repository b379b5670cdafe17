"""WebAssembly beside the native library, and its size. Run `python -m benches.hosts.measure`."""

import gzip
import struct
import subprocess
import time
import timeit
from pathlib import Path

import plurisnake as ps
from benches.engine import workloads

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
PACKAGE = ROOT / "python" / "plurisnake" / "web" / "engine"
BUILT = ROOT / "target" / "release"
TURNS = 3


def build_native() -> Path:
    build = ["cargo", "build", "--locked", "--release", "-p", "plurisnake-ffi"]
    subprocess.run([*build, "--no-default-features", "--features", "engine"], cwd=ROOT, check=True)
    program, header = BUILT / "verify", ROOT / "rust" / "ffi" / "include"
    sources = [HERE / "verify.c", BUILT / "libplurisnake.a"]
    subprocess.run(["cc", "-O2", "-I", header, *sources, "-lm", "-o", program], check=True)
    return program


def times_of(command: list[str | Path], replays: list[bytes]) -> list[float]:
    file = b"".join(struct.pack("<I", len(replay)) + replay for replay in replays)
    return [float(word) for word in subprocess.check_output(command, input=file).split()]


def in_python(replays: list[bytes]) -> float:
    def work() -> None:
        for replay in replays:
            ps.verify(replay, expect=ps.ANY_PUZZLE).to_dict()

    return min(timeit.repeat(work, timer=time.process_time, number=1)) / len(replays) * 1e6


def main() -> None:
    native = build_native()
    node: list[str | Path] = ["node", HERE / "verify.mjs", PACKAGE / "engine.wasm"]
    print("microseconds of processor time; the target is a ratio of at most 1.5")
    print(f"{'':18}native  wasm ratio | Python    JS ratio | preview")
    for game in ("wipeout", "snake"):
        for recorded in (False, True):
            replays = workloads.replays(game, recorded)
            turns = [
                [*times_of([native], replays), *times_of(node, replays), in_python(replays)]
                for _ in range(TURNS)
            ]
            c, wasm, js, preview, python = map(min, zip(*turns, strict=True))
            label = f"{game}, recorded" if recorded else game
            print(
                f"{label:18}{c:6.1f}{wasm:6.1f}{wasm / c:6.2f} |"
                f"{python:7.1f}{js:6.1f}{js / python:6.2f} |{preview:8.1f}"
            )

    print("kB gzipped; the target for the engine is at most 200")
    for names in (["engine.wasm", "plurisnake.js", "bridge.js"], ["solver.wasm", "solver.js"]):
        size = sum(len(gzip.compress((PACKAGE / name).read_bytes())) for name in names)
        print(f"{size / 1000:6.1f}  {', '.join(names)}")


if __name__ == "__main__":
    main()
