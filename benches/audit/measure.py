"""Times `plurisnake audit` on simulated archives, and checks that it finds what was planted.

python -m benches.audit.measure --replays 1000000 10000000

It needs Linux, and about 1 GB of disk for each million replays.
"""

import argparse
import hashlib
import json
import os
import re
import resource
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import msgpack

import plurisnake as ps
from benches.audit.archive import write_archive

MIB = 1 << 20
IN_MEMORY = 500_000
# A child's `ru_maxrss` begins at its parent's size, so it reports its own peak.
_AUDIT = (
    "import atexit, sys; from plurisnake.cli import main;"
    "atexit.register(lambda: sys.stderr.write(open('/proc/self/status').read())); main()"
)


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_bytes: int


def peak_in(status):
    return int(re.search(r"VmHWM:\s+(\d+) kB", status)[1]) * 1024


def children_cpu():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def audit(folder, *options, package=None):
    """Run the whole command, start-up included. `package` holds release 0.2.0, to run instead."""
    os.sync()
    command = [sys.executable, "-c", _AUDIT, "audit", ".", "--work", "..", *options]
    command += [] if package else ["--any-puzzle"]
    env = os.environ | ({"PYTHONPATH": str(package)} if package else {})
    started, cpu = time.perf_counter(), children_cpu()
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True, check=False)
    if done.returncode not in (0, 1) or "Traceback" in done.stderr:
        sys.exit(f"the audit ended with status {done.returncode}:\n{done.stderr}")
    return Run(time.perf_counter() - started, children_cpu() - cpu, peak_in(done.stderr))


def in_memory_rate(folder):
    """The best of three runs of `verify_many`, on all cores, over the same kind of replays."""
    with (folder / "half.msgpack").open("rb") as file:
        replays = [msgpack.packb(replay) for replay in islice(msgpack.Unpacker(file), IN_MEMORY)]
    rates = []
    for _ in range(3):
        started = time.perf_counter()
        verdicts = ps.verify_many(replays, expect=ps.ANY_PUZZLE)
        rates.append(len(verdicts) / (time.perf_counter() - started))
        del verdicts
    return max(rates)


def check(rows, planted, count):
    """Print what was found of what was planted, and say whether that was all of the forgeries."""
    rejected, groups, lines = {}, {}, 0
    with rows.open("rb") as file:
        for line in file:
            lines += 1
            if b'"ok": false' in line or b'"group"' in line:
                row = json.loads(line)
                place = Path(row["source"]).name, row["index"]
                (groups if row["ok"] else rejected)[place] = row.get("group", row["code"])
    forgeries = sum(rejected.get(place) == code for place, code in planted.forgeries.items())
    copies = sum(
        place in groups and groups[place] == groups.get(source)
        for place, source in planted.copies.items()
    )
    strays = len(groups.keys() - planted.copies.keys() - set(planted.copies.values()))
    print(f"  forgeries found: {forgeries:,} of {len(planted.forgeries):,}", end="; ")
    print(f"others rejected: {len(rejected) - forgeries:,}")
    print(f"  copies grouped with their source: {copies:,} of {len(planted.copies):,}", end="; ")
    print(f"others in groups: {strays:,}")
    return lines == count and rejected == planted.forgeries


def show(title, run, count, note=""):
    print(
        f"  {title:<22}{run.seconds:7.1f} s {run.cpu_seconds:7.1f} CPU s "
        f"{count / run.seconds:>12,.0f} /s {run.peak_bytes / MIB:6.0f} MiB  {note}",
        flush=True,
    )


def digest(path):
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def on_cluster(folder, rows, count):
    """Audit again on two Dask workers, and say whether the rows are the same."""
    from benches.audit.cluster import loopback_cluster

    before = digest(rows)
    with loopback_cluster(folder.parent) as cluster:
        workers = [cluster.start_worker() for _ in range(2)]
        cluster.wait_for_workers(len(workers))
        run = audit(folder, "-o", rows, "--scheduler", cluster.address)
        peak = max(peak_in(Path(f"/proc/{worker.pid}/status").read_text()) for worker in workers)
    is_same = digest(rows) == before
    note = f"(the client); a worker: {peak / MIB:.0f} MiB; the same rows: {is_same}"
    show("on two Dask workers", run, count, note)
    return is_same


def measure(scratch, count, cluster):
    folder, rows = scratch / "archive", scratch / "rows.jsonl"
    folder.mkdir()
    planted = write_archive(folder, count)
    size = sum(file.stat().st_size for file in folder.iterdir())
    rate = in_memory_rate(folder)
    print(f"{count:,} replays in {size / MIB:,.0f} MiB; verify_many from memory: {rate:,.0f} /s")
    for title, options in (("verifying alone", []), ("verifying, with rows", ["-o", rows])):
        run = audit(folder, "--no-screen", *options)
        show(title, run, count, f"{count / run.seconds / rate:.0%} of verify_many")
    rows.unlink()
    show("the whole audit", audit(folder, "-o", rows), count)
    return check(rows, planted, count) and (not cluster or on_cluster(folder, rows, count))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--replays", type=int, nargs="+", default=[1_000_000])
    parser.add_argument("--cluster", action="store_true", help="also run on Dask, on loopback")
    parser.add_argument("--scratch", help="a folder for the archive and the work files")
    options = parser.parse_args()
    for count in options.replays:
        with tempfile.TemporaryDirectory(dir=options.scratch) as scratch:
            if not measure(Path(scratch).absolute(), count, options.cluster):
                sys.exit("the rows are not what they should be")


if __name__ == "__main__":
    main()
