"""The audit's CPU time and memory on games as people play them, at two sizes.

python -m benches.audit.played [--beside ../0.2.0/python]

The players are simulated. `--beside` names the folder that holds release 0.2.0's built package,
which then audits the same files.
"""

import argparse
import tempfile
from pathlib import Path

import plurisnake as ps
from benches.audit.measure import MIB, audit
from benches.screening import honest
from plurisnake.games import GAMES

SHARES = {"quitter": 25, "casual": 25, "intuitive": 20, "noisy": 20, "lookahead": 10}
DAY = 2000
GROWTH = 10


def write_days(folder, game, players, seeds):
    for seed in seeds:
        games = players.field(ps.Puzzle(game, seed=seed), DAY)
        (folder / f"{seed}.msgpack").write_bytes(b"".join(it.replay.to_bytes() for it in games))


def measure(scratch, game, players, options):
    folder = scratch / game
    folder.mkdir()

    def run_audit(package=None):
        return audit(folder, "-o", scratch / "rows.jsonl", package=package)

    runs, written = [], 0
    for days in (options.days, GROWTH * options.days):
        write_days(folder, game, players, range(written, days))
        runs.append(run := run_audit())
        line = f"{game:<8}{days * DAY:>9,} games{run.cpu_seconds:7.1f} CPU s"
        line += f"{run.peak_bytes / MIB:6.0f} MiB"
        if options.beside:
            line += (
                f"   {run.cpu_seconds / run_audit(options.beside).cpu_seconds:.2f} x 0.2.0's time"
            )
        print(line, flush=True)
        written = days
    small, large = runs
    print(
        f"{'':<8}{GROWTH} x the games: {large.cpu_seconds / small.cpu_seconds:.1f} x the time, "
        f"{large.peak_bytes / small.peak_bytes:.1f} x the memory"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=list(GAMES), action="append")
    parser.add_argument("--days", type=int, default=2, help=f"of {DAY} games, at the smaller size")
    parser.add_argument("--beside", type=lambda path: Path(path).absolute())
    honest.add_options(parser)
    options = parser.parse_args()
    players = honest.Players(SHARES, options.cache, options.players)
    with tempfile.TemporaryDirectory() as scratch:
        for game in options.game or GAMES:
            measure(Path(scratch), game, players, options)


if __name__ == "__main__":
    main()
