"""The peak memory of one search. From an effort of 20, Tile Wipeout's beam is at its widest.

python -m benches.solver.memory --effort 20
"""

import argparse
import resource
import time

import plurisnake as ps

KIB_IN_A_MIB = 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--effort", type=float, default=20.0)
    parser.add_argument("--threads", type=int, default=None)
    given = parser.parse_args()
    solution = ps.solve(ps.Wipeout(seed=1), given.effort, threads=given.threads)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / KIB_IN_A_MIB
    print(f"{solution}: the process peaked at {peak:.0f} MiB, in {time.process_time():.1f} CPU s")


if __name__ == "__main__":
    main()
